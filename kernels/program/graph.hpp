// A program before it has registers: each value is defined once, and loops are nested blocks.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/program/program.hpp"

namespace pairbatch::program {

using Value = std::uint32_t;

struct Node;

// The body of a routine or a loop. A loop's body may also use values from outside it.
struct Block {
  std::vector<Value> parameters;
  std::vector<Node> nodes;
  std::vector<Value> results;
};

// A loop's operands are the first parameters of its body, whose results are the next ones; the
// loop defines the last results. A call defines its routine's results, and a write nothing.
struct Node {
  Operation operation;
  std::vector<Value> operands;
  std::vector<Value> defines;
  Block body;

  [[nodiscard]] bool is(Opcode opcode) const { return operation.opcode == opcode; }
};

struct Graph {
  std::vector<Block> routines;  // each calls only earlier ones
  std::vector<std::uint32_t> constants;
  Value value_count = 0;
};

// The values that a block uses but does not define, sorted and distinct.
std::vector<Value> captures(const Block& block);

// A node's operands and what its body captures, sorted and distinct.
std::vector<Value> inputs(const Node& node);

}  // namespace pairbatch::program
