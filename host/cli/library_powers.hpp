#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pairbatch/catalogue.hpp>
#include <pairbatch/group.hpp>

namespace pairbatch::cli {

std::vector<std::string> names_of_libraries();

// To save time, most libraries raise to a multiple of the final exponent. Each thus gives its own
// fixed power k of the optimal ate pairing, and e(p, q)^k is e(kp, q).
class LibraryPower {
 public:
  // Throws Error unless the library has this curve and pairing.
  LibraryPower(Context& context, std::string_view library, const CurveInfo& curve,
               std::string_view pairing);

  // Multiplies each raw record's p by k. A bad one is left for the pairing to refuse.
  void apply(std::span<std::uint8_t> records);

 private:
  Group g1_;
  Bytes power_;
};

}  // namespace pairbatch::cli
