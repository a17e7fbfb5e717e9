#include "tests/support/engines.hpp"

namespace pairbatch::testing {

std::vector<Engine> engines_under_test() {
  std::vector<Engine> engines;
  for (const char* variant :
       {"clmul-avx512", "clmul-avx2", "clmul-sse", "bitsliced-avx512", "bitsliced-avx2",
        "bitsliced-portable", "montgomery-ifma", "montgomery-avx512", "montgomery-avx2",
        "montgomery-portable", "digitwise-avx512", "digitwise-avx2", "digitwise-portable"}) {
    engines.push_back({"cpu", variant, [] { return find_cpu_devices().front(); }});
  }
  for (const char* variant : {"bitsliced", "cooperative", "montgomery", "digitwise"}) {
    engines.push_back({"opencl", variant, [] { return find_opencl_devices().front(); }});
  }
  for (const char* variant : {"clmul", "clmul-table", "cooperative", "montgomery", "digitwise"}) {
    engines.push_back({"cuda", variant, [] { return find_cuda_devices().front(); }});
  }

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
