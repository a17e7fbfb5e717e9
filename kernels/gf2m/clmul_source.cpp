#include "kernels/gf2m/clmul_source.hpp"

#include "kernels/program/printer.hpp"
#include "kernels/program/source_text.hpp"
#include "kernels/program/table.hpp"

namespace pairbatch::gf2m {

using source::define;
using source::define_field;
using source::include;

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
