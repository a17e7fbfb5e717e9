#include "kernels/gf2m/clmul_source.hpp"

#include "kernels/program/printer.hpp"
#include "kernels/program/source_text.hpp"
#include "kernels/program/table.hpp"

namespace pairbatch::gf2m {

using source::define;
using source::include;

namespace {

// A field with no root instruction never runs the engine's.
std::string define_field(const Field& field) {
  const std::vector<int> root = field.has_root_instruction() ? field.root_of_x() : std::vector{0};
  return source::define_field(field) +
         define("ROOT_TERMS", fmt::format("{}", fmt::join(root, ", ")));
}

}  // namespace

GroupShape clmul_cuda_shape(const Field& field, bool local_registers) {
  constexpr std::size_t warp = 32;
  return {.lanes = warp,
          .threads = warp,
          .register_bytes = warp * 8 * ((field.bytes() + 7) / 8),
          .scratch_bytes = 0,
          .local_registers = local_registers,
          .local_scratch = local_registers};
}

std::string clmul_table_source(const Field& field, bool local_registers) {
  return define_field(field) + define("LOCAL_REGISTERS", local_registers ? 1 : 0) +
         include("gf2m/clmul_table.hpp");
}

std::string clmul_printed_source(const Field& field, const program::Program& program) {
  return define_field(field) +
         define("PRINTED_PROGRAM",
                fmt::format("{:#x}", program::fingerprint(program::encode(program)))) +
         include("gf2m/clmul_printed.hpp") + "\n" + print_as_c(program);
}

}  // namespace pairbatch::gf2m
