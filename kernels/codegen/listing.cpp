#include "kernels/codegen/listing.hpp"

#include <array>

#include <fmt/format.h>

#include "kernels/compiler/cost.hpp"

namespace pairbatch::program {
namespace {

std::string listing_of(const op::Sum& sum, const std::vector<Register>& operands) {
  std::string text;
  const auto add_sign = [&](int coefficient) {
    text += text.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
  };
  for (std::size_t term = 0, next = 0; next < operands.size(); ++term) {
    const int coefficient = sum.coefficient_of(term);
    add_sign(coefficient);
    if (std::abs(coefficient) != 1) text += fmt::format("{} ", std::abs(coefficient));
    text += fmt::format("r{}", operands[next++]);
    if (term < sum.products) text += fmt::format(" * r{}", operands[next++]);
  }
  if (sum.integer != 0 || text.empty()) {
    add_sign(1);
    text += std::to_string(sum.integer);
  }
  if (sum.moduli != 0) text += fmt::format(" + {} p", sum.moduli);
  return sum.carries ? fmt::format("carry({})", text) : text;
}

}  // namespace

std::string listing_of(const Instruction& instruction) {
  using fmt::format;
  const std::string operands = format("r{}", fmt::join(instruction.operands, ", r"));
  const std::string text = instruction.match(
      [&](const op::Sum& sum) { return listing_of(sum, instruction.operands); },
      [&](const op::Frobenius& power) {
        return format("frobenius({}, {})", operands, power.times);
      },
      [&](const op::IsZero&) { return format("is_zero({})", operands); },
      [&](const op::IsOdd&) { return format("is_odd({})", operands); },
      [&](const op::Select&) { return format("select({})", operands); },
      [&](const op::Constant& run) { return format("constants[{}]", run.offset); },
      [&](const op::HasTerm&) { return format("has_term({}, counter)", operands); },
      [&](const op::RecordBit& bit) {
        return format("bit(record[..{}], {} + {} counter)", bit.last_byte + 1, bit.first,
                      bit.stride);
      },
      [&](const op::Read& read) {
        return format("{}(record[{}..{}], {:#x})", std::array{"read", "excess", "load"}.at(read.as),
                      read.offset, read.offset + read.bytes, read.top_bits);
      },
      [&](const op::Write& write) {
        return format("{}(result[{}..{}], {})",
                      std::array{"write", "write_bits", "store"}.at(write.as), write.offset,
                      write.offset + write.bytes, operands);
      },
      [&](const op::Loop& loop) { return format("loop {}", loop.turns); },
      [&](const op::EndLoop&) { return std::string("end"); },
      [&](const op::Call& call) {
        return format("call routine {} at r{}", call.routine, instruction.target);
      });
  const bool has_target = !instruction.is<op::Write, op::Loop, op::EndLoop, op::Call>();
  return has_target ? format("r{} = {}", instruction.target, text) : text;
}

std::string listing_of(const Program& program) {
  const Cost cost = cost_of(program);
  std::string text =
      fmt::format("from {} bytes to {}, in {} products and {} reductions\n", program.record_bytes,
                  program.result_bytes, cost.products, cost.reductions);
  for (int number = 0; const Routine& routine : program.routines) {
    text += fmt::format("routine {}, with {} registers\n", number++, routine.registers);
    for (int depth = 1; const Instruction& instruction : routine.instructions) {
      if (instruction.is<op::EndLoop>()) --depth;
      text += fmt::format("{:{}}{}\n", "", 2 * depth, listing_of(instruction));
      if (instruction.is<op::Loop>()) ++depth;
    }
  }
  return text;
}

}  // namespace pairbatch::program
