#include "tests/emulators/emulated_cpu.hpp"
#include "tests/emulators/fake_cuda/machine.hpp"
#include "tests/emulators/oclgrind.hpp"
#include "tests/support/engines.hpp"

namespace pairbatch::testing {

std::vector<Engine> engines_under_test() {
  std::vector<Engine> engines;
  for (const codegen::Variant& variant : variants_on(codegen::Platform::cuda)) {
    engines.push_back({"fake_cuda", std::string(variant.name),
                       [] { return find_cuda_devices().front(); }, Pace::emulated,
                       [] { return std::exchange(fake_cuda::machine().complaints, ""); }});
  }
  for (const codegen::Variant& variant : variants_on(codegen::Platform::cpu)) {
    if (variant.vector_bytes != 64 && variant.name != "montgomery-ifma256-packed") continue;
    const std::string name(variant.name);
    const auto find = [name] {
      return FoundDevice{{.available = true, .variants = {name}}, open_emulated_cpu};
    };
    engines.push_back({"simde", name, find, Pace::emulated});
    // The source is the same for every prime, and OtherPrimesTest has the ends of its range.
    if (name.starts_with("montgomery"))
      engines.back().curves = {"bls12-381", "bn254", "k7", "ss-512"};
  }
  for (const char* variant :
       {"cooperative", "montgomery", "montgomery-packed", "digitwise", "digitwise-packed"}) {
    engines.push_back(
        {"oclgrind", variant, find_oclgrind, Pace::interpreted, take_oclgrind_reports});
  }
  return engines;
}

}  // namespace pairbatch::testing
