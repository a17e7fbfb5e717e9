#include "kernels/codegen/engines.hpp"
#include "tests/support/engines.hpp"

namespace pairbatch::testing {

std::vector<Engine> engines_under_test() {
  std::vector<Engine> engines;
  const auto add = [&](const char* label, codegen::Platform platform, auto find) {
    const bool is_quick_to_find = platform != codegen::Platform::opencl;
    const std::vector<std::string> present =
        is_quick_to_find ? find().front().info.variants : std::vector<std::string>();
    for (const codegen::Variant& variant : variants_on(platform)) {
      const auto widest =
          std::ranges::find(present, codegen::engine_of(variant.name), codegen::engine_of);
      engines.push_back(
          {.label = label,
           .variant = std::string(variant.name),
           .find = [find] { return find().front(); },
           .is_known_missing = is_quick_to_find && std::ranges::count(present, variant.name) == 0,
           .takes_every_field = widest != present.end() && *widest == variant.name});
    }
  };
  add("cpu", codegen::Platform::cpu, find_cpu_devices);
  add("opencl", codegen::Platform::opencl, find_opencl_devices);
  add("cuda", codegen::Platform::cuda, find_cuda_devices);

  // Between them these have trinomials and pentanomials, with and without a root unit.
  const std::vector<std::string> curves = {"e2-toy", "e2-239", "e2-271", "e3-toy",
                                           "e3-97",  "e3-193", "h2-79",  "h2-367"};
  const auto simulator = [] { return find_fpga_simulator().front(); };
  const auto add_fpga = [&](const char* label, const char* variant, FoundDevice (*find)(),
                            const std::vector<std::string>& its_curves) {
    engines.push_back({.label = label,
                       .variant = variant,
                       .find = find,
                       .pace = Pace::emulated,
                       .curves = its_curves});
  };
  add_fpga(
      "fpga_emu", "serial", [] { return find_fpga_emulator().front(); }, curves);
  add_fpga("fpga_sim", "serial-16", simulator, curves);
  add_fpga("fpga_sim", "serial-32", simulator, {"e2-239"});
  add_fpga("fpga_sim", "serial-2", simulator, {"e2-toy", "e3-toy"});
  return engines;
}

}  // namespace pairbatch::testing
