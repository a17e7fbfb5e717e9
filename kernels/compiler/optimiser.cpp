#include "kernels/compiler/optimiser.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace pairbatch::program {
namespace {

class DeadCode {
 public:
  static void remove(Graph& graph) {
    DeadCode pass(graph.value_count);
    for (const Block& routine : graph.routines) {
      pass.survey(routine);
      pass.pending_.insert(pass.pending_.end(), routine.results.begin(), routine.results.end());
    }
    pass.mark();
    for (Block& routine : graph.routines) pass.sweep(routine);
  }

 private:
  explicit DeadCode(Value value_count) : needs_(value_count), live_(value_count) {}

  void survey(const Block& block) {
    for (const Node& node : block.nodes) {
      if (node.operation.writes()) pending_.push_back(node.operands.front());
      for (std::size_t i = 0; i < node.defines.size(); ++i) {
        if (node.is(Opcode::loop)) {
          needs_[node.defines[i]] = {node.body.parameters[i]};
          needs_[node.body.parameters[i]] = {node.operands[i], node.body.results[i]};
        } else {
          needs_[node.defines[i]] = node.operands;
        }
      }
      survey(node.body);
    }
  }

  void mark() {
    while (!pending_.empty()) {
      const Value value = pending_.back();
      pending_.pop_back();
      if (live_[value]) continue;
      live_[value] = true;
      pending_.insert(pending_.end(), needs_[value].begin(), needs_[value].end());
    }
  }

  void sweep(Block& block) {
    for (Node& node : block.nodes) {
      if (!node.is(Opcode::loop)) continue;
      Block& body = node.body;
      for (auto i = std::ssize(node.defines) - 1; i >= 0; --i) {
        if (live_[*(body.parameters.begin() + i)]) continue;
        for (auto* list : {&node.operands, &node.defines, &body.parameters, &body.results}) {
          list->erase(list->begin() + i);
        }
      }
      sweep(body);
    }
    std::erase_if(block.nodes, [&](const Node& node) {
      return !node.operation.writes() && node.body.nodes.empty() &&
             std::ranges::none_of(node.defines, [&](Value value) -> bool { return live_[value]; });
    });
  }

  std::vector<std::vector<Value>> needs_;
  std::vector<bool> live_;
  std::vector<Value> pending_;
};

void count_uses(const Block& block, std::vector<int>& uses) {
  for (const Value value : block.results) ++uses[value];
  for (const Node& node : block.nodes) {
    for (const Value value : node.operands) ++uses[value];
    count_uses(node.body, uses);
  }
}

// The nodes of one block whose value is used exactly once.
using Fusable = std::map<Value, const Node*>;

bool is_sum_of_products(const Node& node) {
  return node.is(Opcode::sum) || node.is(Opcode::product);
}

void fuse_terms(Node& node, const Fusable& fusable, int characteristic) {
  const SumOfProducts given = SumOfProducts::of(node);
  SumOfProducts fused{.integer = given.integer};
  for (const auto& [value, sign] : given.addends) {
    const auto found = fusable.find(value);
    const bool opens = found != fusable.end() && is_sum_of_products(*found->second);
    fused.add(opens ? SumOfProducts::of(*found->second) : SumOfProducts{.addends = {{value}}}, sign,
              characteristic);
  }
  // The columns of a 512-bit prime hold little more than 16 products.
  const std::size_t most_terms = characteristic == 0 ? 16 : Operation::most_terms;
  if (fused.terms() <= most_terms) fused.store_in(node, characteristic);
}

void fuse_powers(Node& node, const Fusable& fusable) {
  const auto found = fusable.find(node.operands.front());
  if (found == fusable.end() || !found->second->is(node.operation.opcode)) return;
  node.operation.count += found->second->operation.count;
  node.operands = found->second->operands;
}

void fuse(Block& block, const std::vector<int>& uses, int characteristic) {
  Fusable fusable;
  for (Node& node : block.nodes) {
    if (node.is(Opcode::sum)) fuse_terms(node, fusable, characteristic);
    if (node.is(Opcode::frobenius) || node.is(Opcode::root)) fuse_powers(node, fusable);
    fuse(node.body, uses, characteristic);
    if (node.defines.size() == 1 && uses[node.defines.front()] == 1) {
      fusable.emplace(node.defines.front(), &node);
    }
  }
}

}  // namespace

void remove_dead_code(Graph& graph) { DeadCode::remove(graph); }

void optimise(Graph& graph) {
  DeadCode::remove(graph);
  std::vector<int> uses(graph.value_count);
  for (const Block& routine : graph.routines) count_uses(routine, uses);
  for (Block& routine : graph.routines) fuse(routine, uses, graph.characteristic);
  DeadCode::remove(graph);
}

}  // namespace pairbatch::program
