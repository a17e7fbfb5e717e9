#include "kernels/codegen/bytecode.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "kernels/compiler/packing.hpp"

namespace pairbatch::program {
namespace {

constexpr std::uint32_t header_words = sizeof(pb_bytecode_header) / sizeof(std::uint32_t);

std::uint32_t position(const Bytecode& bytecode) {
  return static_cast<std::uint32_t>(bytecode.size());
}

void append(Bytecode& bytecode, const pb_instruction& head,
            const std::vector<Register>& operands = {}) {
  bytecode.insert(bytecode.end(), {head.opcode, head.target, head.count, head.offset, head.bits,
                                   head.signs, static_cast<std::uint32_t>(operands.size())});
  bytecode.insert(bytecode.end(), operands.begin(), operands.end());
}

// In characteristics 2 and 3 a term has only a sign.
pb_instruction head_of(const op::Sum& sum, int characteristic, std::vector<Register>& operands) {
  std::uint32_t signs = 0;
  for (std::size_t term = 0; term < sum.coefficients.size(); ++term) {
    if (characteristic == 2 || characteristic == 3) {
      signs |= (sum.coefficients[term] < 0 ? 1U : 0U) << term;
    } else {
      const std::size_t first = term + std::min<std::size_t>(term, sum.products);
      operands[first] |= static_cast<Register>(sum.coefficients[term] - 1) << 16;
    }
  }
  return {.opcode = sum.products > 0 ? PB_OP_PRODUCT : PB_OP_SUM,
          .count = sum.products,
          .offset = sum.moduli,
          .bits = static_cast<std::uint32_t>(sum.carries ? 1 : sum.integer),
          .signs = signs};
}

// Before each step of a packed program, a table says where each thread's instruction is. One more
// entry serves the threads that have no record. Those with nothing to do are sent to the table
// itself.
void append_step(Bytecode& bytecode, std::span<const Instruction> step, std::uint32_t width) {
  std::vector<Register> words(width + 1, position(bytecode));
  std::uint32_t next = position(bytecode) + PB_INSTRUCTION_WORDS + width + 1;
  for (std::size_t i = 0; i < step.size(); ++i) {
    words[i] = std::exchange(
        next, next + PB_INSTRUCTION_WORDS + static_cast<std::uint32_t>(step[i].operands.size()));
  }
  append(bytecode, {.opcode = PB_OP_STEP, .offset = next}, words);
}

// Where lanes share a record, the sums of a step are one instruction. Its operands are rows, with a
// word for each lane: the targets, whose coefficients are the moduli; each factor; and each addend.
// A shorter sum is filled up from the register of zeros, and a spare lane repeats the last sum.
void append_sums_in_lanes(Bytecode& bytecode, const std::vector<const Instruction*>& sums,
                          std::uint32_t lanes, Register zeros) {
  pb_instruction head = {};
  std::size_t addends = 0;
  for (const Instruction* each : sums) {
    const op::Sum& sum = *each->as<op::Sum>();
    head.count = std::max(head.count, sum.products);
    head.offset |= sum.moduli;
    head.bits |= sum.carries ? 1 : 0;
    addends = std::max(addends, each->operands.size() - 2UL * sum.products);
  }
  head.opcode = head.count > 0 ? PB_OP_PRODUCT : PB_OP_SUM;
  std::vector<Register> rows((1 + 2UL * head.count + addends) * lanes, zeros);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Instruction& each = *sums[std::min(lane, sums.size() - 1)];
    std::vector<Register> operands = each.operands;
    const pb_instruction own = head_of(*each.as<op::Sum>(), 0, operands);
    rows[lane] = each.target | (own.offset - 1) << 16;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const std::size_t row = 1 + i + (i < 2UL * own.count ? 0 : 2 * (head.count - own.count));
      rows[row * lanes + lane] = operands[i];
    }
  }
  append(bytecode, head, rows);
}

struct EncodedRoutine {
  std::uint32_t entry = 0;
  std::size_t control_depth = 0;
  bool is_scalar_power = false;  // which gfp/scalar_power.hpp runs, and so has no steps
};

class RoutineEncoder {
 public:
  RoutineEncoder(Bytecode& bytecode, const Program& program,
                 const std::vector<EncodedRoutine>& callees)
      : bytecode_(bytecode), program_(program), callees_(callees), encoded_{position(bytecode)} {}

