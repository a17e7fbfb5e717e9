// A field program: what every formula becomes, and all that an engine sees of it.
//
// A program turns one fixed-width record into one fixed-width result, and runs on many lanes
// in step. No branch or address depends on a lane's data. Every register holds a field element;
// a mask is the element 0 or 1. A target may be the same register as any of the operands.
// Notes that begin "GF(p)" hold once compiler/montgomery_lowering.hpp has done its work.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "kernels/compiler/secret_memory.hpp"
#include "kernels/runtime/bytecode_format.h"

namespace pairbatch::program {

enum class Opcode : std::uint32_t {
  // The sum of the operands and of the integer `bits`, which is below the characteristic. Term i
  // is subtracted if bit i of `signs` is set. With one operand and nothing else, a copy.
  // Above characteristic 3, the terms have `coefficients` in place of signs.
  // GF(p): `offset` moduli keep the sum from being negative, and `bits` asks for a carry.
  sum = PB_OP_SUM,
  // As sum, but the first `count` pairs of operands are multiplied, with one reduction. Each
  // pair is one term.
  product = PB_OP_PRODUCT,
  // The operand to the power p, the characteristic, `count` times over.
  frobenius = PB_OP_FROBENIUS,
  // The operand's p-th root, taken `count` times.
  root = PB_OP_ROOT,
  // The mask of whether the operand is 0.
  is_zero = PB_OP_IS_ZERO,
  // Operand 1 where the mask in operand 0 is set, and operand 2 elsewhere.
  select = PB_OP_SELECT,
  // The `count` words of Program::constants at `offset`.
  constant = PB_OP_CONSTANT,
  // The mask of whether the operand has a term in x^counter: how a loop walks a lane's scalar.
  // GF(p): whether the operand is odd. With none, bit `count` + `bits` * counter of the big-endian
  // integer whose last byte is at `offset` in the record.
  coefficient = PB_OP_COEFFICIENT,
  // The `count` big-endian bytes at `offset` in the record, the first one masked by `bits`.
  // In an odd GF(p^m), a digit of p or more is read as p - 1, here and in a constant.
  read = PB_OP_READ,
  // As read, but 0 exactly if the bytes encode an element: in an odd GF(p^m), with 1 for each
  // digit of p or more; in GF(p), the mask of whether they reach p. Never in characteristic 2.
  read_excess = PB_OP_READ_EXCESS,
  // Stores the operand's lowest `count` bytes at `offset` in the result. No target.
  write = PB_OP_WRITE,
  // As write, but with one bit for each coefficient, set unless it is 0. Only in an odd GF(p^m).
  write_bits = PB_OP_WRITE_BITS,
  // Runs what precedes the matching end_loop `count` times. The counter falls to 0.
  loop = PB_OP_LOOP,
  end_loop = PB_OP_END_LOOP,
  // Runs routine number `offset` with its register 0 at `target`, above all that is live.
  call = PB_OP_CALL,
};

struct Operation {
  Opcode opcode = Opcode::sum;
  std::uint32_t count = 0;
  std::uint32_t offset = 0;
  std::uint32_t bits = 0;
  std::uint32_t signs = 0;
  std::vector<int> coefficients = {};  // of each term, except in characteristics 2 and 3

  static constexpr std::size_t most_terms = 32;  // that `signs` can describe

  [[nodiscard]] bool reads() const {
    return opcode == Opcode::read || opcode == Opcode::read_excess;
  }
  [[nodiscard]] bool writes() const {
    return opcode == Opcode::write || opcode == Opcode::write_bits;
  }
  [[nodiscard]] int coefficient_of(std::size_t term) const {
    if (!coefficients.empty()) return coefficients[term];
    return (signs >> term & 1) == 0 ? 1 : -1;
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is in code that the compiler writes.
  auto operator<=>(const Operation&) const = default;
};

using Register = std::uint32_t;

struct Instruction {
  Operation operation;
  Register target = 0;
  std::vector<Register> operands;
};

// A routine finds its arguments in its first registers, and leaves its results there.
struct Routine {
  std::uint32_t arguments = 0;
  std::uint32_t results = 0;
  std::uint32_t registers = 0;  // including the frames of the routines that it calls
  std::vector<Instruction> instructions;
};

struct Program {
  std::uint32_t record_bytes = 0;
  std::uint32_t result_bytes = 0;
  std::vector<Routine> routines;     // each calls only earlier ones
  Storage<std::uint32_t> constants;  // encoded elements, lowest word first

  // Its hot loop fits in a GPU thread's registers, so generated code beats the interpreter there.
  bool fits_in_registers = false;

  [[nodiscard]] const Routine& main() const { return routines.back(); }

  // A device keeps a secret program's constants, records, registers and results as secrets.
  [[nodiscard]] Secrecy secrecy() const { return constants.get_allocator().secrecy; }
};

inline Program as_secret(Program program) {
  program.constants = {program.constants, Secrecy::secret};
  return program;
}

}  // namespace pairbatch::program
