#include "kernels/compiler/ordering.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace pairbatch::program {
namespace {

bool can_wait(const Node& node) {
  const auto* sum = node.as<op::Sum>();
  return sum != nullptr ? sum->products == 0 : node.is<op::Constant, op::Read>();
}

class Ordering {
 public:
  explicit Ordering(const Block& block) : block_(block), placed_(block.nodes.size()) {
    for (const Value value : block.parameters) values_[value] = {.available = true};
    for (std::size_t i = 0; i < block.nodes.size(); ++i) {
      // Values from outside the block stay alive whatever the order, so they play no part.
      std::vector<Value>& used = inputs_.emplace_back(inputs(block.nodes[i]));
      std::erase_if(used, [&](Value value) { return !values_.contains(value); });
      for (const Value value : used) values_[value].waiting_users.push_back(i);
      for (const Value value : block.nodes[i].defines) values_[value] = {.definition = i};
    }
    for (const Value value : block.results) values_[value].is_result = true;
  }

  std::vector<std::size_t> run() && {
    for (const bool waiting : {false, true}) {
      for (std::size_t i = 0; i < block_.nodes.size(); ++i) {
        if (can_wait(block_.nodes[i]) == waiting) demand(i);
      }
    }
    return std::move(order_);
  }

 private:
  struct ValueState {
    std::size_t definition = 0;
    bool available = false;
    bool is_result = false;
    std::vector<std::size_t> waiting_users;
  };

  void demand(std::size_t node) {
    for (const Value value : inputs_[node]) {
      if (!values_[value].available) demand(values_[value].definition);
    }
    if (!placed_[node]) place(node);
  }

  void place(std::size_t node) {
    placed_[node] = true;
    order_.push_back(node);
    std::vector<Value> touched = block_.nodes[node].defines;
    for (const Value value : touched) values_[value].available = true;
    for (const Value value : inputs_[node]) {
      std::erase(values_[value].waiting_users, node);
      touched.push_back(value);
    }
    for (const Value value : touched) {
      const std::vector<std::size_t> users = values_[value].waiting_users;  // place() edits it
      for (const std::size_t user : users) {
        if (!placed_[user] && takes_no_more_registers(user)) place(user);
      }
    }
  }

  [[nodiscard]] bool takes_no_more_registers(std::size_t node) const {
    // These need room of their own while they run.
    if (block_.nodes[node].is<op::Loop, op::Call>()) return false;
    std::size_t freed = 0;
    for (const Value value : inputs_[node]) {
      const ValueState& state = values_.at(value);
      if (!state.available) return false;
      if (state.waiting_users.size() == 1 && !state.is_result) ++freed;
    }
    return freed >= block_.nodes[node].defines.size();
  }

  const Block& block_;
  std::vector<std::vector<Value>> inputs_;
  std::map<Value, ValueState> values_;
  std::vector<bool> placed_;
  std::vector<std::size_t> order_;
};

}  // namespace

void order_for_few_registers(Block& block) {
  std::vector<Node> ordered;
  for (const std::size_t index : Ordering(block).run()) {
    order_for_few_registers(ordered.emplace_back(std::move(block.nodes[index])).body);
  }
  block.nodes = std::move(ordered);
}

}  // namespace pairbatch::program
