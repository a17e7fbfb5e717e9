#include "kernels/compiler/dead_code.hpp"

#include <algorithm>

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
      if (node.is<op::Write>()) pending_.push_back(node.operands.front());
      for (std::size_t i = 0; i < node.defines.size(); ++i) {
        if (node.is<op::Loop>()) {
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
      if (!node.is<op::Loop>()) continue;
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
      return !node.is<op::Write>() && node.body.nodes.empty() &&
             std::ranges::none_of(node.defines, [&](Value value) -> bool { return live_[value]; });
    });
  }

  std::vector<std::vector<Value>> needs_;
  std::vector<bool> live_;
  std::vector<Value> pending_;
};

}  // namespace

void remove_dead_code(Graph& graph) { DeadCode::remove(graph); }

}  // namespace pairbatch::program
