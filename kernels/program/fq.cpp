#include "kernels/program/fq.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "kernels/program/allocator.hpp"
#include "kernels/program/optimiser.hpp"
#include "kernels/program/ordering.hpp"

namespace pairbatch::program {
namespace {

// Kernels trust these offsets, so a slip in a formula must stop here.
void require_inside_records(const Program& program) {
  for (const Routine& routine : program.routines) {
    for (const auto& [operation, target, operands] : routine.instructions) {
      const std::uint32_t end = operation.offset + operation.count;
      if ((operation.opcode == Opcode::read && end > program.record_bytes) ||
          (operation.opcode == Opcode::write && end > program.result_bytes)) {
        throw std::logic_error("a formula reads past its record or writes past its result");
      }
    }
  }
}

}  // namespace

Program record(std::uint32_t record_bytes, std::uint32_t result_bytes,
               const std::function<void()>& formula) {
  Graph graph = Recorder::record(formula);
  optimise(graph);
  for (Block& routine : graph.routines) order_for_few_registers(routine);
  Program program{record_bytes, result_bytes, allot_registers(graph), std::move(graph.constants)};
  require_inside_records(program);
  return program;
}

Fq operator+(Fq a, Fq b) { return Fq::of(Recorder::current().add(a.value(), b.value())); }

Fq operator*(Fq a, Fq b) { return Fq::of(Recorder::current().multiply(a.value(), b.value())); }

Fq frobenius(Fq a, int n) {
  if (n == 0) return a;
  const Operation power{n > 0 ? Opcode::frobenius : Opcode::root,
                        static_cast<std::uint32_t>(std::abs(n))};
  return Fq::of(Recorder::current().apply(power, {a.value()}));
}

Fq constant(const Polynomial& words) {
  Polynomial trimmed = words;
  while (!trimmed.empty() && trimmed.back() == 0) trimmed.pop_back();
  if (trimmed.empty()) return 0;
  if (trimmed == Polynomial{1}) return 1;
  Recorder& recorder = Recorder::current();
  const auto size = static_cast<std::uint32_t>(trimmed.size());
  return Fq::of(recorder.apply({Opcode::constant, size, recorder.intern(trimmed)}, {}));
}

Mask is_zero(Fq a) { return {Fq::of(Recorder::current().apply({Opcode::is_zero}, {a.value()}))}; }

Fq select(Mask mask, Fq if_set, Fq if_clear) {
  return Fq::of(Recorder::current().select(mask.bit.value(), if_set.value(), if_clear.value()));
}

Fq read(std::uint32_t offset, std::uint32_t bytes, std::uint8_t top_bits) {
  return Fq::of(Recorder::current().apply({Opcode::read, bytes, offset, top_bits}, {}));
}

void write(std::uint32_t offset, std::uint32_t bytes, Fq value) {
  Recorder::current().write({Opcode::write, bytes, offset}, value.value());
}

Fq Counter::constant_from(const std::vector<Polynomial>& table) const {
  if (table.size() < count_) throw std::logic_error("a table is shorter than its loop");
  std::size_t width = 1;
  for (const Polynomial& entry : table) width = std::max(width, entry.size());
  std::vector<std::uint32_t> words;
  for (Polynomial entry : table) {
    entry.resize(width);
    words.insert(words.end(), entry.begin(), entry.end());
  }
  Recorder& recorder = Recorder::current();
  const auto stride = static_cast<std::uint32_t>(width);
  return Fq::of(recorder.apply_counted(
      loop_, {Opcode::constant, stride, recorder.intern(words), stride}, {}));
}

Mask Counter::bit_of(Fq scalar) const {
  return {
      Fq::of(Recorder::current().apply_counted(loop_, {Opcode::coefficient}, {scalar.value()}))};
}

}  // namespace pairbatch::program
