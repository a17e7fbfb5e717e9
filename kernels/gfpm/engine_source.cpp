#include "kernels/gfpm/engine_source.hpp"

#include <stdexcept>
#include <vector>

#include "kernels/program/program.hpp"
#include "kernels/program/source_text.hpp"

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

}  // namespace

std::string digitwise_source(const Field& field) {
  const int p = field.characteristic();
  const int m = field.degree();
  // The reduction adds a product of digits for each term of the modulus, and the integer a digit.
  const auto products = program::Operation::most_terms * static_cast<std::size_t>(m);
  if ((products + field.terms().size() + 1) * static_cast<std::size_t>((p - 1) * (p - 1)) >=
      1U << 16) {
    throw std::invalid_argument(fmt::format("{} is too large for digitwise", field.name()));
  }
  std::vector<std::string> folds;
  for (const auto& [exponent, coefficient] : field.terms()) {
    folds.push_back(fmt::format("fold({}, {})", exponent, (p - coefficient) % p));
  }
  const Scratch scratch(m);
  return define("FIELD", '"' + field.name() + '"') + define("CHARACTERISTIC", p) +
         define("DEGREE", m) +
         define("FOR_EACH_FOLD(fold)", fmt::to_string(fmt::join(folds, " "))) +
         define("TILE", tile) + define("PAIRS", scratch.pairs) +
         define("WINDOWS", scratch.windows) + define("COLUMNS", scratch.columns) +
         source::include("gfpm/digit.h") + source::frobenius_tables(field) +
         source::include("gfpm/digitwise.h");
}

GroupShape opencl_shape(const Field& field) {
  constexpr std::size_t threads = 32;
  const auto bytes = [](int digits) { return threads * 2 * static_cast<std::size_t>(digits); };
  return {.lanes = threads,
          .threads = threads,
          .register_bytes = bytes(field.degree()),
          .scratch_bytes = bytes(Scratch(field.degree()).digits()),
          .local_scratch = true};
}

}  // namespace pairbatch::gfpm
