#include "fpga-port/microcode/assembler.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "fpga-port/microcode/block_builder.hpp"
#include "kernels/codegen/bytecode.hpp"

namespace pairbatch::fpga {
namespace {

namespace op = program::op;
using program::Instruction;
using program::Register;
using Instructions = std::vector<Instruction>;
using Registers = std::set<Register>;

Instruction at_counter(Instruction instruction, std::uint32_t counter) {
  std::get<op::HasTerm>(instruction.operation).place += counter;
  return instruction;
}

// Reads up to the end of the enclosing loop. The flags say which instructions need its counter.
std::vector<std::pair<Instruction, bool>> unrolled(Instructions::const_iterator& next,
                                                   Instructions::const_iterator end) {
  std::vector<std::pair<Instruction, bool>> flat;
  for (; next != end && !next->is<op::EndLoop>(); ++next) {
    flat.emplace_back(*next, next->is<op::HasTerm>());
    if (!next->is<op::Loop>()) continue;
    const std::uint32_t count = next->as<op::Loop>()->turns;
    const auto body = unrolled(++next, end);
    if (std::ranges::none_of(body, [](const auto& each) { return each.second; })) {
      flat.insert(flat.end(), body.begin(), body.end());
      flat.emplace_back(*next, false);
      continue;
    }
    flat.pop_back();
    for (std::uint32_t counter = count; counter-- > 0;) {
      for (const auto& [each, is_counted] : body) {
        flat.emplace_back(is_counted ? at_counter(each, counter) : each, false);
      }
    }
  }
  return flat;
}

Instructions without_counters(const Instructions& given) {
  Instructions flat;
  auto first = given.begin();
  for (auto& [instruction, is_counted] : unrolled(first, given.end())) flat.push_back(instruction);
  return flat;
}

// For each loop, end of a loop and call, the registers whose values are needed after it.
std::map<std::size_t, Registers> find_live(const program::Program& program,
                                           const Instructions& instructions, Register results) {
  std::map<std::size_t, Registers> live_after;
  for (bool grew = true; std::exchange(grew, false);) {
    Registers live;
    for (Register i = 0; i < results; ++i) live.insert(i);
    std::vector<std::size_t> loop_ends;
    for (std::size_t position = instructions.size(); position-- > 0;) {
      const Instruction& instruction = instructions[position];
      const Register target = instruction.target;
      if (instruction.is<op::EndLoop>()) {
        loop_ends.push_back(position);
        live_after[position].insert(live.begin(), live.end());
        live = live_after[position];
      } else if (instruction.is<op::Loop>()) {
        Registers& at_end = live_after[loop_ends.back()];
        grew = grew || !std::ranges::includes(at_end, live);
        at_end.insert(live.begin(), live.end());
        loop_ends.pop_back();
        live_after[position] = live;
      } else if (const auto* call = instruction.as<op::Call>()) {
        live.erase(live.lower_bound(target), live.end());
        live_after[position] = live;
        for (Register i = 0; i < program.routines[call->routine].arguments; ++i) {
          live.insert(target + i);
        }
      } else {
        if (!instruction.is<op::Write>()) live.erase(target);
        live.insert(instruction.operands.begin(), instruction.operands.end());
      }
    }
  }
  return live_after;
}

// No routine calls itself, so each has registers of its own, and there are no frames.
class Assembler {
 public:
  Assembler(const Core& core, const program::Program& program) : core_(core), program_(program) {
    for (const program::Routine& routine : program.routines) {
      bases_.push_back(first_spare_);
      first_spare_ += static_cast<int>(routine.registers);
    }
  }

  // The main routine comes first, so calls get their addresses at the end.
  Microcode run() && {
    append({{Op::clear}, {Op::append_byte, 1}, {Op::store, register_of_one}});
    std::vector<int> entries(program_.routines.size());
    for (std::size_t number = entries.size(); number-- > 0;) {
      entries[number] = address();
      append_routine(number);
      if (number + 1 < entries.size()) {
        append({{Op::return_from_call}});
      } else {
        append({{.pause = 1}, {Op::halt}});  // the last write is still on its way
      }
    }
    for (Microinstruction& each : code_) {
      if (each.op == Op::call) each.argument = entries[static_cast<std::size_t>(each.argument)];
    }
    return std::move(code_);
  }

