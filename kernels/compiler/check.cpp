#include "kernels/compiler/check.hpp"

#include <stdexcept>

namespace pairbatch::program {
namespace {

bool fits_its_field(const Instruction& instruction, int characteristic) {
  if (instruction.is<op::IsOdd, op::RecordBit>()) return characteristic == 0;
  return !instruction.is<op::HasTerm, op::Frobenius>() || characteristic != 0;
}

template <class Access>
bool lies_within(const Access& access, std::uint32_t row_bytes) {
  return access.offset + access.bytes <= row_bytes &&
         (access.as != Access::limbs || (access.offset | row_bytes) % 8 == 0);
}

}  // namespace

void check(const Program& program) {
  for (const Routine& routine : program.routines) {
    for (const Instruction& instruction : routine.instructions) {
      if (!fits_its_field(instruction, program.characteristic)) {
        throw std::logic_error("a formula uses an operation of another kind of field");
      }
      const bool stays_inside = instruction.match(
          [&](const op::Read& read) { return lies_within(read, program.record_bytes); },
          [&](const op::Write& write) { return lies_within(write, program.result_bytes); },
          [&](const op::RecordBit& bit) { return bit.last_byte < program.record_bytes; },
          [](const auto&) { return true; });
      if (!stays_inside) {
        throw std::logic_error("a formula reads past its record or writes past its result");
      }
    }
  }
}

}  // namespace pairbatch::program
