#include "kernels/codegen/clmul_source.hpp"

#include "kernels/codegen/source_text.hpp"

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

GroupShape clmul_cuda_shape(const Field& field, std::size_t warp, bool local_registers) {
  return {.lanes = warp,
          .threads = warp,
          .register_bytes = warp * 8 * ((field.bytes() + 7) / 8),
          .scratch_bytes = 0,
          .local_registers = local_registers,
          .local_scratch = local_registers};
}

std::string clmul_interpreted_source(const Field& field, bool local_registers) {
  return define_field(field) + define("LOCAL_REGISTERS", local_registers ? 1 : 0) +
         include("gf2m/clmul_interpreted.hpp");
}

GroupShape clmul_generated_shape() { return {.lanes = 128, .threads = 128}; }

std::string clmul_generated_source(const Field& field) {
  return define_field(field) + define("THREADS", clmul_generated_shape().threads) +
         include("gf2m/clmul_generated.hpp");
}

}  // namespace pairbatch::gf2m
