#include "kernels/compiler/montgomery_lowering.hpp"

#include "kernels/compiler/dead_code.hpp"
#include "kernels/compiler/montgomery_layout.hpp"
#include "kernels/compiler/wiped_integer.hpp"

namespace pairbatch::gfp {
namespace {

namespace op = program::op;
using program::Block;
using program::Graph;
using program::Node;
using program::Value;

// Appends integer * R^power to the graph's constants, and returns the operation that reads it.
op::Constant place(Graph& graph, const Field& field, const mpz_class& integer, int power) {
  const auto start = static_cast<std::uint32_t>(graph.constants.size());
  append_constant(graph.constants, field, integer, power);
  return {start, static_cast<std::uint32_t>(graph.constants.size()) - start};
}

class Conversion {
 public:
  Conversion(Graph& graph, const Field& field, const Storage<std::uint32_t>& plain_constants)
      : graph_(graph), field_(field), plain_constants_(plain_constants), constants_(graph, field) {}

  void run(Block& routine) && {
    convert(routine);
    std::move(constants_).prepend_to(routine);
  }

 private:
  // A Montgomery product divides by R, so R^2 takes an integer into the form and 1 takes it out.
  void convert(Block& block) {
    for (Node& node : std::exchange(block.nodes, {})) {
      const op::Sum product = {.products = 1};
      const auto* read = node.as<op::Read>();
      const auto* write = node.as<op::Write>();
      if (node.is<op::IsZero, op::IsOdd>() || (write != nullptr && write->as != op::Write::limbs)) {
        const Value element = std::exchange(node.operands.front(), graph_.value_count++);
        block.nodes.push_back({{product}, {element, constants_.of(1, 0)}, node.operands});
      } else if (read != nullptr && read->as == op::Read::integer) {
        const Value integer = graph_.value_count++;
        block.nodes.push_back({{*read}, {}, {integer}});
        node = {{product}, {integer, constants_.of(1, 2)}, node.defines};
      } else if (node.is<op::Sum>()) {
        auto sum = program::SumOfProducts::of(node);
        if (sum.integer != 0) sum.addends.push_back({constants_.of(std::exchange(sum.integer, 0))});
        sum.store_in(node, 0);
      } else if (auto* constant = node.as<op::Constant>()) {
        convert_constant(*constant);
      }
      convert(node.body);
      block.nodes.push_back(std::move(node));
    }
  }

  void convert_constant(op::Constant& operation) {
    WipedInteger integer(field_.bits());
    mpz_import(integer.get_mpz_t(), operation.words, -1, sizeof(std::uint32_t), 0, 0,
               &plain_constants_.at(operation.offset));
    operation = place(graph_, field_, integer, 1);
  }

  Graph& graph_;
  const Field& field_;
  const Storage<std::uint32_t>& plain_constants_;
  NewConstants constants_;
};

}  // namespace

void lower(Graph& graph, const Field& field) {
  scale_factors(graph);
  program::remove_dead_code(graph);
  enter_montgomery_form(graph, field);
  prove_bounds(graph, field);
}

void enter_montgomery_form(Graph& graph, const Field& field) {
  const Storage<std::uint32_t> plain_constants = graph.constants;
  graph.constants.clear();
  for (Block& routine : graph.routines) Conversion(graph, field, plain_constants).run(routine);
}

Value NewConstants::of(int integer, int power) {
  const auto [entry, is_new] = values_.try_emplace({integer, power}, graph_.value_count);
  if (is_new) {
    nodes_.push_back({{place(graph_, field_, integer, power)}, {}, {graph_.value_count++}});
  }
  return entry->second;
}

void NewConstants::prepend_to(Block& routine) && {
  routine.nodes.insert(routine.nodes.begin(), nodes_.begin(), nodes_.end());
}

}  // namespace pairbatch::gfp
