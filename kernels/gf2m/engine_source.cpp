#include "kernels/gf2m/engine_source.hpp"

#include <string_view>

#include <fmt/format.h>

#include "kernels/gf2m/leaf_circuit.hpp"
#include "kernels/program/printer.hpp"
#include "kernels/program/table.hpp"

namespace pairbatch::gf2m {
namespace {

int divide_up(int a, int b) { return (a + b - 1) / b; }

// An operand is halved `levels` times, down to leaves of `leaf` words.
struct Split {
  int levels = 0;
  int leaf = 0;

  Split(const BinaryField& field, int least_levels, int largest_leaf) : levels(least_levels) {
    while (divide_up(field.degree(), 1 << levels) > largest_leaf) ++levels;
    leaf = divide_up(field.degree(), 1 << levels);
  }
  [[nodiscard]] int words() const { return leaf << levels; }
};

struct BitslicedLayout {
  // Larger leaves spill so much that they run slower, and compile slower too.
  static constexpr int largest_leaf = 29;
  static constexpr int schoolbook_words = 5;
  static constexpr int tile = 8;

  Split split;
  int register_words;
  int scratch_words;  // two unreduced products, and 4n words for all levels below n

  explicit BitslicedLayout(const BinaryField& field)
      : split(field, 0, largest_leaf),
        register_words(tile * divide_up(split.words(), tile)),
        scratch_words(8 * register_words) {}
};

struct CooperativeLayout {
  // A thread holds both operands of its leaf and the partial products in 255 registers.
  static constexpr int largest_leaf = 46;
  // With three-input gates, a product and its addition are one instruction.
  static constexpr int schoolbook_words = 8;
  static constexpr int threads = 32;
  static constexpr int warp_levels = 3;

  Split split;
  int register_words;
  int scratch_words;  // one unreduced product, and a row for each leaf

  explicit CooperativeLayout(const BinaryField& field)
      : split(field, warp_levels, largest_leaf),
        register_words(threads * divide_up(split.words(), threads)),
        scratch_words(2 * register_words + 27 * (2 * split.leaf + 1)) {}
};

template <class Value>
std::string define(std::string_view name, const Value& value) {
  return fmt::format("#define PB_{} {}\n", name, value);
}

std::string include(std::string_view file) {
  return fmt::format("#include \"kernels/gf2m/{}\"\n", file);
}

std::string define_field(const BinaryField& field) {
  return define("MODULUS", '"' + field.name() + '"') + define("DEGREE", field.degree()) +
         define("TAPS", fmt::format("{}", fmt::join(field.taps(), ", "))) +
         define("TAP_COUNT", field.taps().size());
}

std::string define_storage(const GroupShape& shape, int tile) {
  const std::size_t word_bytes = shape.lanes / 8;
  return define("THREADS", shape.threads) + define("TILE", tile) +
         define("REGISTER_WORDS", shape.register_bytes / word_bytes) +
         define("SCRATCH_WORDS", shape.scratch_bytes / word_bytes) +
         define("LOCAL_REGISTERS", int{shape.local_registers}) +
         define("LOCAL_SCRATCH", int{shape.local_scratch});
}

std::string multiplier_head(int words) {
  return fmt::format(
      "\nPB_NOINLINE void pb_multiply_{}(pb_output c, pb_input a, pb_input b, pb_output t) {{\n",
      words);
}

// t holds the two sums, their product, and then what the levels below need.
std::string karatsuba_level(int half) {
  return multiplier_head(2 * half) + fmt::format(R"(  pb_multiply_{0}(c, a, b, t);
  pb_multiply_{0}(c + 2 * {0}, a + {0}, b + {0}, t);
  pb_add_halves(t, a, {0});
  pb_add_halves(t + {0}, b, {0});
  pb_multiply_{0}(t + 2 * {0}, t, t + {0}, t + 4 * {0});
  pb_add_cross_terms(c, t + 2 * {0}, {0});
}}
)",
                                                 half);
}

template <class Layout>
GroupShape shape_of(const Layout& layout, std::size_t word_bytes) {
  return {.lanes = 8 * word_bytes,
          .threads = 1,
          .register_bytes = word_bytes * static_cast<std::size_t>(layout.register_words),
          .scratch_bytes = word_bytes * static_cast<std::size_t>(layout.scratch_words)};
}

}  // namespace

GroupShape bitsliced_shape(const BinaryField& field, std::size_t vector_bytes) {
  return shape_of(BitslicedLayout(field), vector_bytes);
}

GroupShape cooperative_shape(const BinaryField& field, bool local_registers) {
  GroupShape shape = shape_of(CooperativeLayout(field), 4);
  shape.threads = CooperativeLayout::threads;
  shape.local_registers = local_registers;
  shape.local_scratch = true;
  return shape;
}

std::string bitsliced_source(const BinaryField& field) {
  const BitslicedLayout layout(field);
  std::string text = define_field(field) + define_storage(bitsliced_shape(field, 1), layout.tile) +
                     include("bitsliced_levels.h") + multiplier_head(layout.split.leaf) +
                     "  (void)t;\n" +
                     print_leaf_circuit(layout.split.leaf, layout.schoolbook_words) + "}\n";
  for (int half = layout.split.leaf; half < layout.split.words(); half *= 2) {
    text += karatsuba_level(half);
  }
  return text + fmt::format("\n#define pb_multiply pb_multiply_{}\n", layout.split.words()) +
         include("bitsliced.h");
}

std::string cooperative_source(const BinaryField& field, bool local_registers) {
  const CooperativeLayout layout(field);
  const int outer_levels = layout.split.levels - layout.warp_levels;
  int outer_products = 1;
  for (int level = 0; level < outer_levels; ++level) outer_products *= 3;
  return define_field(field) +
         define_storage(cooperative_shape(field, local_registers),
                        layout.register_words / layout.threads) +
         define("VECTOR_BYTES", 4) + define("LEAF", layout.split.leaf) +
         define("OUTER_LEVELS", outer_levels) + define("OUTER_PRODUCTS", outer_products) +
         include("sliced_word.h") +
         "\nPB_INLINE void pb_leaf(PB_LOCAL pb_word* c) {\n"
         "  PB_LOCAL const pb_word* a = c;\n"
         "  PB_LOCAL const pb_word* b = c + PB_LEAF;\n" +
         print_leaf_circuit(layout.split.leaf, layout.schoolbook_words) + "}\n\n" +
         include("cooperative.h");
}

std::string clmul_table_source(const BinaryField& field, bool local_registers) {
  return define_field(field) + define("LOCAL_REGISTERS", local_registers ? 1 : 0) +
         include("clmul_table.hpp");
}

std::string clmul_printed_source(const BinaryField& field, const program::Program& program) {
  return define_field(field) +
         define("PRINTED_PROGRAM",
                fmt::format("{:#x}", program::fingerprint(program::encode(program)))) +
         include("clmul_printed.hpp") + "\n" + print_as_c(program);
}

}  // namespace pairbatch::gf2m
