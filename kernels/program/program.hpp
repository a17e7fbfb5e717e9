// A field program: what every formula becomes, and all that an engine sees of it.
//
// A program turns one fixed-width record into one fixed-width result, and runs on many lanes
// in step. No branch or address depends on a lane's data. Every register holds a field element;
// a mask is the element 0 or 1. A target may be the same register as any of the operands.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "kernels/program/table_format.h"

namespace pairbatch::program {

enum class Opcode : std::uint32_t {
  // The sum of the operands and of `bits`, which is 0 or 1. With one operand, a copy.
  sum = PB_OP_SUM,
  // As sum, but the first `count` pairs of operands are multiplied, with one reduction.
  product = PB_OP_PRODUCT,
  // The operand, squared `count` times.
  frobenius = PB_OP_FROBENIUS,
  // The operand's square root, taken `count` times.
  root = PB_OP_ROOT,
  // The mask of whether the operand is 0.
  is_zero = PB_OP_IS_ZERO,
  // Operand 1 where the mask in operand 0 is set, and operand 2 elsewhere.
  select = PB_OP_SELECT,
  // The `count` words of Program::constants at `offset` + `bits` * counter.
  constant = PB_OP_CONSTANT,
  // The mask of the operand's coefficient of x^counter: how a loop walks a lane's scalar.
  coefficient = PB_OP_COEFFICIENT,
  // The `count` big-endian bytes at `offset` in the record, the first one masked by `bits`.
  read = PB_OP_READ,
  // Stores the operand's lowest `count` bytes at `offset` in the result. No target.
  write = PB_OP_WRITE,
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
  std::vector<Routine> routines;         // each calls only earlier ones
  std::vector<std::uint32_t> constants;  // polynomials, lowest word first

  [[nodiscard]] const Routine& main() const { return routines.back(); }
};

}  // namespace pairbatch::program
