#include "host/devices/cpu_device.hpp"
#include "tests/support/engines.hpp"
#include "tests/twins/fake_cuda/machine.hpp"
#include "tests/twins/oclgrind.hpp"

namespace pairbatch {

KernelList avx512_twin_kernels();

namespace testing {
namespace {

FoundDevice find_fake_card() {
  setenv("PAIRBATCH_NVCC", SOURCE_DIR "/tests/twins/fake_cuda/nvcc", 1);
  return find_cuda_devices().front();
}

FoundDevice find_avx512_twin() {
#if defined(PAIRBATCH_HAS_SIMDE)
  return {.info = {.available = true,
                   .variants = {"clmul-avx512", "bitsliced-avx512", "montgomery-ifma",
                                "montgomery-avx512", "digitwise-avx512"}},
          .open = [](const DeviceSettings& settings) {
            return open_cpu(avx512_twin_kernels(), settings);
          }};
#else
  return FoundDevice::missing("simde", "SIMDe is not installed");
#endif
}

Engine avx512_twin(const char* variant, std::vector<std::string> curves = {}) {
  Engine twin = {"simde", variant, find_avx512_twin, Pace::emulated};
  twin.curves = std::move(curves);
#if defined(PAIRBATCH_HAS_SIMDE)
  twin.is_built_for = [variant](const Field& field) {
    return !find_kernels(avx512_twin_kernels(), variant, field).empty();
  };
#endif
  return twin;
}

}  // namespace

std::vector<Engine> engines_under_test() {
  std::vector<Engine> engines;
  for (const char* variant : {"clmul", "clmul-table", "cooperative", "montgomery", "digitwise"}) {
    engines.push_back({"fake_cuda", variant, find_fake_card, Pace::emulated,
                       [] { return std::exchange(fake_cuda::machine().complaints, ""); }});
  }
  for (const char* variant : {"clmul-avx512", "bitsliced-avx512", "digitwise-avx512"}) {
    engines.push_back(avx512_twin(variant));
  }
  // The source is the same for every prime, and OtherPrimesTest has the ends of its range.
  for (const char* variant : {"montgomery-ifma", "montgomery-avx512"}) {
    engines.push_back(avx512_twin(variant, {"bls12-381", "bn254", "k7", "ss-512"}));
  }
  for (const char* variant : {"cooperative", "montgomery", "digitwise"}) {
    engines.push_back(
        {"oclgrind", variant, find_oclgrind, Pace::interpreted, take_oclgrind_reports});
  }
  return engines;
}

}  // namespace testing
}  // namespace pairbatch
