#include "kernels/compiler/graph.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace pairbatch::program {

int balanced(int integer, int characteristic) {
  if (characteristic == 0) {
    if (std::abs(integer) < 1 << 15) return integer;
    throw std::logic_error("a formula has a coefficient that should be a constant");
  }
  const int residue = (integer % characteristic + characteristic) % characteristic;
  return residue > characteristic / 2 ? residue - characteristic : residue;
}

SumOfProducts SumOfProducts::of(const Node& node) {
  const auto& given = std::get<op::Sum>(node.operation);
  SumOfProducts sum{.integer = given.integer};
  for (auto operand = node.operands.begin(); operand != node.operands.end(); ++operand) {
    const Multiple term = {*operand, given.coefficient_of(sum.terms())};
    if (sum.products.size() < given.products) {
      sum.products.push_back({term, *++operand});
    } else {
      sum.addends.push_back(term);
    }
  }
  return sum;
}

void SumOfProducts::add(const SumOfProducts& other, int factor, int characteristic) {
  for (const auto& [first, second] : other.products) {
    products.push_back(
        {{first.value, balanced(first.coefficient * factor, characteristic)}, second});
  }
  for (const Multiple& addend : other.addends) {
    auto same = std::ranges::find(addends, addend.value, &Multiple::value);
    if (same == addends.end()) same = addends.insert(same, {addend.value, 0});
    same->coefficient = balanced(same->coefficient + addend.coefficient * factor, characteristic);
    if (same->coefficient == 0) addends.erase(same);
  }
  integer += other.integer * factor;
}

void SumOfProducts::store_in(Node& node, int characteristic) const {
  const int constant = balanced(integer, characteristic);
  auto& sum = node.operation.emplace<op::Sum>(
      op::Sum{.products = static_cast<std::uint32_t>(products.size()),
              .integer = constant < 0 ? constant + characteristic : constant});
  node.operands.clear();
  const auto append = [&](const Multiple& multiple) {
    node.operands.push_back(multiple.value);
    sum.coefficients.push_back(multiple.coefficient);
  };
  for (const auto& [first, second] : products) {
    append(first);
    node.operands.push_back(second);
  }
  std::ranges::for_each(addends, append);
}

std::vector<Value> captures(const Block& block) {
  std::set<Value> used(block.results.begin(), block.results.end());
  for (auto node = block.nodes.rbegin(); node != block.nodes.rend(); ++node) {
    for (const Value value : node->defines) used.erase(value);
    for (const Value value : inputs(*node)) used.insert(value);
  }
  for (const Value value : block.parameters) used.erase(value);
  return {used.begin(), used.end()};
}

std::vector<Value> inputs(const Node& node) {
  std::set<Value> used(node.operands.begin(), node.operands.end());
  for (const Value value : captures(node.body)) used.insert(value);
  return {used.begin(), used.end()};
}

}  // namespace pairbatch::program
