#include "kernels/compiler/fq.hpp"

#include <stdexcept>

#include "kernels/compiler/montgomery_layout.hpp"

namespace pairbatch::program {
namespace {

bool bytes_are_elements() { return current_field().characteristic() <= 2; }

}  // namespace

Fq operator+(Fq a, Fq b) { return Fq::of(Tracer::current().add(a.multiple(), b.multiple())); }

Fq operator*(Fq a, Fq b) { return Fq::of(Tracer::current().multiply(a.multiple(), b.multiple())); }

Fq frobenius(Fq a, int n) {
  const Field& field = current_field();
  if (n < 0 && !field.has_root_instruction()) n = n % field.degree() + field.degree();
  if (n == 0) return a;
  return Fq::of(Tracer::current().power({n}, a.multiple()));
}

Fq constant(const Polynomial& words) {
  Polynomial trimmed = words;
  while (!trimmed.empty() && trimmed.back() == 0) trimmed.pop_back();
  if (trimmed.empty()) return 0;
  if (trimmed == Polynomial{1}) return 1;
  Tracer& tracer = Tracer::current();
  const auto size = static_cast<std::uint32_t>(trimmed.size());
  return Fq::of(tracer.apply(op::Constant{tracer.intern(trimmed), size}, {}));
}

Fq constant_of(const mpz_class& encoded) {
  Polynomial words((mpz_sizeinbase(encoded.get_mpz_t(), 2) + 31) / 32);
  mpz_export(words.data(), nullptr, -1, sizeof(std::uint32_t), 0, 0, encoded.get_mpz_t());
  return constant(words);
}

Mask is_zero(Fq a) { return {Fq::of(Tracer::current().is_zero(a.multiple()))}; }

Mask is_odd(Fq a) { return {Fq::of(Tracer::current().apply(op::IsOdd(), {a.multiple()}))}; }

// In GF(p), 1 - 1 may be any multiple of p, and a mask must be 0 in every limb.
Mask operator!(Mask a) { return {current_field().is_prime() ? select(a, 0, 1) : 1 - a.bit}; }

Fq select(Mask mask, Fq if_set, Fq if_clear) {
  return Fq::of(
      Tracer::current().select(mask.bit.multiple(), if_set.multiple(), if_clear.multiple()));
}

Fq read(std::uint32_t offset, std::uint32_t bytes, std::uint8_t top_bits) {
  return Fq::of(Tracer::current().apply(op::Read{op::Read::integer, offset, bytes, top_bits}, {}));
}

void write(std::uint32_t offset, std::uint32_t bytes, Fq value) {
  Tracer::current().write({op::Write::integer, offset, bytes}, value.multiple());
}

std::uint32_t resident_bytes(const Field& field) {
  return field.is_prime() ? 8 * static_cast<std::uint32_t>(gfp::stored_words(field))
                          : field.bytes();
}

Fq load(Cursor& cursor) {
  const std::uint32_t bytes = resident_bytes(current_field());
  const auto as = current_field().is_prime() ? op::Read::limbs : op::Read::integer;
  const std::uint8_t top_bits = current_field().is_prime() ? 0xff : current_field().top_bits();
  return Fq::of(Tracer::current().apply(op::Read{as, cursor.take(bytes), bytes, top_bits}, {}));
}

void store(Cursor& cursor, Fq value) {
  const std::uint32_t bytes = resident_bytes(current_field());
  const auto as = current_field().is_prime() ? op::Write::limbs : op::Write::integer;
  Tracer::current().write({as, cursor.give(bytes), bytes}, value.multiple());
}

Mask is_in_field(std::uint32_t offset, std::uint8_t top_bits) {
  Tracer& tracer = Tracer::current();
  const Field& field = tracer.field();
  const auto excess = [&](std::uint8_t bits) {
    return Fq::of(tracer.apply(op::Read{op::Read::excess, offset, field.bytes(), bits}, {}));
  };
  if (field.is_prime()) return !Mask{excess(top_bits)};
  const Mask fits =
      is_zero(read(offset, 1, top_bits & static_cast<std::uint8_t>(~field.top_bits())));
  return field.characteristic() == 2 ? fits : fits & is_zero(excess(top_bits & field.top_bits()));
}

Fq byte_constant(std::uint8_t byte) {
  if (bytes_are_elements()) return constant({byte});
  const int digit_bits = current_field().digit_bits();
  std::uint32_t digits = 0;
  for (int i = 0; i < 8; ++i) digits |= (byte >> i & 1U) << digit_bits * i;
  return constant({digits});
}

void write_byte(std::uint32_t offset, Fq byte) {
  Tracer& tracer = Tracer::current();
  tracer.write({bytes_are_elements() ? op::Write::integer : op::Write::bits, offset, 1},
               byte.multiple());
}

// Each bit of a digit is read apart, so that no digit that is too large can pass for p - 1.
Mask byte_equals(std::uint32_t offset, std::uint8_t byte) {
  const auto agrees_in = [&](std::uint8_t bits) {
    return is_zero(read(offset, 1, bits) - constant({static_cast<std::uint32_t>(byte & bits)}));
  };
  if (bytes_are_elements()) return agrees_in(0xff);
  if (current_field().characteristic() == 3) return agrees_in(0x55) & agrees_in(0xaa);
  return agrees_in(0x11) & agrees_in(0x22) & agrees_in(0x44) & agrees_in(0x88);
}

Mask Counter::bit_of(Fq scalar) const {
  return {Fq::of(Tracer::current().apply_counted(loop_, op::HasTerm(), {scalar.multiple()}))};
}

Mask Counter::bit_in_record(std::uint32_t offset, std::uint32_t bytes, std::uint32_t first,
                            std::uint32_t stride) const {
  if (first + stride * (count_ - 1) >= 8 * bytes)
    throw std::logic_error("a loop outruns its scalar");
  const op::RecordBit bit = {offset + bytes - 1, first, stride};
  return {Fq::of(Tracer::current().apply_counted(loop_, bit, {}))};
}

}  // namespace pairbatch::program
