#include "kernels/compiler/specialiser.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "kernels/compiler/dead_code.hpp"
#include "kernels/compiler/fq.hpp"

namespace pairbatch::program {
namespace {

// What a value depends on, as a set of bits.
enum Source : unsigned { nothing = 0, fixed = 1, varying = 2, both = 3 };

// Copies the main routine. A loop or a call that takes values of both kinds is written out in full,
// so that each of its steps is of one kind.
class Flattening {
 public:
  Flattening(Graph& graph, std::uint32_t first, std::uint32_t last)
      : graph_(graph), first_(first), last_(last) {}

  std::set<Value> run() && {
    expand(graph_.routines.back(), {});
    graph_.routines.back().nodes = std::move(nodes_);
    return std::move(frontier_);
  }

 private:
  std::vector<Value> expand(const Block& block, const std::vector<Value>& arguments) {
    bind(block.parameters, arguments);
    for (const Node& node : block.nodes) {
      const unsigned source = source_of(node);
      if (source == both && node.is<op::Call>()) {
        bind(node.defines,
             expand(graph_.routines[node.as<op::Call>()->routine], renamed(node.operands)));
      } else if (source == both && node.is<op::Loop>()) {
        std::vector<Value> state = renamed(node.operands);
        for (std::uint32_t i = 0; i < node.as<op::Loop>()->turns; ++i)
          state = expand(node.body, state);
        bind(node.defines, state);
      } else {
        append(node, source);
      }
    }
    return renamed(block.results);
  }

  void append(const Node& node, unsigned source) {
    const bool varies = (source & varying) != 0 || node.is<op::Write>();
    for (const Value input : renamed(inputs(node))) {
      if (varies && sources_.at(input) == fixed) frontier_.insert(input);
    }
    for (const Value value : nodes_.emplace_back(copy_of(node)).defines) {
      sources_[value] = varies ? varying : source;
    }
  }

  [[nodiscard]] unsigned source_of(const Node& node) const {
    if (const auto* read = node.as<op::Read>()) {
      return read->offset >= first_ && read->offset < last_ ? fixed : varying;
    }
    if (node.is<op::HasTerm, op::RecordBit>()) {
      throw std::logic_error("a formula that uses a loop's counter cannot be specialised");
    }
    unsigned source = nothing;
    for (const Value input : renamed(inputs(node))) source |= sources_.at(input);
    return source;
  }

  Node copy_of(const Node& node) {
    Node copy = {{node.operation}, renamed(node.operands)};
    copy.body.parameters = fresh(node.body.parameters);
    for (const Node& inner : node.body.nodes) copy.body.nodes.push_back(copy_of(inner));
    copy.body.results = renamed(node.body.results);
    copy.defines = fresh(node.defines);
    return copy;
  }

  std::vector<Value> fresh(std::vector<Value> values) {
    for (Value& value : values) value = names_[value] = graph_.value_count++;
    return values;
  }

  void bind(const std::vector<Value>& values, const std::vector<Value>& names) {
    for (std::size_t i = 0; i < values.size(); ++i) names_[values[i]] = names[i];
  }

  [[nodiscard]] std::vector<Value> renamed(std::vector<Value> values) const {
    for (Value& value : values) value = names_.at(value);
    return values;
  }

  Graph& graph_;
  std::uint32_t first_;
  std::uint32_t last_;
  std::map<Value, Value> names_;  // the latest copy of each of the formula's values
  std::map<Value, unsigned> sources_;
  std::vector<Node> nodes_;
  std::set<Value> frontier_;
};

}  // namespace

Specialiser::Specialiser(const Field& field, std::uint32_t record_bytes, std::uint32_t first,
                         std::uint32_t last, const std::function<void()>& formula)
    : field_(field), record_bytes_(record_bytes), graph_(Tracer::trace(field, formula)) {
  remove_dead_code(graph_);
  frontier_ = Flattening(graph_, first, last).run();
}

Program Specialiser::precomputation() const {
  Graph graph = graph_;
  std::vector<Node> nodes = std::exchange(graph.routines.back().nodes, {});
  std::vector<Node>& kept = graph.routines.back().nodes;
  std::uint32_t offset = 0;
  for (Node& node : nodes) {
    if (node.is<op::Write>()) continue;
    const std::vector<Value> defined = kept.emplace_back(std::move(node)).defines;
    for (const Value value : defined) {
      if (!frontier_.contains(value)) continue;
      kept.push_back({{op::Write{op::Write::integer, offset, field_.bytes()}}, {value}});
      offset += field_.bytes();
    }
  }
  return as_secret(compile(std::move(graph), field_, record_bytes_, offset));
}

// Values were numbered as their nodes were copied, so the frontier is in the order of the writes.
Program Specialiser::residue(std::span<const std::uint8_t> precomputed,
                             std::uint32_t result_bytes) const {
  Graph graph = graph_;
  graph.constants = {graph.constants, Secrecy::secret};
  const std::uint32_t width = field_.bytes();
  const std::uint32_t words = (width + 3) / 4;
  std::vector<Node> nodes;
  for (const Value value : frontier_) {
    const auto start = static_cast<std::uint32_t>(graph.constants.size());
    graph.constants.resize(start + words);
    for (std::uint32_t i = 0; i < width; ++i) {
      graph.constants[start + i / 4] |= std::uint32_t{precomputed[width - 1 - i]} << i % 4 * 8;
    }
    precomputed = precomputed.subspan(width);
    nodes.push_back({{op::Constant{start, words}}, {}, {value}});
  }
  for (Node& node : graph.routines.back().nodes) {
    const auto is_constant = [&](Value value) { return frontier_.contains(value); };
    if (std::ranges::none_of(node.defines, is_constant)) nodes.push_back(std::move(node));
  }
  graph.routines.back().nodes = std::move(nodes);
  return compile(std::move(graph), field_, record_bytes_, result_bytes);
}

}  // namespace pairbatch::program
