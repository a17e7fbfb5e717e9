// Every engine on every curve takes over half an hour. So `make test` skips the slow cases whose
// code others also run, and `make full-test` has them all.
#pragma once

#include <cstdlib>
#include <set>
#include <string>

namespace pairbatch::testing {

inline constexpr const char* left_to_the_full_run = "this is slow; `make full-test` runs it";

inline bool is_full_run() { return std::getenv("PAIRBATCH_FULL_TEST") != nullptr; }

// A stand-in for hardware, or a device where each field costs a compilation, takes one curve for
// each kind of field. The two simulators are the slowest, and take fewer still.
inline bool device_takes(const std::string& label, const std::string& curve) {
  static const std::set<std::string> few = {"e2-toy", "e3-toy", "h2-toy",    "e2-239",
                                            "h7-29",  "bn254",  "own-e2-239"};
  if (is_full_run() || label == "cpu" || label == "cuda") return true;
  if (label == "fpga_sim") return curve.ends_with("-toy");
  return few.contains(curve) && !(label == "oclgrind" && curve == "h2-toy");
}

// On a CPU, the threads of `cooperative` take turns.
inline bool takes_large_batches(const std::string& variant, bool is_on_gpu) {
  return is_full_run() || is_on_gpu || variant != "cooperative";
}

// Where the reference does most of the work: all but the larger fields of each family.
inline bool the_reference_takes(const std::string& curve) {
  static const std::set<std::string> large = {"e2-457", "e2-1223", "e3-127", "e3-193",  "e3-509",
                                              "h2-239", "h2-367",  "h5-89",  "tz2-157", "tz3-43"};
  return is_full_run() || !large.contains(curve);
}

// Of a curve's known answers. On this curve each takes the reference seconds.
inline std::size_t answers_for_the_reference(const std::string& curve, std::size_t all) {
  return curve == "h7-29" && !is_full_run() ? 2 : all;
}

}  // namespace pairbatch::testing
