// IFMA cannot subtract a product, and no multiplier scales one for free. So a coefficient moves
// onto a factor, where many products can share it.

#include <tuple>

#include "kernels/compiler/montgomery_lowering.hpp"

namespace pairbatch::gfp {
namespace {

namespace op = program::op;
using program::Block;
using program::Multiple;
using program::Node;
using program::SumOfProducts;
using program::Value;

bool has_products(const Node& node) {
  return node.is<op::Sum>() && node.as<op::Sum>()->products > 0;
}

class Scaling {
 public:
  explicit Scaling(program::Graph& graph) : graph_(graph), depth_(graph.value_count) {}

  void run(Block& routine) {
    survey(routine, 0);
    choose_factors(routine);
    define_multiples(routine);
  }

 private:
  void survey(const Block& block, int depth) {
    for (const Value value : block.parameters) depth_[value] = depth;
    for (const Node& node : block.nodes) {
      for (const Value value : node.defines) depth_[value] = depth;
      survey(node.body, depth + 1);
      if (!has_products(node)) continue;
      for (const auto& [first, second] : SumOfProducts::of(node).products) {
        ++demand_[first];
        ++demand_[{second, first.coefficient}];
      }
    }
  }

  // Best is a multiple that exists, then one that a loop need not repeat, then a popular one.
  void choose_factors(Block& block) {
    const auto merit = [&](const Multiple& multiple) {
      return std::tuple(multiples_[multiple.value].contains(multiple.coefficient),
                        -depth_[multiple.value], demand_[multiple]);
    };
    for (Node& node : block.nodes) {
      choose_factors(node.body);
      if (!has_products(node)) continue;
      SumOfProducts sum = SumOfProducts::of(node);
      for (auto& [first, second] : sum.products) {
        if (first.coefficient == 1) continue;
        if (merit({second, first.coefficient}) > merit(first)) std::swap(first.value, second);
        const auto [entry, is_new] =
            multiples_[first.value].try_emplace(first.coefficient, graph_.value_count);
        if (is_new) ++graph_.value_count;
        first = {entry->second};
      }
      sum.store_in(node, 0);
    }
  }

  // The multiple of a short sum is made from its terms, as the sum itself may then be dead.
  void define_multiples(Block& block) {
    const auto define = [&](Value value, const SumOfProducts& terms) {
      for (const auto& [coefficient, multiple] : multiples_[value]) {
        SumOfProducts scaled;
        scaled.add(terms, coefficient, 0);
        scaled.store_in(block.nodes.emplace_back(Node{{}, {}, {multiple}}), 0);
      }
    };
    std::vector<Node> nodes = std::exchange(block.nodes, {});
    for (const Value value : block.parameters) define(value, {.addends = {{value}}});
    for (Node& node : nodes) {
      define_multiples(node.body);
      block.nodes.push_back(node);
      const bool is_short_sum =
          node.is<op::Sum>() && !has_products(node) && node.operands.size() <= 2;
      for (const Value value : node.defines) {
        define(value, is_short_sum ? SumOfProducts::of(node) : SumOfProducts{.addends = {{value}}});
      }
    }
  }

  program::Graph& graph_;
  std::vector<int> depth_;  // of the loops around each value's definition
  std::map<Multiple, int> demand_;
  std::map<Value, std::map<int, Value>> multiples_;  // by coefficient
};

}  // namespace

void scale_factors(program::Graph& graph) {
  Scaling scaling(graph);
  for (Block& routine : graph.routines) scaling.run(routine);
}

}  // namespace pairbatch::gfp
