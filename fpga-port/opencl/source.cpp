#include "fpga-port/opencl/source.hpp"

#include <bit>

#include "kernels/codegen/source_text.hpp"

namespace pairbatch::fpga {

using source::define;

std::string kernel_source(const Core& core) {
  const int p = core.field.characteristic();
  const auto define_terms = [p](const char* name, const std::vector<Field::Term>& terms, int sign) {
    std::vector<std::string> entries;
    entries.reserve(terms.size());
    for (const Field::Term& term : terms) {
      entries.push_back(
          fmt::format("{{{}, {}}}", term.exponent, (p + sign * term.coefficient) % p));
    }
    return terms.empty() ? "" : define(name, fmt::format("{}", fmt::join(entries, ", ")));
  };
  // A memory's width must be a power of two.
  const unsigned words = std::bit_ceil(static_cast<unsigned>(core.field.degree() + 31) / 32);
  return define("DEGREE", core.field.degree()) + define("DIGIT", core.digit) +
         define_terms("X_TO_THE_DEGREE", core.field.terms(), -1) +
         define_terms("ROOT_OF_X", core.root, 1) +
         define_terms("ROOT_OF_X_SQUARED", core.root_squared, 1) +
         define("REGISTERS", kernel_registers) + define("REGISTER_WORDS", words) +
         define("VECTOR_BYTES", 4) + source::include(fmt::format("gf{}m/sliced_word.h", p)) +
         "#include \"fpga-port/opencl/kernel.h\"\n";
}

}  // namespace pairbatch::fpga
