// How the montgomery engine holds an element a of GF(p): as an integer that is aR modulo p, in
// limbs. R = 2^(limb_bits * limbs) is well above p, so that values can grow between reductions.
#pragma once

#include <gmpxx.h>

#include <cstdint>

#include "kernels/compiler/field.hpp"
#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch::gfp {

class Layout {
 public:
  // Signed limbs of 28 bits, within +-2^27, for 32-bit multipliers. They add without carries.
  static Layout narrow(const Field& field) { return {field, 28, true}; }

  // Unsigned limbs of 52 bits, for IFMA. Every sum is carried, and no value is negative.
  static Layout wide(const Field& field) { return {field, 52, false}; }

  [[nodiscard]] int limb_bits() const { return limb_bits_; }
  [[nodiscard]] int limbs() const { return limbs_; }
  [[nodiscard]] bool is_signed() const { return is_signed_; }
  [[nodiscard]] const mpz_class& modulus() const { return modulus_; }
  [[nodiscard]] mpz_class r() const;

  // -1/p modulo the limb's base, as a limb.
  [[nodiscard]] std::int64_t negative_inverse() const;

  // Of an integer that is not negative, lowest first. The last one takes all that is left.
  [[nodiscard]] Storage<std::int64_t> limbs_of(const mpz_class& integer,
                                               Secrecy secrecy = Secrecy::none) const;

 private:
  Layout(const Field& field, int limb_bits, bool is_signed);

  mpz_class modulus_;
  int limb_bits_;
  int limbs_;
  bool is_signed_;
};

// The 64-bit words of an element of a resident array, which holds either layout: narrow limbs in
// 32 bits each, or wide ones in 64.
int stored_words(const Field& field);

// What a `constant` instruction reads: integer * R^power modulo p, in both layouts, so that one
// program serves every device. Narrow limbs come first, and a wide one is two words.
void append_constant(Storage<std::uint32_t>& words, const Field& field, const mpz_class& integer,
                     int power);

}  // namespace pairbatch::gfp
