#include "kernels/compiler/packing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "kernels/compiler/lifting.hpp"
#include "kernels/compiler/register_allocation.hpp"

namespace pairbatch::program {
namespace {

// Threads of a warp that take different paths take turns, so only work of one kind shares a step.
enum class Work : std::uint8_t { light, product, power, control };

Work work_of(const Operating& item) {
  if (const auto* sum = item.as<op::Sum>()) return sum->products > 0 ? Work::product : Work::light;
  if (item.is<op::Frobenius>()) return Work::power;
  return item.is<op::Loop, op::EndLoop, op::Call>() ? Work::control : Work::light;
}

template <class Item>
double time_of(const Item& item) {
  const double decoding = 3 + static_cast<double>(item.operands.size());
  if (const auto* power = item.template as<op::Frobenius>())
    return decoding + 3 * std::abs(power->times);
  const auto* sum = item.template as<op::Sum>();
  return sum == nullptr || sum->products == 0 ? decoding + 3 : decoding + 12 + 8 * sum->products;
}

// A list schedule of one block. It looks only a little past the first costly node that waits, so
// the order stays near the one that keeps few values alive.
class StepScheduler {
 public:
  StepScheduler(const Block& block, std::uint32_t width)
      : nodes_(block.nodes),
        width_(width),
        needs_(nodes_.size()),
        heights_(nodes_.size()),
        is_placed_(nodes_.size()) {
    std::map<Value, std::size_t> definitions;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      for (const Value value : inputs(nodes_[i])) {
        if (definitions.contains(value)) needs_[i].push_back(definitions[value]);
      }
      for (const Value value : nodes_[i].defines) definitions[value] = i;
    }
    for (std::size_t i = nodes_.size(); i-- > 0;) {
      heights_[i] += time_of(nodes_[i]);
      for (const std::size_t needed : needs_[i])
        heights_[needed] = std::max(heights_[needed], heights_[i]);
    }
  }

  std::vector<std::vector<std::size_t>> run() && {
    for (std::size_t first = 0; first < nodes_.size();) {
      std::set<std::size_t> light;
      for (; first < nodes_.size() && (is_placed_[first] || is_light(first)); ++first) {
        if (!is_placed_[first]) light.insert(first);
      }
      const std::vector<std::size_t> step =
          first < nodes_.size() ? costly_step(first) : std::vector<std::size_t>();
      for (const std::size_t node : step) gather_light_needs(node, light);
      place_in_rounds(light);
      if (!step.empty()) place(step);
    }
    return std::move(steps_);
  }

 private:
  static constexpr std::size_t steps_of_lookahead = 4;

  [[nodiscard]] bool is_light(std::size_t node) const {
    return work_of(nodes_[node]) == Work::light;
  }

  // False if it needs a costly node that has not been placed.
  bool gather_light_needs(std::size_t node, std::set<std::size_t>& light) const {
    return std::ranges::all_of(needs_[node], [&](std::size_t needed) {
      return is_placed_[needed] || (is_light(needed) && (!light.insert(needed).second ||
                                                         gather_light_needs(needed, light)));
    });
  }

  // The ready node on the longest path leads, and those that take no longer go with it first.
  [[nodiscard]] std::vector<std::size_t> costly_step(std::size_t first) const {
    const Work work = work_of(nodes_[first]);
    if (work == Work::control) return {first};
    std::vector<std::size_t> ready;
    for (std::size_t i = first, seen = 0; i < nodes_.size() && seen < steps_of_lookahead * width_;
         ++i) {
      if (is_placed_[i] || work_of(nodes_[i]) != work) continue;
      ++seen;
      if (std::set<std::size_t> light; gather_light_needs(i, light)) ready.push_back(i);
    }
    std::ranges::stable_sort(ready, std::greater(),
                             [&](std::size_t node) { return heights_[node]; });
    const double leader = time_of(nodes_[ready.front()]);
    std::ranges::stable_sort(ready, {}, [&](std::size_t node) {
      return static_cast<int>(std::abs(time_of(nodes_[node]) - leader) / 8);
    });
    ready.resize(std::min<std::size_t>(ready.size(), width_));
    return ready;
  }

