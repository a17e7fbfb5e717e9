// The fake card runs these kernels. Here the real NVRTC must accept them.

#include "host/devices/cuda/nvrtc.hpp"

#include <gmock/gmock.h>

#include "host/runtime/names.hpp"
#include "kernels/pairing/programs.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using NvrtcTest = ShellTest;

TEST_F(NvrtcTest, CompilesEveryVariant) {
  if (HAS_CLMAD == 0) GTEST_SKIP() << "this needs CUDA 13.3; `make cuda-tools` installs it";
  setenv("PAIRBATCH_NVCC", CUDA_BIN "/nvcc", 1);
  EXPECT_TRUE(cuda::nvrtc_has_clmad());
  const std::map<std::string_view, std::pair<const char*, const char*>> curves_and_opcodes = {
      {"clmul", {"e2-239", "CLMAD"}},
      {"clmul-packed", {"h2-103", "CLMAD"}},
      {"clmul-table", {"h2-367", "CLMAD"}},
      {"chained", {"bn254", "IMAD.WIDE"}},
      {"chained-packed", {"bn254", "IMAD.WIDE"}},
      {"montgomery-packed", {"k10", "IMAD.WIDE"}},
      {"digitwise-packed", {"h7-29", "IDP"}},
      {"cooperative", {"e3-97", "LOP3"}},
      {"montgomery", {"bn254", "IMAD.WIDE"}},
      {"digitwise", {"h7-29", "IDP"}}};
  for (const codegen::Variant& variant : variants_on(codegen::Platform::cuda)) {
    const auto [name, opcode] = curves_and_opcodes.at(variant.name);
    const pairing::Curve& curve = curve_named(name);
    const program::Program usual = pairing_program(curve, curve.pairings().front());
    const codegen::KernelSpec spec = {variant, curve.field, true, 32,
                                      variant.name == "clmul" ? &usual : nullptr};
    cuda::load_machine_code(
        spec, 90, [](std::string_view) {}, [&](const std::string& cubin) { put("cubin", cubin); });
    const std::string listing = shell("PATH='" CUDA_BIN "':$PATH cuobjdump -sass cubin").out;
    EXPECT_THAT(listing, ::testing::HasSubstr("Function : pb_kernel\n")) << variant.name;
    EXPECT_THAT(listing, ::testing::HasSubstr(opcode)) << variant.name;
  }
}

}  // namespace
}  // namespace pairbatch::testing
