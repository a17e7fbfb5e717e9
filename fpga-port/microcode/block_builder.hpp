// Turns the arithmetic instructions of a field program into the tasks of a block.
#pragma once

#include <map>

#include "fpga-port/core.hpp"
#include "fpga-port/microcode/block.hpp"
#include "kernels/compiler/program.hpp"

namespace pairbatch::fpga {

// Holds the element 1 throughout a program.
inline constexpr int register_of_one = 0;

class BlockBuilder {
 public:
  // Register i of the routine is the coprocessor's register base + i.
  BlockBuilder(const Core& core, const program::Program& program, int base)
      : core_(core), program_(program), base_(base) {}

  // A constant or a coefficient must have had its loop's counter put into its offset.
  void add(const program::Instruction& instruction);

  // The routine's register starts the block somewhere other than its own place.
  void starts_in(program::Register number, int home) { values_[number] = given(home); }
  void ends_in(program::Register number, int home);

  [[nodiscard]] const Block& block() const { return block_; }

 private:
  TaskNumber append(Task task);
  TaskNumber given(int home);
  TaskNumber value_of(program::Register number);
  TaskNumber sum_of_products(const program::Instruction& instruction);
  Microcode code_for(const program::Instruction& instruction);
  [[nodiscard]] Microcode constant(const program::op::Constant& operation) const;

  const Core& core_;
  const program::Program& program_;
  int base_;
  Block block_;
  std::map<program::Register, TaskNumber> values_;
  std::map<int, TaskNumber> given_;
};

}  // namespace pairbatch::fpga
