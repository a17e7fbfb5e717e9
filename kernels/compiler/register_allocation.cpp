#include "kernels/compiler/register_allocation.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace pairbatch::program {
namespace {

std::vector<Register> consecutive(Register first, std::size_t count) {
  std::vector<Register> registers(count);
  std::iota(registers.begin(), registers.end(), first);
  return registers;
}

// When each value of a block dies, and where its results must end up. A position is the index
// of a node; the results are used one past the last.
struct Lifetimes {
  std::map<Value, std::size_t> last_use;  // only of the block's own values, and only if used
  std::map<Value, Register> destination;
  std::map<Register, std::size_t> wanted_from;

  Lifetimes(const Block& block, const std::vector<Register>& destinations) {
    for (std::size_t i = 0; i < block.results.size(); ++i) {
      destination.emplace(block.results[i], destinations[i]);
    }
    for (std::size_t position = 0; position < block.nodes.size(); ++position) {
      const Node& node = block.nodes[position];
      for (const Value value : inputs(node)) last_use[value] = position;
      for (const Value value : node.defines) {
        if (destination.contains(value)) wanted_from[destination[value]] = position;
      }
    }
    for (const Value value : block.results) last_use[value] = block.nodes.size();
    for (const Value value : captures(block)) last_use.erase(value);
  }

  [[nodiscard]] bool dies_at(Value value, std::size_t position) const {
    const auto found = last_use.find(value);
    return found != last_use.end() && found->second == position;
  }
};

class Allocator {
 public:
  Allocator(const std::vector<Routine>& callees, Value value_count)
      : callees_(callees), location_(value_count) {}

  Routine run(const Block& block) && {
    routine_.arguments = static_cast<std::uint32_t>(block.parameters.size());
    routine_.results = static_cast<std::uint32_t>(block.results.size());
    routine_.registers = std::max(routine_.arguments, routine_.results);
    lower(block, consecutive(0, routine_.arguments), consecutive(0, routine_.results));
    return std::move(routine_);
  }

 private:
  void lower(const Block& block, const std::vector<Register>& parameters,
             const std::vector<Register>& destinations) {
    const Lifetimes lifetimes(block, destinations);
    bind(block.parameters, parameters, lifetimes);
    for (std::size_t position = 0; position < block.nodes.size(); ++position) {
      const Node& node = block.nodes[position];
      if (node.is<op::Loop>()) {
        lower_loop(node, lifetimes, position);
      } else if (node.is<op::Call>()) {
        lower_call(node, lifetimes, position);
      } else {
        position = lower_step(block.nodes, position, lifetimes);
      }
    }
    copy_all(locations(block.results), destinations);
    release(block.results, lifetimes, block.nodes.size());
  }

  // A node, with any that run at the same time. Those may not write to each other's operands. Gives
  // the position of the last.
  std::size_t lower_step(const std::vector<Node>& nodes, std::size_t first,
                         const Lifetimes& lifetimes) {
    std::size_t last = first;
    while (last + 1 < nodes.size() && nodes[last + 1].joins_previous) ++last;
    if (last == first) release(nodes[first].operands, lifetimes, first);
    for (std::size_t position = first; position <= last; ++position) {
      const Node& node = nodes[position];
      const Register target = node.defines.empty() ? 0 : choose(node.defines.front(), lifetimes);
      routine_.instructions.push_back({{node.operation}, target, locations(node.operands)});
      bind(node.defines, {target}, lifetimes);
    }
    for (std::size_t position = first; last > first && position <= last; ++position) {
      release(nodes[position].operands, lifetimes, position);
    }
    return last;
  }

  void lower_loop(const Node& node, const Lifetimes& lifetimes, std::size_t position) {
    const std::vector<Value> captured = captures(node.body);
    std::vector<Register> carried;
    for (const Value initial : node.operands) {
      const bool in_place = lifetimes.dies_at(initial, position) &&
                            !std::ranges::binary_search(captured, initial) &&
                            std::ranges::count(carried, location_[initial]) == 0;
      carried.push_back(in_place ? location_[initial] : lowest_free([](Register) { return true; }));
      busy_.insert(carried.back());
    }
    copy_all(locations(node.operands), carried);
    routine_.instructions.push_back({{node.operation}});
    lower(node.body, carried, carried);
    routine_.instructions.push_back({{op::EndLoop()}});
    release(inputs(node), lifetimes, position);
    bind(node.defines, carried, lifetimes);
  }

