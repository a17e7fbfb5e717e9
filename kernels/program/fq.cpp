#include "kernels/program/fq.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "kernels/gfp/lowering.hpp"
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
      const bool reads_a_bit = operation.opcode == Opcode::coefficient && operands.empty();
      if ((reads_a_bit && operation.offset >= program.record_bytes) ||
          (operation.reads() && end > program.record_bytes) ||
          (operation.writes() && end > program.result_bytes)) {
        throw std::logic_error("a formula reads past its record or writes past its result");
      }
    }
  }
}

bool bytes_are_elements() { return Recorder::current().field().characteristic() <= 2; }

}  // namespace

Program record(const Field& field, std::uint32_t record_bytes, std::uint32_t result_bytes,
               const std::function<void()>& formula) {
  return compile(Recorder::record(field, formula), field, record_bytes, result_bytes);
}

Program compile(Graph graph, const Field& field, std::uint32_t record_bytes,
                std::uint32_t result_bytes) {
  optimise(graph);
  if (field.is_prime()) gfp::lower(graph, field);
  for (Block& routine : graph.routines) order_for_few_registers(routine);
  Program program{record_bytes, result_bytes, allot_registers(graph), std::move(graph.constants)};
  require_inside_records(program);
  return program;
}

Fq operator+(Fq a, Fq b) { return Fq::of(Recorder::current().add(a.multiple(), b.multiple())); }

Fq operator*(Fq a, Fq b) {
  return Fq::of(Recorder::current().multiply(a.multiple(), b.multiple()));
}

Fq frobenius(Fq a, int n) {
  const Field& field = Recorder::current().field();
  if (n < 0 && !field.has_root_instruction()) n = n % field.degree() + field.degree();
  if (n == 0) return a;
  const Operation power{n > 0 ? Opcode::frobenius : Opcode::root,
                        static_cast<std::uint32_t>(std::abs(n))};
  return Fq::of(Recorder::current().power(power, a.multiple()));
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

Fq constant_of(const mpz_class& encoded) {
  Polynomial words((mpz_sizeinbase(encoded.get_mpz_t(), 2) + 31) / 32);
  mpz_export(words.data(), nullptr, -1, sizeof(std::uint32_t), 0, 0, encoded.get_mpz_t());
  return constant(words);
}

Mask is_zero(Fq a) { return {Fq::of(Recorder::current().is_zero(a.multiple()))}; }

Mask is_odd(Fq a) {
  return {Fq::of(Recorder::current().apply({Opcode::coefficient}, {a.multiple()}))};
}

// In GF(p), 1 - 1 may be any multiple of p, and a mask must be 0 in every limb.
Mask operator!(Mask a) {
  return {Recorder::current().field().is_prime() ? select(a, 0, 1) : 1 - a.bit};
}

Fq select(Mask mask, Fq if_set, Fq if_clear) {
  return Fq::of(
      Recorder::current().select(mask.bit.multiple(), if_set.multiple(), if_clear.multiple()));
}

Fq read(std::uint32_t offset, std::uint32_t bytes, std::uint8_t top_bits) {
  return Fq::of(Recorder::current().apply({Opcode::read, bytes, offset, top_bits}, {}));
}

void write(std::uint32_t offset, std::uint32_t bytes, Fq value) {
  Recorder::current().write({Opcode::write, bytes, offset}, value.multiple());
}

Mask is_in_field(std::uint32_t offset, std::uint8_t top_bits) {
  Recorder& recorder = Recorder::current();
  const Field& field = recorder.field();
  const auto excess = [&](std::uint8_t bits) {
    return Fq::of(recorder.apply({Opcode::read_excess, field.bytes(), offset, bits}, {}));
  };
  if (field.is_prime()) return !Mask{excess(top_bits)};
  const Mask fits =
      is_zero(read(offset, 1, top_bits & static_cast<std::uint8_t>(~field.top_bits())));
  return field.characteristic() == 2 ? fits : fits & is_zero(excess(top_bits & field.top_bits()));
}

Fq byte_constant(std::uint8_t byte) {
  if (bytes_are_elements()) return constant({byte});
  const int digit_bits = Recorder::current().field().digit_bits();
  std::uint32_t digits = 0;
  for (int i = 0; i < 8; ++i) digits |= (byte >> i & 1U) << digit_bits * i;
  return constant({digits});
}

void write_byte(std::uint32_t offset, Fq byte) {
  Recorder& recorder = Recorder::current();
  recorder.write({bytes_are_elements() ? Opcode::write : Opcode::write_bits, 1, offset},
                 byte.multiple());
}

// Each bit of a digit is read apart, so that no digit that is too large can pass for p - 1.
Mask byte_equals(std::uint32_t offset, std::uint8_t byte) {
  const auto agrees_in = [&](std::uint8_t bits) {
    return is_zero(read(offset, 1, bits) - constant({static_cast<std::uint32_t>(byte & bits)}));
  };
  if (bytes_are_elements()) return agrees_in(0xff);
  if (Recorder::current().field().characteristic() == 3) return agrees_in(0x55) & agrees_in(0xaa);
  return agrees_in(0x11) & agrees_in(0x22) & agrees_in(0x44) & agrees_in(0x88);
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
      Fq::of(Recorder::current().apply_counted(loop_, {Opcode::coefficient}, {scalar.multiple()}))};
}

Mask Counter::bit_in_record(std::uint32_t offset, std::uint32_t bytes, std::uint32_t first,
                            std::uint32_t stride) const {
  if (first + stride * (count_ - 1) >= 8 * bytes)
    throw std::logic_error("a loop outruns its scalar");
  const Operation bit{Opcode::coefficient, first, offset + bytes - 1, stride};
  return {Fq::of(Recorder::current().apply_counted(loop_, bit, {}))};
}

}  // namespace pairbatch::program