 private:
  void append_routine(std::size_t number) {
    const program::Routine& routine = program_.routines[number];
    const Instructions instructions = without_counters(routine.instructions);
    const auto live_after = find_live(program_, instructions, routine.results);
    const int base = bases_[number];
    std::optional<BlockBuilder> builder(std::in_place, core_, program_, base);
    const auto end_block = [&](const Registers& live) {
      for (const Register each : live) builder->ends_in(each, base + static_cast<int>(each));
      const Block& block = builder->block();
      append(allocate_registers(block, schedule(block, core_.steps()), first_spare_));
      builder.emplace(core_, program_, base);
    };

    std::vector<int> loop_bodies;
    for (std::size_t position = 0; position < instructions.size(); ++position) {
      const Instruction& instruction = instructions[position];
      const Register frame = instruction.target;
      if (const auto* loop = instruction.as<op::Loop>()) {
        end_block(live_after.at(position));
        append({{Op::loop, static_cast<int>(loop->turns)}});
        loop_bodies.push_back(address());
      } else if (instruction.is<op::EndLoop>()) {
        end_block(live_after.at(position));
        append({{Op::end_loop, loop_bodies.back()}});
        loop_bodies.pop_back();
      } else if (const auto* call = instruction.as<op::Call>()) {
        const program::Routine& callee = program_.routines[call->routine];
        const auto home = [&, number = call->routine](Register i) {
          return bases_[number] + static_cast<int>(i);
        };
        for (Register i = 0; i < callee.arguments; ++i) builder->ends_in(frame + i, home(i));
        end_block(live_after.at(position));
        append({{Op::call, static_cast<int>(call->routine)}});
        for (Register i = 0; i < callee.results; ++i) builder->starts_in(frame + i, home(i));
      } else {
        builder->add(instruction);
      }
    }
    Registers results;
    for (Register i = 0; i < routine.results; ++i) results.insert(i);
    end_block(results);
  }

  // Pauses wherever a register would be read too soon. A loop or a call takes long enough.
  void append(const Microcode& code) {
    for (const Microinstruction& each : code) {
      const int early = each.reads_register() ? readable_at_[each.argument] - now_ : 0;
      if (early > 0 && !code_.back().can_pause()) {
        code_.push_back({.pause = early - 1});
      } else if (early > 0) {
        code_.back().pause += early;
      }
      now_ += std::max(early, 0);
      if (each.op == Op::store) readable_at_[each.argument] = now_ + store_latency;
      now_ += each.cycles();
      code_.push_back(each);
    }
  }

  [[nodiscard]] int address() const { return static_cast<int>(code_.size()); }

  const Core& core_;
  const program::Program& program_;
  std::vector<int> bases_;
  int first_spare_ = register_of_one + 1;
  Microcode code_;
  std::map<int, int> readable_at_;
  int now_ = 0;
};

std::uint32_t encode(const Microinstruction& instruction) {
  int argument = instruction.repeats() ? instruction.argument - 2 : instruction.argument;
  if (instruction.can_pause()) argument |= instruction.pause << 9;
  if (instruction.op == Op::multiply) argument |= wait_for_multiplier;
  if (argument > largest_argument) {
    throw std::length_error(fmt::format("the coprocessor cannot count to {}", argument));
  }
  return static_cast<std::uint32_t>(instruction.op) << 13 |
         static_cast<std::uint32_t>(argument & largest_argument);
}

}  // namespace

std::vector<std::uint32_t> assemble(const Core& core, const program::Program& program) {
  program::encode(program);  // checks the depth of nesting, which has the same limit here
  const Microcode code = Assembler(core, program).run();
  if (code.size() > code_words) {
    throw std::length_error(
        fmt::format("the program takes {} words of microcode, and the coprocessor holds {}",
                    code.size(), code_words));
  }
  std::vector<std::uint32_t> words(code.size());
  std::ranges::transform(code, words.begin(), encode);
  return words;
}

}  // namespace pairbatch::fpga