  void place_in_rounds(std::set<std::size_t>& light) {
    while (!light.empty()) {
      std::vector<std::size_t> step;
      for (auto next = light.begin(); next != light.end() && step.size() < width_;) {
        const bool is_ready = std::ranges::all_of(
            needs_[*next], [&](std::size_t needed) -> bool { return is_placed_[needed]; });
        if (is_ready) step.push_back(*next);
        next = is_ready ? light.erase(next) : std::next(next);
      }
      place(step);
    }
  }

  void place(const std::vector<std::size_t>& step) {
    for (const std::size_t node : step) is_placed_[node] = true;
    steps_.push_back(step);
  }

  const std::vector<Node>& nodes_;
  std::uint32_t width_;
  std::vector<std::vector<std::size_t>> needs_;
  std::vector<double> heights_;  // the time from a node's start to the block's end, at least
  std::vector<bool> is_placed_;
  std::vector<std::vector<std::size_t>> steps_;
};

void order_in_steps(Block& block, std::uint32_t width) {
  std::vector<Node> ordered;
  for (const std::vector<std::size_t>& step : StepScheduler(block, width).run()) {
    for (const std::size_t index : step) {
      Node& node = ordered.emplace_back(std::move(block.nodes[index]));
      node.joins_previous = index != step.front();
      order_in_steps(node.body, width);
    }
  }
  block.nodes = std::move(ordered);
}

bool overwrites(const Instruction& writer, const Instruction& other) {
  if (writer.is<op::Write>()) return false;
  return std::ranges::count(other.operands, writer.target) > 0 ||
         (!other.is<op::Write>() && other.target == writer.target);
}

}  // namespace

Program pack(const Program& program, std::uint32_t width, Sharers sharers) {
  Graph graph = lift(program);
  for (Block& routine : graph.routines) order_in_steps(routine, width);
  std::vector<Routine> routines = allocate_registers(graph);
  for (Routine& routine : routines) routine.registers += sharers == Sharers::lanes ? 1 : 0;
  return {program.characteristic,
          program.record_bytes,
          program.result_bytes,
          std::move(routines),
          program.constants,
          /*fits_in_registers=*/false,
          width,
          sharers};
}

bool is_power(const Routine& routine) {
  return routine.arguments == 1 && routine.results == 1 &&
         std::ranges::all_of(routine.instructions, [](const Instruction& each) {
           const auto* sum = each.as<op::Sum>();
           return each.is_copy() ||
                  (sum != nullptr && sum->products == 1 && each.operands.size() == 2);
         });
}

std::size_t step_size(std::span<const Instruction> instructions, std::uint32_t width) {
  const Work work = work_of(instructions.front());
  std::size_t size = 1;
  for (; work != Work::control && size < std::min<std::size_t>(width, instructions.size());
       ++size) {
    const Instruction& next = instructions[size];
    const auto clashes = [&](const Instruction& each) {
      return overwrites(each, next) || overwrites(next, each);
    };
    if (work_of(next) != work || std::ranges::any_of(instructions.first(size), clashes)) break;
  }
  return size;
}

double latency_of(const Program& program, double share_in_powers) {
  std::vector<double> of_routines;
  for (const Routine& routine : program.routines) {
    double total = 0;
    std::vector<double> repeats = {1};
    for (std::span<const Instruction> rest = routine.instructions; !rest.empty();) {
      const std::span step = rest.first(step_size(rest, program.width));
      rest = rest.subspan(step.size());
      step.front().match(
          [&](const op::Loop& loop) { repeats.push_back(repeats.back() * loop.turns); },
          [&](const op::EndLoop&) { repeats.pop_back(); },
          [&](const op::Call& call) { total += repeats.back() * of_routines[call.routine]; },
          [&](const auto&) {
            total +=
                repeats.back() * time_of(*std::ranges::max_element(step, {}, time_of<Instruction>));
          });
    }
    of_routines.push_back(is_power(routine) ? share_in_powers * total : total);
  }
  return of_routines.back();
}

}  // namespace pairbatch::program
