#include "kernels/codegen/source_text.hpp"

#include <vector>

namespace pairbatch::source {

std::string define_field(const Field& field) {
  std::vector<int> taps;
  unsigned negative_terms = 0;
  for (const auto& [exponent, sign] : field.terms()) {
    if (sign < 0) negative_terms |= 1U << taps.size();
    if (exponent > 0) taps.push_back(exponent);
  }
  return define("FIELD", '"' + field.name() + '"') + define("DEGREE", field.degree()) +
         define("TAPS", fmt::format("{}", fmt::join(taps, ", "))) +
         define("TAP_COUNT", taps.size()) + define("NEGATIVE_TERMS", negative_terms);
}

}  // namespace pairbatch::source
