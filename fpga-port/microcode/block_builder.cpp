#include "fpga-port/microcode/block_builder.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairbatch::fpga {
namespace {

using program::Opcode;

void repeat(Microcode& code, Op op, int count) {
  for (; count > 0; count -= Microinstruction::most_repeats) {
    code.push_back({op, std::min(count, Microinstruction::most_repeats)});
  }
}

}  // namespace

void BlockBuilder::add(const program::Instruction& instruction) {
  const Opcode opcode = instruction.operation.opcode;
  if (instruction.operation.writes()) {
    append({Task::Kind::effect, code_for(instruction)});
    return;
  }
  const TaskNumber value = opcode == Opcode::sum || opcode == Opcode::product
                               ? sum_of_products(instruction)
                               : append({Task::Kind::other, code_for(instruction)});
  values_[instruction.target] = value;
}

void BlockBuilder::ends_in(program::Register number, int home) {
  const TaskNumber value = value_of(number);
  block_.outputs[home] = value;
}

TaskNumber BlockBuilder::append(Task task) {
  block_.tasks.push_back(std::move(task));
  return static_cast<TaskNumber>(block_.tasks.size() - 1);
}

TaskNumber BlockBuilder::given(int home) {
  if (!given_.contains(home)) given_[home] = append({.kind = Task::Kind::given, .home = home});
  return given_[home];
}

TaskNumber BlockBuilder::value_of(program::Register number) {
  return values_.contains(number) ? values_[number] : given(base_ + static_cast<int>(number));
}

// A copy, or a lone product, is only a new name for a value.
TaskNumber BlockBuilder::sum_of_products(const program::Instruction& instruction) {
  const auto& [operation, target, operands] = instruction;
  Microcode terms;
  for (auto operand = operands.begin(); operand != operands.end(); ++operand) {
    TaskNumber term = value_of(*operand);
    if (terms.size() < operation.count) {
      term =
          append({Task::Kind::product, {{Op::load, term}, {Op::multiply, value_of(*++operand)}}});
    }
    terms.push_back({operation.coefficient_of(terms.size()) > 0 ? Op::add : Op::subtract, term});
  }
  if (operation.bits != 0) {
    terms.push_back({operation.bits == 1 ? Op::add : Op::subtract, given(register_of_one)});
  }
  if (terms.empty()) return append({Task::Kind::other, {{Op::clear}}});
  if (terms.size() == 1 && terms.front().op == Op::add) return terms.front().argument;
  return append({Task::Kind::sum, std::move(terms)});
}

Microcode BlockBuilder::code_for(const program::Instruction& instruction) {
  const auto& [operation, target, operands] = instruction;
  const Field& field = core_.field;
  const auto count = static_cast<int>(operation.count);
  const auto offset = static_cast<int>(operation.offset);
  const auto bytes = static_cast<int>(field.bytes());
  Microcode code = {operands.empty() ? Microinstruction{Op::clear}
                                     : Microinstruction{Op::load, value_of(operands[0])}};
  switch (operation.opcode) {
    case Opcode::frobenius:
      repeat(code, Op::frobenius, count);
      break;
    case Opcode::root:
      if (core_.has_root_unit()) {
        repeat(code, Op::root, count);
      } else {
        repeat(code, Op::frobenius, field.degree() - count % field.degree());
      }
      break;
    case Opcode::is_zero:
      code.insert(code.end(), {{.pause = 1}, {Op::test_zero}});
      break;
    case Opcode::select:
      code.insert(code.end(), {{Op::set_flag},
                               {Op::load, value_of(operands[2])},
                               {Op::load_if_flag, value_of(operands[1])}});
      break;
    case Opcode::constant:
      return constant(operation);
    case Opcode::coefficient: {
      const int bit = offset * field.digit_bits();
      repeat(code, Op::shift, bytes - 1 - bit / 8);
      code.push_back({Op::test_top, ((1 << field.digit_bits()) - 1) << bit % 8});
      break;
    }
    case Opcode::read:
    case Opcode::read_excess:
      code.insert(code.end(),
                  {{Op::set_address, offset}, {Op::set_mask, static_cast<int>(operation.bits)}});
      repeat(code, operation.opcode == Opcode::read ? Op::read : Op::read_threes, count);
      break;
    case Opcode::write:
      repeat(code, Op::shift, bytes - count);
      code.push_back({Op::set_address, offset});
      repeat(code, Op::write, count);
      break;
    case Opcode::write_bits:
      code.insert(code.end(), {{Op::set_address, offset}, {Op::write_bits}});
      break;
    default:
      throw std::logic_error("a loop or a call reached a block");
  }
  return code;
}

Microcode BlockBuilder::constant(const program::Operation& operation) const {
  Microcode code = {{Op::clear}};
  for (std::uint32_t byte = 4 * operation.count; byte-- > 0;) {
    const std::uint32_t word = program_.constants[operation.offset + byte / 4];
    const auto value = static_cast<int>(word >> 8 * (byte % 4) & 0xff);
    if (value != 0 || code.size() > 1) code.push_back({Op::append_byte, value});
  }
  return code;
}

}  // namespace pairbatch::fpga
