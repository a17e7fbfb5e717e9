#include "tests/support/engines.hpp"

namespace pairbatch::testing {

std::vector<Engine> engines_under_test() {
  std::vector<Engine> engines;
  for (const char* variant : {"clmul-avx512", "clmul-avx2", "clmul-sse", "bitsliced-avx512",
                              "bitsliced-avx2", "bitsliced-portable"}) {
    engines.push_back({"cpu", variant, [] { return find_cpu_devices().front(); }});
  }
  for (const char* variant : {"bitsliced", "cooperative"}) {
    engines.push_back({"opencl", variant, [] { return find_opencl_devices().front(); }});
  }
  for (const char* variant : {"clmul", "clmul-table", "cooperative"}) {
    engines.push_back({"cuda", variant, [] { return find_cuda_devices().front(); }});
  }
  return engines;
}

}  // namespace pairbatch::testing
