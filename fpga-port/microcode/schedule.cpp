// A list scheduler. It picks the next product, does the work that its factors need, and fills the
// time until the multiplier is free with whatever else is ready.

#include <algorithm>
#include <optional>
#include <utility>

#include "fpga-port/microcode/block.hpp"

namespace pairbatch::fpga {
namespace {

using Kind = Task::Kind;

// Products are tried in the program's order, which keeps few values alive, but this far ahead.
constexpr std::size_t lookahead = 48;

class Scheduler {
 public:
  Scheduler(const Block& block, int steps)
      : block_(block), steps_(steps), states_(block.tasks.size()) {
    for (TaskNumber number = 0; number < std::ssize(block.tasks); ++number) {
      state(number).is_done = block[number].kind == Kind::given;
      if (block[number].kind == Kind::product) products_.push_back(number);
      if (block[number].kind > Kind::product) others_.push_back(number);
      for (const Microinstruction& each : block[number].code) {
        if (!each.reads_register()) continue;
        state(number).inputs.push_back(each.argument);
        state(each.argument).users.push_back(number);
      }
    }
  }

  Microcode run() && {
    while (!products_.empty() || running_) {
      if (const std::optional<Plan> plan = next_product()) {
        start(*plan);
      } else {
        fill_until(multiplier_free_at_);
        append({Op::nothing, wait_for_multiplier});
        take_product();
      }
    }
    while (const auto number = filler(std::nullopt)) perform(*number);
    return std::move(code_);
  }

 private:
  struct State {
    std::vector<TaskNumber> inputs;
    std::vector<TaskNumber> users;
    bool is_done = false;
    int done_at = -1;
  };

  // A product, and the tasks that must come first, in order.
  struct Plan {
    TaskNumber product;
    std::vector<TaskNumber> preparation = {};
    int cycles = 1;
  };

  State& state(TaskNumber number) { return states_[static_cast<std::size_t>(number)]; }

  [[nodiscard]] int cycles_of(TaskNumber number) const {
    int cycles = 1;  // to store it
    for (const Microinstruction& each : block_[number].code) cycles += each.cycles();
    return cycles;
  }

  // False if the task depends on a product that is not done.
  bool prepare_for(TaskNumber number, Plan& plan) {
    for (const TaskNumber input : state(number).inputs) {
      if (state(input).is_done || std::ranges::count(plan.preparation, input) > 0) continue;
      if (block_[input].kind == Kind::product || !prepare_for(input, plan)) return false;
      plan.preparation.push_back(input);
      plan.cycles += cycles_of(input);
    }
    return true;
  }

  // The first that can start on time, or else the soonest.
  std::optional<Plan> next_product() {
    std::optional<Plan> soonest;
    for (std::size_t i = 0; i < std::min(products_.size(), lookahead); ++i) {
      Plan plan{products_[i]};
      if (!prepare_for(plan.product, plan)) continue;
      if (now_ + plan.cycles <= multiplier_free_at_) return plan;
      if (!soonest || plan.cycles < soonest->cycles) soonest = std::move(plan);
    }
    return soonest;
  }

  // The last task of the preparation is a factor. It is done last, and left in the accumulator.
  void start(const Plan& plan) {
    std::erase_if(others_, [&](TaskNumber number) {
      return std::ranges::count(plan.preparation, number) > 0;
    });
    if (plan.preparation.empty()) fill_until(multiplier_free_at_ - 1);
    for (const TaskNumber number : plan.preparation) {
      if (number == plan.preparation.back()) fill_until(multiplier_free_at_ - cycles_of(number));
      perform(number);
    }
    TaskNumber first = state(plan.product).inputs[0];
    TaskNumber second = state(plan.product).inputs[1];
    if (second == accumulator_) std::swap(first, second);
    if (first != accumulator_) append({Op::load, first});
    accumulator_ = first;
    append({Op::multiply, second});
    multiplier_free_at_ = now_ - 1 + steps_;
    if (running_) take_product();
    running_ = plan.product;
    std::erase(products_, plan.product);
  }

  void take_product() {
    append({Op::take_product});
    finish(*std::exchange(running_, std::nullopt));
  }

  void fill_until(int deadline) {
    while (const auto number = filler(deadline - now_)) perform(*number);
  }

  // The first task that is ready and short enough, but rather one that uses the accumulator's
  // value. A mere factor waits for its product, as it then need not be stored.
  std::optional<TaskNumber> filler(std::optional<int> most_cycles) {
    const auto suits = [&](TaskNumber number) {
      const State& its = state(number);
      const bool is_factor = its.users.size() == 1 && block_[its.users[0]].kind == Kind::product;
      return !is_factor && std::ranges::all_of(its.inputs, [&](TaskNumber each) {
        return state(each).is_done;
      }) && cycles_of(number) <= most_cycles.value_or(cycles_of(number));
    };
    auto found = std::ranges::find_if(others_, [&](TaskNumber number) {
      return std::ranges::count(state(number).inputs, accumulator_) > 0 && suits(number);
    });
    if (found == others_.end()) found = std::ranges::find_if(others_, suits);
    if (found == others_.end()) return std::nullopt;
    const TaskNumber number = *found;
    others_.erase(found);
    return number;
  }

  void perform(TaskNumber number) {
    const Task& task = block_[number];
    const Microcode code = task.kind == Kind::sum ? in_best_order(task.code) : task.code;
    const bool is_loaded = code.front().op == Op::load && code.front().argument == accumulator_;
    std::for_each(code.begin() + (is_loaded ? 1 : 0), code.end(),
                  [&](const Microinstruction& each) { append(each); });
    accumulator_ = no_value;
    if (task.kind != Kind::effect) finish(number);
  }

  // What the accumulator holds comes first, and what was stored last comes last.
  Microcode in_best_order(Microcode terms) {
    std::ranges::stable_sort(terms, {}, [&](const Microinstruction& term) {
      return term.op == Op::add && term.argument == accumulator_ ? -2
                                                                 : state(term.argument).done_at;
    });
    terms.front().op = terms.front().op == Op::add ? Op::load : Op::load_negative;
    return terms;
  }

  void finish(TaskNumber number) {
    append({Op::store, number});
    accumulator_ = number;
    state(number).is_done = true;
    state(number).done_at = now_;
  }

  void append(const Microinstruction& instruction) {
    const bool waits = instruction.op == Op::multiply ||
                       (instruction.op == Op::nothing && instruction.argument != 0);
    if (waits) now_ = std::max(now_, multiplier_free_at_);
    now_ += instruction.cycles();
    code_.push_back(instruction);
  }

  static constexpr TaskNumber no_value = -1;

  const Block& block_;
  int steps_;
  std::vector<State> states_;
  std::vector<TaskNumber> products_;  // not yet started
  std::vector<TaskNumber> others_;
  std::optional<TaskNumber> running_;
  TaskNumber accumulator_ = no_value;
  int now_ = 0;
  int multiplier_free_at_ = 0;
  Microcode code_;
};

}  // namespace

Microcode schedule(const Block& block, int steps) { return Scheduler(block, steps).run(); }

}  // namespace pairbatch::fpga
