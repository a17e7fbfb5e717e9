// Gives each value of a scheduled block a register: its output's, if that is free in time.

#include <algorithm>
#include <set>
#include <stdexcept>

#include "fpga-port/microcode/block.hpp"

namespace pairbatch::fpga {
namespace {

class Allocation {
 public:
  Allocation(const Block& block, const Microcode& scheduled, int first_spare)
      : scheduled_(scheduled), first_spare_(first_spare), outputs_(block.outputs) {
    for (std::size_t i = 0; i < scheduled.size(); ++i) {
      if (scheduled[i].reads_register()) last_read_[scheduled[i].argument] = i;
    }
    for (const auto& [home, value] : outputs_) last_read_[value] = scheduled.size();
    for (const auto& [value, position] : last_read_) {
      if (block[value].kind == Task::Kind::given) place(value, block[value].home);
    }
  }

  Microcode run() && {
    for (std::size_t i = 0; i < scheduled_.size(); ++i) {
      Microinstruction instruction = scheduled_[i];
      const TaskNumber value = instruction.argument;
      if (instruction.op == Op::store) {
        if (!last_read_.contains(value)) continue;
        instruction.argument = place(value, choose(value));
      } else if (instruction.reads_register()) {
        instruction.argument = location_.at(value);
        if (last_read_.at(value) == i) busy_.erase(instruction.argument);
      }
      code_.push_back(instruction);
    }
    copy_outputs();
    return std::move(code_);
  }

 private:
  int place(TaskNumber value, int location) {
    busy_.insert(location);
    return location_[value] = location;
  }

  [[nodiscard]] int choose(TaskNumber value) const {
    for (const auto& [home, output] : outputs_) {
      if (output == value && !busy_.contains(home)) return home;
    }
    return spare();
  }

  [[nodiscard]] int spare() const {
    for (int candidate = first_spare_; candidate < register_count; ++candidate) {
      if (!busy_.contains(candidate)) return candidate;
    }
    throw std::length_error("the program needs more registers than the coprocessor has");
  }

  // As if all at once: a register that a later copy needs is first moved aside.
  void copy_outputs() {
    const auto is_in_place = [&](const auto& output) {
      return location_.at(output.second) == output.first;
    };
    std::erase_if(outputs_, is_in_place);
    while (!outputs_.empty()) {
      const auto is_unread = [&](const auto& output) {
        return std::ranges::none_of(outputs_, [&](const auto& other) {
          return location_.at(other.second) == output.first;
        });
      };
      const auto next = std::ranges::find_if(outputs_, is_unread);
      const TaskNumber value = (next == outputs_.end() ? outputs_.begin() : next)->second;
      code_.push_back({Op::load, location_.at(value)});
      code_.push_back({Op::store, next == outputs_.end() ? place(value, spare()) : next->first});
      if (next != outputs_.end()) outputs_.erase(next);
    }
  }

  const Microcode& scheduled_;
  int first_spare_;
  std::map<int, TaskNumber> outputs_;
  std::map<TaskNumber, std::size_t> last_read_;
  std::map<TaskNumber, int> location_;
  std::set<int> busy_;
  Microcode code_;
};

}  // namespace

Microcode allocate_registers(const Block& block, const Microcode& scheduled, int first_spare) {
  return Allocation(block, scheduled, first_spare).run();
}

}  // namespace pairbatch::fpga
