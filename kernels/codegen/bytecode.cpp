#include "kernels/codegen/bytecode.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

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

std::vector<Register> with_coefficients(const Operation& operation,
                                        std::vector<Register> operands) {
  for (std::size_t term = 0; term < operation.coefficients.size(); ++term) {
    const std::size_t first = term + std::min<std::size_t>(term, operation.count);
    operands[first] |= static_cast<Register>(operation.coefficients[term] - 1) << 16;
  }
  return operands;
}

struct EncodedRoutine {
  std::uint32_t entry = 0;
  std::size_t control_depth = 0;
};

EncodedRoutine append_routine(Bytecode& bytecode, const Routine& routine,
                              const std::vector<EncodedRoutine>& callees) {
  EncodedRoutine encoded{position(bytecode)};
  std::vector<std::uint32_t> loop_bodies;
  for (const auto& [operation, target, operands] : routine.instructions) {
    std::uint32_t offset = operation.offset;
    if (operation.opcode == Opcode::constant) {
      offset += header_words;
    } else if (operation.opcode == Opcode::loop) {
      loop_bodies.push_back(position(bytecode) + PB_INSTRUCTION_WORDS);
      encoded.control_depth = std::max(encoded.control_depth, loop_bodies.size());
    } else if (operation.opcode == Opcode::end_loop) {
      offset = loop_bodies.back();
      loop_bodies.pop_back();
    } else if (operation.opcode == Opcode::call) {
      const EncodedRoutine& callee = callees[operation.offset];
      offset = callee.entry;
      encoded.control_depth =
          std::max(encoded.control_depth, loop_bodies.size() + 1 + callee.control_depth);
    }
    const auto opcode = static_cast<std::uint32_t>(operation.opcode);
    append(bytecode, {opcode, target, operation.count, offset, operation.bits, operation.signs},
           with_coefficients(operation, operands));
  }
  return encoded;
}

}  // namespace

Bytecode encode(const Program& program) {
  Bytecode bytecode(header_words, program.secrecy());
  bytecode.insert(bytecode.end(), program.constants.begin(), program.constants.end());
  std::vector<EncodedRoutine> encoded;
  for (const Routine& routine : program.routines) {
    encoded.push_back(append_routine(bytecode, routine, encoded));
    append(bytecode, {&routine == &program.main() ? PB_OP_HALT : PB_OP_RETURN});
  }
  if (encoded.back().control_depth > PB_CONTROL_DEPTH) {
    throw std::logic_error("loops and calls are nested deeper than the interpreter's stack");
  }
  const pb_bytecode_header header{program.record_bytes, program.result_bytes,
                                  program.main().registers, encoded.back().entry};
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
