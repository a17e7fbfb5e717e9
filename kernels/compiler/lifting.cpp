#include "kernels/compiler/lifting.hpp"

#include <map>
#include <set>
#include <span>

#include "kernels/compiler/dead_code.hpp"

namespace pairbatch::program {
namespace {

class Lifter {
 public:
  Lifter(const Program& program, const Routine& routine, Value& value_count)
      : program_(program),
        routine_(routine),
        rest_(routine.instructions),
        value_count_(value_count) {}

  Block run() && {
    Block block;
    block.parameters = define(0, routine_.arguments);
    lift_into(block);
    block.results = values_from(0, routine_.results);
    return block;
  }

 private:
  // Up to the end of the loop or the routine.
  void lift_into(Block& block) {
    while (!rest_.empty()) {
      const Instruction& instruction = rest_.front();
      rest_ = rest_.subspan(1);
      if (instruction.is<op::EndLoop>()) return;
      if (instruction.is_copy()) {
        held_[instruction.target] = held_.at(instruction.operands.front());
        continue;
      }
      Node& node = block.nodes.emplace_back(Node{{instruction.operation}});
      for (const Register operand : instruction.operands)
        node.operands.push_back(held_.at(operand));
      if (const auto* call = instruction.as<op::Call>()) {
        const Routine& callee = program_.routines[call->routine];
        node.operands = values_from(instruction.target, callee.arguments);
        node.defines = define(instruction.target, callee.results);
      } else if (instruction.is<op::Loop>()) {
        lift_loop(node);
      } else if (!instruction.is<op::Write>()) {
        node.defines = define(instruction.target, 1);
      }
    }
  }

  void lift_loop(Node& loop) {
    const std::map<Register, Value> before = held_;
    std::set<Register> carried = written_in_loop();
    std::erase_if(carried, [&](Register place) { return !before.contains(place); });
    for (const Register place : carried) {
      loop.operands.push_back(held_[place]);
      loop.body.parameters.push_back(define(place, 1).front());
    }
    lift_into(loop.body);
    for (const Register place : carried) loop.body.results.push_back(held_[place]);
    held_ = before;
    for (const Register place : carried) loop.defines.push_back(define(place, 1).front());
  }

  // By the loop that has just begun. Dead code removal then drops those that need not go round it.
  [[nodiscard]] std::set<Register> written_in_loop() const {
    std::set<Register> written;
    auto next = rest_.begin();
    for (int depth = 1; depth > 0; ++next) {
      if (next->is<op::Loop, op::EndLoop>()) {
        depth += next->is<op::Loop>() ? 1 : -1;
      } else if (const auto* call = next->as<op::Call>()) {
        for (Register i = 0; i < program_.routines[call->routine].results; ++i)
          written.insert(next->target + i);
      } else if (!next->is<op::Write>()) {
        written.insert(next->target);
      }
    }
    return written;
  }

  std::vector<Value> define(Register first, std::uint32_t count) {
    for (Register place = first; place < first + count; ++place) held_[place] = value_count_++;
    return values_from(first, count);
  }

  [[nodiscard]] std::vector<Value> values_from(Register first, std::uint32_t count) const {
    std::vector<Value> values(count);
    for (std::uint32_t i = 0; i < count; ++i) values[i] = held_.at(first + i);
    return values;
  }

  const Program& program_;
  const Routine& routine_;
  std::span<const Instruction> rest_;
  Value& value_count_;
  std::map<Register, Value> held_;
};

}  // namespace

Graph lift(const Program& program) {
  Graph graph = {program.characteristic, {}, program.constants, one_value + 1};
  for (const Routine& routine : program.routines)
    graph.routines.push_back(Lifter(program, routine, graph.value_count).run());
  remove_dead_code(graph);
  return graph;
}

}  // namespace pairbatch::program
