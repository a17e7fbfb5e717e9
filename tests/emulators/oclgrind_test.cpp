#include "tests/emulators/oclgrind.hpp"

#include <gmock/gmock.h>

#include "host/devices/opencl/opencl_compiler.hpp"

namespace pairbatch::opencl {
namespace {

// The engines' tests pass when Oclgrind is silent, so its silence must mean something.
TEST(Oclgrind, ReportsAPlantedRace) {
  const FoundDevice found = testing::find_oclgrind();
  if (!found.info.available) GTEST_SKIP() << found.info.reason;
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(cl().GetPlatformIDs(1, &platform, nullptr), "list platforms");
  check(cl().GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr), "list devices");
  const auto context = create("start", cl().CreateContext, nullptr, 1U, &device, nullptr, nullptr);
  const auto queue = create("start", cl().CreateCommandQueue, context.get(), device, 0UL);
  const auto program = Compiler(context.get(), device, "").from_source(R"(
      __kernel void race() {
        __local volatile int words[32];
        words[get_local_id(0)] = words[31 - get_local_id(0)] + 1;
      })");
  const auto kernel = create("start", cl().CreateKernel, program.get(), "race");
  const std::size_t threads = 32;
  check(cl().EnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &threads, &threads, 0,
                                  nullptr, nullptr),
        "launch");
  check(cl().Finish(queue.get()), "finish");
  EXPECT_THAT(testing::take_oclgrind_reports(), ::testing::HasSubstr("data race"));
}

}  // namespace
}  // namespace pairbatch::opencl
