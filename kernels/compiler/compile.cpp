// From a formula to a program: the passes, in their order.

#include <stdexcept>

#include "kernels/compiler/fq.hpp"
#include "kernels/compiler/montgomery_lowering.hpp"
#include "kernels/compiler/optimiser.hpp"
#include "kernels/compiler/ordering.hpp"
#include "kernels/compiler/register_allocation.hpp"

namespace pairbatch::program {
namespace {

// Kernels trust these offsets, so a slip in a formula must stop here.
void require_inside_records(const Program& program) {
  for (const Routine& routine : program.routines) {
    for (const auto& [operation, target, operands] : routine.instructions) {
      const std::uint32_t end = operation.offset + operation.count;
      const bool reads_a_bit = operation.opcode == Opcode::coefficient && operands.empty();
      if ((reads_a_bit && operation.offset >= program.record_bytes) ||
          (operation.reads() && end > program.record_bytes) ||
          (operation.writes() && end > program.result_bytes)) {
        throw std::logic_error("a formula reads past its record or writes past its result");
      }
    }
  }
}

}  // namespace

Program trace(const Field& field, std::uint32_t record_bytes, std::uint32_t result_bytes,
              const std::function<void()>& formula) {
  return compile(Tracer::trace(field, formula), field, record_bytes, result_bytes);
}

Program compile(Graph graph, const Field& field, std::uint32_t record_bytes,
                std::uint32_t result_bytes) {
  optimise(graph);
  if (field.is_prime()) gfp::lower(graph, field);
  for (Block& routine : graph.routines) order_for_few_registers(routine);
  Program program{record_bytes, result_bytes, allocate_registers(graph),
                  std::move(graph.constants)};
  require_inside_records(program);
  return program;
}

}  // namespace pairbatch::program
