#include "kernels/codegen/c_emitter.hpp"

#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace pairbatch::program {
namespace {

std::string register_list(Register first, std::uint32_t count) {
  std::vector<std::string> names;
  for (Register i = first; i < first + count; ++i) names.push_back(fmt::format("r{}", i));
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string total(std::string_view add, const std::vector<std::string>& terms) {
  std::string text = terms.front();
  for (std::size_t i = 1; i < terms.size(); ++i) {
    text = fmt::format("{}({}, {})", add, text, terms[i]);
  }
  return text;
}

class CEmitter {
 public:
  explicit CEmitter(const Program& program) : program_(program) {}

  std::string run() && {
    if (!program_.constants.empty()) {
      line(fmt::format("PB_CONSTANT pb_u32 pb_constants[] = {{{:#x}}};\n",
                       fmt::join(program_.constants, ", ")));
    }
    for (std::size_t number = 0; number + 1 < program_.routines.size(); ++number) {
      print_routine(fmt::format("PB_NOINLINE void pb_routine_{}(pb_element* frame)", number),
                    program_.routines[number]);
    }
    print_routine(
        "PB_INLINE void pb_program(PB_GLOBAL const pb_u8* record, PB_GLOBAL pb_u8* result)",
        program_.main());
    return std::move(text_);
  }

 private:
  void print_routine(const std::string& signature, const Routine& routine) {
    open(signature + " {");
    if (routine.registers > 0) {
      line(fmt::format("PB_MAYBE_UNUSED pb_element {};", register_list(0, routine.registers)));
    }
    for (Register i = 0; i < routine.arguments; ++i) line(fmt::format("r{0} = frame[{0}];", i));
    for (const Instruction& instruction : routine.instructions) print(instruction);
    for (Register i = 0; i < routine.results; ++i) line(fmt::format("frame[{0}] = r{0};", i));
    close();
    text_ += '\n';
  }

  void print(const Instruction& instruction) {
    const auto& [operation, target, operands] = instruction;
    switch (operation.opcode) {
      case Opcode::write:
        line(fmt::format("pb_write(result + {}, {}, r{});", operation.offset, operation.count,
                         operands[0]));
        break;
      case Opcode::loop:
        ++loops_;
        line("PB_KEEP_ROLLED");
        open(
            fmt::format("for (int i{0} = {1}; i{0} >= 0; --i{0}) {{", loops_, operation.count - 1));
        break;
      case Opcode::end_loop:
        --loops_;
        close();
        break;
      case Opcode::call:
        print_call(operation.offset, target);
        break;
      default:
        line(fmt::format("r{} = {};", target, expression(operation, operands)));
    }
  }

  void print_call(std::uint32_t number, Register frame) {
    const Routine& callee = program_.routines[number];
    open("{");
    line(fmt::format("pb_element callee[{}] = {{{}}};", std::max(callee.arguments, callee.results),
                     register_list(frame, callee.arguments)));
    line(fmt::format("pb_routine_{}(callee);", number));
    for (Register i = 0; i < callee.results; ++i) {
      line(fmt::format("r{} = callee[{}];", frame + i, i));
    }
    close();
  }

  [[nodiscard]] std::string expression(const Operation& operation,
                                       const std::vector<Register>& operands) const {
    const std::string_view copy = loops_ > 0 ? "" : "_shared";
    switch (operation.opcode) {
      case Opcode::frobenius:
        return fmt::format("pb_frobenius{}(r{}, {})", copy, operands[0], operation.count);
      case Opcode::root:
        return fmt::format("pb_root{}(r{}, {})", copy, operands[0], operation.count);
      case Opcode::is_zero:
        return fmt::format("pb_is_zero(r{})", operands[0]);
      case Opcode::select:
        return fmt::format("pb_select(r{})", fmt::join(operands, ", r"));
      case Opcode::constant:
        return fmt::format("pb_constant(pb_constants + {}, {})", operation.offset, operation.count);
      case Opcode::coefficient:
        return fmt::format("pb_coefficient(r{}, i{})", operands[0], loops_);
      case Opcode::read:
        return fmt::format("pb_read(record + {}, {}, {:#x})", operation.offset, operation.count,
                           operation.bits);
      default:
        return sum_of_products(operation, operands);
    }
  }

  [[nodiscard]] std::string sum_of_products(const Operation& operation,
                                            const std::vector<Register>& operands) const {
    const std::size_t factors = 2UL * operation.count;
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < factors; i += 2) {
      terms.push_back(fmt::format("{}(r{}, r{})", loops_ > 0 ? "pb_multiply" : "pb_product_shared",
                                  operands[i], operands[i + 1]));
    }
    if (loops_ > 0 && factors > 0) {
      terms = {fmt::format("pb_reduce({})", total("pb_add_unreduced", terms))};
    }
    for (std::size_t i = factors; i < operands.size(); ++i) {
      terms.push_back(fmt::format("r{}", operands[i]));
    }
    if (operation.bits != 0 || terms.empty()) {
      terms.push_back(fmt::format("pb_bit({})", operation.bits));
    }
    return total("pb_add", terms);
  }

  void line(std::string_view text) { text_ += fmt::format("{:{}}{}\n", "", 2 * indent_, text); }

  void open(std::string_view text) {
    line(text);
    ++indent_;
  }

  void close() {
    --indent_;
    line("}");
  }

  const Program& program_;
  std::string text_;
  int indent_ = 0;
  int loops_ = 0;
};

}  // namespace

std::string emit_c(const Program& program) { return CEmitter(program).run(); }

}  // namespace pairbatch::program
