// The coprocessor's instructions. rtl/opcodes.vh has the same numbers.
//
// There is one accumulator, and 512 registers. A word is a 5-bit opcode and a 13-bit argument.
#pragma once

#include <cstdint>
#include <vector>

namespace pairbatch::fpga {

enum class Op : std::uint32_t {
  // The argument is a register or a byte in bits 0 to 8, the cycles of a pause after the
  // instruction in bits 9 and 10, and in bit 12 whether it first waits for the multiplier.
  nothing,
  load,
  load_negative,
  load_if_flag,  // two cycles or more after set_flag
  add,
  subtract,
  store,         // three cycles or more before the register is read
  multiply,      // starts on the accumulator times the register
  take_product,  // the last to finish: right after the next multiply, or after a wait
  clear,
  test_zero,    // 1 or 0; three cycles or more after the accumulator changed
  test_top,     // 1 if the top byte has any bit of the argument, else 0
  set_flag,     // to the lowest bit
  append_byte,  // shifts the argument in from below
  set_mask,     // of the next byte that is read
  write_bits,   // one byte, with a bit for each of the lowest 8 coefficients

  // These repeat, once in each cycle. The word holds the count less two.
  frobenius,
  root,
  shift,  // up by a byte
  read,   // shifts a byte of the record in
  read_threes,
  write,  // shifts the top byte out to the result

  // These take two cycles, or five if they jump.
  set_address = 24,  // in the record or the result
  loop,
  end_loop,
  call,
  return_from_call,
  halt,
};

struct Microinstruction {
  Op op = Op::nothing;
  int argument = 0;
  int pause = 0;

  static constexpr int most_repeats = 4097;

  [[nodiscard]] bool reads_register() const {
    return (op >= Op::load && op <= Op::subtract) || op == Op::multiply;
  }
  [[nodiscard]] bool can_pause() const { return op < Op::frobenius; }
  [[nodiscard]] bool repeats() const { return !can_pause() && op < Op::set_address; }

  // With no wait and no jump.
  [[nodiscard]] int cycles() const { return can_pause() ? 1 + pause : repeats() ? argument : 2; }
};

// The argument that makes `nothing` wait for the multiplier, as `multiply` always does.
inline constexpr int wait_for_multiplier = 1 << 12;

inline constexpr int register_count = 512;
inline constexpr int store_latency = 3;
inline constexpr std::size_t code_words = 8192;
inline constexpr int largest_argument = 8191;

using Microcode = std::vector<Microinstruction>;

}  // namespace pairbatch::fpga
