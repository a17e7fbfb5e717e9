#include "kernels/program/source_text.hpp"

#include <vector>

#include "kernels/program/frobenius_matrix.hpp"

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

std::string frobenius_tables(const Field& field) {
  const int p = field.characteristic();
  std::vector<std::size_t> starts = {0};
  std::vector<int> entries;
  for (const LinearMap& map : {frobenius_matrix(field), root_matrix(field)}) {
    for (const std::vector<Field::Term>& row : map) {
      for (const auto& [column, entry] : row)
        entries.push_back((p - 1) * column + (entry + p) % p - 1);
      starts.push_back(entries.size());
    }
  }
  return fmt::format(
      "PB_TABLE pb_u32 pb_row_starts[] = {{{}}};\nPB_TABLE pb_u16 pb_entries[] = {{{}}};\n",
      fmt::join(starts, ", "), fmt::join(entries, ", "));
}

}  // namespace pairbatch::source
