// Every engine on every curve takes over half an hour. So `make test` leaves out the slow cases
// whose code others also run, and `make full-test` has them all.
#pragma once

#include <cstdlib>
#include <set>
#include <string>
#include <vector>

namespace pairbatch::testing {

inline bool is_full_run() { return std::getenv("PAIRBATCH_FULL_TEST") != nullptr; }

// Each field costs each engine a compilation, so most engines take one curve for each kind of
// field.
inline bool stands_for_its_kind(const std::string& curve) {
  static const std::set<std::string> few = {"e2-toy", "e3-toy", "h2-toy",    "e2-239",
                                            "h7-29",  "bn254",  "own-e2-239"};
  return few.contains(curve);
}

// Where the reference does most of the work: all but the larger fields of each family.
inline bool the_reference_takes(const std::string& curve) {
  static const std::set<std::string> large = {"e2-457", "e2-1223", "e3-127", "e3-193",  "e3-509",
                                              "h2-239", "h2-367",  "h5-89",  "tz2-157", "tz3-43"};
  return is_full_run() || !large.contains(curve);
}

inline std::vector<std::string> those_for_the_reference(std::vector<std::string> curves) {
  std::erase_if(curves, [](const std::string& curve) { return !the_reference_takes(curve); });
  return curves;
}

// For a test that has no other parameter.
inline std::vector<bool> only_in_the_full_run() { return std::vector(is_full_run() ? 1 : 0, true); }

// Of a curve's known answers. On this curve each takes the reference seconds.
inline std::size_t answers_for_the_reference(const std::string& curve, std::size_t all) {
  return curve == "h7-29" && !is_full_run() ? 2 : all;
}

}  // namespace pairbatch::testing