  void lower_call(const Node& node, const Lifetimes& lifetimes, std::size_t position) {
    release(node.operands, lifetimes, position);
    std::vector<Register> from = locations(node.operands);
    std::vector<Register> lowered;
    // The frame lies above all that is live, so the block's own values first close their gaps.
    while (!busy_.empty() && lifetimes.last_use.contains(occupant_[*busy_.rbegin()])) {
      const Register highest = *busy_.rbegin();
      const Register gap = lowest_free([](Register) { return true; });
      if (gap > highest) break;
      from.push_back(highest);
      lowered.push_back(gap);
      busy_.erase(highest);
      bind({occupant_[highest]}, {gap}, lifetimes);
    }
    const Register frame = busy_.empty() ? 0 : *busy_.rbegin() + 1;
    std::vector<Register> to = consecutive(frame, node.operands.size());
    to.insert(to.end(), lowered.begin(), lowered.end());
    copy_all(from, to);
    routine_.instructions.push_back({{node.operation}, frame});
    routine_.registers =
        std::max(routine_.registers, frame + callees_[node.as<op::Call>()->routine].registers);
    bind(node.defines, consecutive(frame, node.defines.size()), lifetimes);
  }

  Register choose(Value value, const Lifetimes& lifetimes) {
    const auto destination = lifetimes.destination.find(value);
    if (destination != lifetimes.destination.end() && !busy_.contains(destination->second)) {
      return destination->second;
    }
    return lowest_free([&](Register candidate) {
      const auto wanted = lifetimes.wanted_from.find(candidate);
      return wanted == lifetimes.wanted_from.end() ||
             wanted->second >= lifetimes.last_use.at(value);
    });
  }

  template <class Predicate>
  Register lowest_free(const Predicate& suits) {
    Register candidate = 0;
    while (busy_.contains(candidate) || !suits(candidate)) ++candidate;
    routine_.registers = std::max(routine_.registers, candidate + 1);
    return candidate;
  }

  void bind(const std::vector<Value>& values, const std::vector<Register>& registers,
            const Lifetimes& lifetimes) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      location_[values[i]] = registers[i];
      occupant_[registers[i]] = values[i];
      if (lifetimes.last_use.contains(values[i])) {
        busy_.insert(registers[i]);
      } else {
        busy_.erase(registers[i]);
      }
    }
  }

  void release(const std::vector<Value>& values, const Lifetimes& lifetimes, std::size_t position) {
    for (const Value value : values) {
      if (lifetimes.dies_at(value, position)) busy_.erase(location_[value]);
    }
  }

  // Copies as if all at once: no register is overwritten while a copy still needs it.
  void copy_all(std::vector<Register> from, const std::vector<Register>& to) {
    const auto is_needed = [&](Register candidate) {
      for (std::size_t i = 0; i < from.size(); ++i) {
        if (from[i] == candidate && from[i] != to[i]) return true;
      }
      return false;
    };
    while (from != to) {
      std::size_t i = 0;
      while (i < to.size() && (from[i] == to[i] || is_needed(to[i]))) ++i;
      if (i < to.size()) {
        copy(std::exchange(from[i], to[i]), to[i]);
        continue;
      }
      // Only cycles are left. Open one through a spare register.
      const Register blocked = *std::ranges::mismatch(from, to).in1;
      const Register spare =
          lowest_free([&](Register candidate) { return std::ranges::count(to, candidate) == 0; });
      copy(blocked, spare);
      std::ranges::replace(from, blocked, spare);
    }
  }

  void copy(Register from, Register to) {
    routine_.instructions.push_back({{op::Sum()}, to, {from}});
  }

  [[nodiscard]] std::vector<Register> locations(std::vector<Value> values) const {
    for (Value& value : values) value = location_[value];
    return values;
  }

  const std::vector<Routine>& callees_;
  std::vector<Register> location_;
  std::set<Register> busy_;
  std::map<Register, Value> occupant_;  // the last value that each register was given
  Routine routine_;
};

}  // namespace

std::vector<Routine> allocate_registers(const Graph& graph) {
  std::vector<Routine> routines;
  routines.reserve(graph.routines.size());
  for (const Block& block : graph.routines) {
    routines.push_back(Allocator(routines, graph.value_count).run(block));
  }
  return routines;
}

}  // namespace pairbatch::program
