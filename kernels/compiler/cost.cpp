#include "kernels/compiler/cost.hpp"

#include <vector>

namespace pairbatch::program {
namespace {

void accumulate(const Program& program, const Routine& routine, std::uint64_t calls, Cost& cost) {
  std::vector<std::uint64_t> repeats = {calls};
  for (const auto& [operation, target, operands] : routine.instructions) {
    const std::uint64_t times = repeats.back();
    switch (operation.opcode) {
      case Opcode::sum:
        if (operands.size() > 1) cost.additions += times * (operands.size() - 1);
        if (operands.size() == 1 && operation.bits == 0) cost.copies += times;
        break;
      case Opcode::product:
        cost.products += times * operation.count;
        cost.reductions += times;
        cost.additions += times * (operands.size() - operation.count - 1);
        break;
      case Opcode::frobenius:
        cost.powers += times * operation.count;
        break;
      case Opcode::root:
        cost.roots += times * operation.count;
        break;
      case Opcode::loop:
        repeats.push_back(times * operation.count);
        break;
      case Opcode::end_loop:
        repeats.pop_back();
        break;
      case Opcode::call:
        accumulate(program, program.routines[operation.offset], times, cost);
        break;
      default:
        break;
    }
  }
}

}  // namespace

Cost cost_of(const Program& program) {
  Cost cost;
  accumulate(program, program.main(), 1, cost);
  return cost;
}

}  // namespace pairbatch::program
