#include "kernels/codegen/digitwise_source.hpp"

#include <stdexcept>
#include <vector>

#include "kernels/codegen/source_text.hpp"
#include "kernels/compiler/frobenius_matrix.hpp"
#include "kernels/compiler/program.hpp"

namespace pairbatch::gfpm {
namespace {

using source::define;

// Columns that are summed at once, in half of AVX2's registers.
constexpr int tile = 8;

// The three arrays of products.h.
struct Scratch {
  explicit Scratch(int m)
      : pairs((m + 1) / 2), windows(m + 1 + 2 * tile), columns((2 * m + tile - 2) / tile * tile) {}

  [[nodiscard]] int digits() const { return pairs + windows + columns; }

  int pairs;
  int windows;
  int columns;
};

std::string folds_of(const Field& field) {
  const int p = field.characteristic();
  std::string folds;
  for (const auto& [exponent, coefficient] : field.terms()) {
    folds += fmt::format(" fold({}, {})", exponent, (p - coefficient) % p);
  }
  return folds;
}

std::string rows_of_frobenius(const Field& field) {
  const int p = field.characteristic();
  std::string rows;
  for (int i = 0; const std::vector<Field::Term>& row : frobenius_matrix(field)) {
    std::vector<std::string> entries;
    entries.reserve(row.size());
    for (const auto& [column, entry] : row)
      entries.push_back(fmt::format("entry({}, {})", column, (entry + p) % p));
    rows += fmt::format(" row({}, {})", i++, fmt::join(entries, " + "));
  }
  return rows;
}

}  // namespace

std::string digitwise_source(const Field& field) {
  const int p = field.characteristic();
  const int m = field.degree();
  // The reduction adds a product of digits for each term of the modulus, and the integer a digit.
  const auto products = program::op::Sum::most_terms * static_cast<std::size_t>(m);
  if ((products + field.terms().size() + 1) * static_cast<std::size_t>((p - 1) * (p - 1)) >=
      1U << 16) {
    throw std::invalid_argument(fmt::format("{} is too large for digitwise", field.name()));
  }
  const Scratch scratch(m);
  return define("FIELD", '"' + field.name() + '"') + define("CHARACTERISTIC", p) +
         define("DEGREE", m) + define("FOR_EACH_FOLD(fold)", folds_of(field)) +
         define("FOR_EACH_ROW(row, entry)", rows_of_frobenius(field)) + define("TILE", tile) +
         define("PAIRS", scratch.pairs) + define("WINDOWS", scratch.windows) +
         define("COLUMNS", scratch.columns) + source::include("gfpm/digitwise.h");
}

GroupShape gpu_shape(const Field& field, std::size_t threads) {
  const auto bytes = [&](int digits) { return threads * 2 * static_cast<std::size_t>(digits); };
  return {.lanes = threads,
          .threads = threads,
          .register_bytes = bytes(field.degree()),
          .scratch_bytes = bytes(Scratch(field.degree()).digits()),
          .local_scratch = true};
}

}  // namespace pairbatch::gfpm
