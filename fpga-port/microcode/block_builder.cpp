#include "fpga-port/microcode/block_builder.hpp"

#include <algorithm>
#include <stdexcept>

namespace pairbatch::fpga {
namespace {

namespace op = program::op;

void repeat(Microcode& code, Op op, int count) {
  for (; count > 0; count -= Microinstruction::most_repeats) {
    code.push_back({op, std::min(count, Microinstruction::most_repeats)});
  }
}

}  // namespace

void BlockBuilder::add(const program::Instruction& instruction) {
  if (instruction.is<op::Write>()) {
    append({Task::Kind::effect, code_for(instruction)});
    return;
  }
  const TaskNumber value = instruction.is<op::Sum>()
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
  const auto& operation = std::get<op::Sum>(instruction.operation);
  const std::vector<program::Register>& operands = instruction.operands;
  Microcode terms;
  for (auto operand = operands.begin(); operand != operands.end(); ++operand) {
    TaskNumber term = value_of(*operand);
    if (terms.size() < operation.products) {
      term =
          append({Task::Kind::product, {{Op::load, term}, {Op::multiply, value_of(*++operand)}}});
    }
    terms.push_back({operation.coefficient_of(terms.size()) > 0 ? Op::add : Op::subtract, term});
  }
  if (operation.integer != 0) {
    terms.push_back({operation.integer == 1 ? Op::add : Op::subtract, given(register_of_one)});
  }
  if (terms.empty()) return append({Task::Kind::other, {{Op::clear}}});
  if (terms.size() == 1 && terms.front().op == Op::add) return terms.front().argument;
  return append({Task::Kind::sum, std::move(terms)});
}

Microcode BlockBuilder::code_for(const program::Instruction& instruction) {
  const std::vector<program::Register>& operands = instruction.operands;
  const Field& field = core_.field;
  const auto bytes = static_cast<int>(field.bytes());
  Microcode code = {operands.empty() ? Microinstruction{Op::clear}
                                     : Microinstruction{Op::load, value_of(operands[0])}};
  instruction.match(
      [&](const op::Frobenius& power) {
        if (power.times < 0 && core_.has_root_unit()) return repeat(code, Op::root, -power.times);
        repeat(code, Op::frobenius,
               power.times > 0 ? power.times : field.degree() + power.times % field.degree());
      },
      [&](const op::IsZero&) {
        code.insert(code.end(), {{.pause = 1}, {Op::test_zero}});
      },
      [&](const op::Select&) {
        code.insert(code.end(), {{Op::set_flag},
                                 {Op::load, value_of(operands[2])},
                                 {Op::load_if_flag, value_of(operands[1])}});
      },
      [&](const op::Constant& run) { code = constant(run); },
      [&](const op::HasTerm& term) {
        const int bit = static_cast<int>(term.place) * field.digit_bits();
        repeat(code, Op::shift, bytes - 1 - bit / 8);
        code.push_back({Op::test_top, ((1 << field.digit_bits()) - 1) << bit % 8});
      },
      [&](const op::Read& read) {
        code.insert(code.end(), {{Op::set_address, static_cast<int>(read.offset)},
                                 {Op::set_mask, static_cast<int>(read.top_bits)}});
        repeat(code, read.as == op::Read::integer ? Op::read : Op::read_threes,
               static_cast<int>(read.bytes));
      },
      [&](const op::Write& write) {
        const auto count = static_cast<int>(write.bytes);
        if (write.as == op::Write::integer) repeat(code, Op::shift, bytes - count);
        code.push_back({Op::set_address, static_cast<int>(write.offset)});
        if (write.as == op::Write::bits) return code.push_back({Op::write_bits});
        repeat(code, Op::write, count);
      },
      [](const auto&) {
        throw std::logic_error("the coprocessor has no such operation in a block");
      });
  return code;
}

Microcode BlockBuilder::constant(const op::Constant& operation) const {
  Microcode code = {{Op::clear}};
  for (std::uint32_t byte = 4 * operation.words; byte-- > 0;) {
    const std::uint32_t word = program_.constants[operation.offset + byte / 4];
    const auto value = static_cast<int>(word >> 8 * (byte % 4) & 0xff);
    if (value != 0 || code.size() > 1) code.push_back({Op::append_byte, value});
  }
  return code;
}

}  // namespace pairbatch::fpga
