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
  SumOfProducts sum{.integer = static_cast<int>(node.operation.bits)};
  for (auto operand = node.operands.begin(); operand != node.operands.end(); ++operand) {
    const Multiple term = {*operand, node.operation.coefficient_of(sum.terms())};
    if (sum.products.size() < node.operation.count) {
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
  node.operation = {.opcode = products.empty() ? Opcode::sum : Opcode::product,
                    .count = static_cast<std::uint32_t>(products.size())};
  const int constant = balanced(integer, characteristic);
  node.operation.bits =
      static_cast<std::uint32_t>(constant < 0 ? constant + characteristic : constant);
  node.operands.clear();
  std::uint32_t term = 0;
  const auto append = [&](const Multiple& multiple) {
    node.operands.push_back(multiple.value);
    if (characteristic == 0 || characteristic > 3) {
      node.operation.coefficients.push_back(multiple.coefficient);
    } else {
      node.operation.signs |= (multiple.coefficient < 0 ? 1U : 0U) << term++;
    }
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
