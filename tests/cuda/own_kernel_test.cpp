// The fake card runs these kernels. Here the real nvcc must accept them.

#include <gmock/gmock.h>

#include "host/devices/own_kernels.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using OwnCudaKernelTest = ShellTest;

TEST_F(OwnCudaKernelTest, NvccCompilesEachEngineForAFieldThatIsNotBuiltIn) {
  if (std::string_view(CUDA_ARCHIVE).empty()) GTEST_SKIP() << "this build has no CUDA";
  setenv("PAIRBATCH_NVCC", CUDA_BIN "/nvcc", 1);
  for (const std::string variant : {"cooperative", "clmul-table"}) {
    if (variant == "clmul-table" && HAS_CLMAD == 0) continue;
    load_own_cuda_kernel(
        Field::binary(239, {36}), variant, true, 90, [](std::string_view) {},
        [&](const MemoryFile& code) { put("kernel.cubin", read_file(code.path())); });
    const std::string listing = shell("PATH='" CUDA_BIN "':$PATH cuobjdump -sass kernel.cubin").out;
    EXPECT_THAT(listing, ::testing::HasSubstr("Function : pb_kernel\n"));
    EXPECT_EQ(listing.find("CLMAD") != std::string::npos, variant == "clmul-table");
  }
}

}  // namespace
}  // namespace pairbatch::testing
