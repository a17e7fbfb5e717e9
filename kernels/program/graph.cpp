#include "kernels/program/graph.hpp"

#include <set>

namespace pairbatch::program {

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