  EncodedRoutine run(const Routine& routine) && {
    const bool has_lanes = program_.sharers == Sharers::lanes;
    encoded_.is_scalar_power = has_lanes && is_power(routine);
    const std::uint32_t width = encoded_.is_scalar_power ? 1 : program_.width;
    const Register zeros = routine.registers - 1;
    if (has_lanes && width > 1) append(bytecode_, {.opcode = PB_OP_SUM, .target = zeros});
    for (std::span<const Instruction> rest = routine.instructions; !rest.empty();) {
      const std::span step = rest.first(step_size(rest, width));
      rest = rest.subspan(step.size());
      if (width > 1 && !has_lanes && !step.front().is<op::Loop, op::EndLoop, op::Call>())
        append_step(bytecode_, step, width);
      std::vector<const Instruction*> in_lanes;
      for (const Instruction& each : step) {
        if (width > 1 && has_lanes && each.is<op::Sum>() && !each.is_copy()) {
          in_lanes.push_back(&each);
        } else {
          append_alone(each);
        }
      }
      if (!in_lanes.empty()) append_sums_in_lanes(bytecode_, in_lanes, width, zeros);
    }
    return encoded_;
  }

 private:
  void append_alone(const Instruction& instruction) {
    using Head = pb_instruction;
    std::vector<Register> operands = instruction.operands;
    Head head = instruction.match(
        [&](const op::Sum& sum) { return head_of(sum, program_.characteristic, operands); },
        [](const op::Frobenius& power) {
          return Head{.opcode = power.times > 0 ? PB_OP_FROBENIUS : PB_OP_ROOT,
                      .count = static_cast<std::uint32_t>(std::abs(power.times))};
        },
        [](const op::IsZero&) { return Head{PB_OP_IS_ZERO}; },
        [](const op::IsOdd&) { return Head{PB_OP_COEFFICIENT}; },
        [](const op::HasTerm&) { return Head{PB_OP_COEFFICIENT}; },
        [](const op::RecordBit& bit) {
          return Head{.opcode = PB_OP_COEFFICIENT,
                      .count = bit.first,
                      .offset = bit.last_byte,
                      .bits = bit.stride};
        },
        [](const op::Select&) { return Head{PB_OP_SELECT}; },
        [](const op::Constant& run) {
          return Head{
              .opcode = PB_OP_CONSTANT, .count = run.words, .offset = header_words + run.offset};
        },
        [](const op::Read& read) {
          constexpr std::array opcodes = {PB_OP_READ, PB_OP_READ_EXCESS, PB_OP_LOAD};
          return Head{.opcode = opcodes.at(read.as),
                      .count = read.bytes,
                      .offset = read.offset,
                      .bits = read.top_bits};
        },
        [](const op::Write& write) {
          constexpr std::array opcodes = {PB_OP_WRITE, PB_OP_WRITE_BITS, PB_OP_STORE};
          return Head{.opcode = opcodes.at(write.as), .count = write.bytes, .offset = write.offset};
        },
        [&](const op::Loop& loop) {
          loop_bodies_.push_back(position(bytecode_) + PB_INSTRUCTION_WORDS);
          encoded_.control_depth = std::max(encoded_.control_depth, loop_bodies_.size());
          return Head{.opcode = PB_OP_LOOP, .count = loop.turns};
        },
        [&](const op::EndLoop&) {
          const std::uint32_t body = loop_bodies_.back();
          loop_bodies_.pop_back();
          return Head{.opcode = PB_OP_END_LOOP, .offset = body};
        },
        [&](const op::Call& call) {
          const EncodedRoutine& callee = callees_[call.routine];
          encoded_.control_depth =
              std::max(encoded_.control_depth, loop_bodies_.size() + 1 + callee.control_depth);
          return Head{.opcode = PB_OP_CALL,
                      .offset = callee.entry,
                      .bits = callee.is_scalar_power ? 1U : 0U};
        });
    head.target = instruction.target;
    append(bytecode_, head, operands);
  }

  Bytecode& bytecode_;
  const Program& program_;
  const std::vector<EncodedRoutine>& callees_;
  EncodedRoutine encoded_;
  std::vector<std::uint32_t> loop_bodies_;
};

}  // namespace

Bytecode encode(const Program& program, Seal seal) {
  Bytecode bytecode(header_words, program.secrecy());
  bytecode.insert(bytecode.end(), program.constants.begin(), program.constants.end());
  std::vector<EncodedRoutine> encoded;
  for (const Routine& routine : program.routines) {
    encoded.push_back(RoutineEncoder(bytecode, program, encoded).run(routine));
    append(bytecode, {&routine == &program.main() ? PB_OP_HALT : PB_OP_RETURN});
  }
  if (encoded.back().control_depth > PB_CONTROL_DEPTH) {
    throw std::logic_error("loops and calls are nested deeper than the interpreter's stack");
  }
  const pb_bytecode_header header{program.record_bytes,           program.result_bytes,
                                  program.main().registers,       encoded.back().entry,
                                  seal == Seal::passed ? 1U : 0U, program.width};
  std::memcpy(bytecode.data(), &header, sizeof(header));
  return bytecode;
}

// FNV-1a over words. It tells our own few programs apart, and need resist nobody.
std::uint64_t fingerprint(const Bytecode& bytecode) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::uint32_t word : bytecode) hash = (hash ^ word) * 0x100000001b3;
  return hash | 1;
}

}  // namespace pairbatch::program
