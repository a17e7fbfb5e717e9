// A stretch of a program with no loop or call in it, as tasks that each define one value.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "fpga-port/microcode/instruction.hpp"

namespace pairbatch::fpga {

// Until registers are allocated, an instruction that names one names a task instead.
using TaskNumber = int;

struct Task {
  enum class Kind {
    given,    // in the register `home` when the block begins
    product,  // `code` loads one factor and multiplies by the other
    sum,      // `code` adds and subtracts its terms, in any order, starting from 0
    other,    // `code` leaves the value in the accumulator
    effect,   // `code` leaves no value
  };

  Kind kind;
  Microcode code = {};
  int home = 0;
};

struct Block {
  std::vector<Task> tasks;            // each uses only earlier ones
  std::map<int, TaskNumber> outputs;  // what each register must hold when the block ends

  [[nodiscard]] const Task& operator[](TaskNumber number) const {
    return tasks[static_cast<std::size_t>(number)];
  }
};

// Orders the tasks so that the multiplier, which takes `steps` cycles, is seldom idle. Every value
// is stored; it is read again only where the accumulator no longer holds it.
Microcode schedule(const Block& block, int steps);

// Puts registers in place of tasks, drops the stores that nothing reads, and appends the copies
// that the outputs need. Registers from first_spare up are free. Throws std::length_error.
Microcode allocate_registers(const Block& block, const Microcode& scheduled, int first_spare);

}  // namespace pairbatch::fpga
