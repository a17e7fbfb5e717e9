#include "kernels/gfp/layout.hpp"

namespace pairbatch::gfp {
namespace {

// R is over 2^11 p. bounds.cpp relies on this.
constexpr int spare_bits = 11;

}  // namespace

Layout::Layout(const Field& field, int limb_bits, bool is_signed)
    : modulus_(field.prime_modulus()),
      limb_bits_(limb_bits),
      limbs_((field.bits() + spare_bits + limb_bits - 1) / limb_bits),
      is_signed_(is_signed) {}

mpz_class Layout::r() const {
  return mpz_class(1) << static_cast<mp_bitcnt_t>(limb_bits_) * static_cast<mp_bitcnt_t>(limbs_);
}

std::int64_t Layout::negative_inverse() const {
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), modulus_.get_mpz_t(), r().get_mpz_t());
  return limbs_of(r() - inverse).front();
}

std::vector<std::int64_t> Layout::limbs_of(mpz_class integer) const {
  const auto bits = static_cast<mp_bitcnt_t>(limb_bits_);
  const mpz_class half = is_signed_ ? mpz_class(mpz_class(1) << (bits - 1)) : mpz_class(0);
  std::vector<std::int64_t> limbs;
  while (std::ssize(limbs) + 1 < limbs_) {
    const mpz_class above = (integer + half) >> bits;
    limbs.push_back(mpz_class(integer - (above << bits)).get_si());
    integer = above;
  }
  limbs.push_back(integer.get_si());
  return limbs;
}

std::vector<std::uint32_t> constant_words(const Field& field, const mpz_class& integer, int power) {
  std::vector<std::uint32_t> words;
  for (const Layout& layout : {Layout::narrow(field), Layout::wide(field)}) {
    mpz_class value = integer;
    for (int i = 0; i < power; ++i) value *= layout.r();
    mpz_mod(value.get_mpz_t(), value.get_mpz_t(), layout.modulus().get_mpz_t());
    for (const std::int64_t limb : layout.limbs_of(value)) {
      words.push_back(static_cast<std::uint32_t>(limb));
      if (!layout.is_signed()) words.push_back(static_cast<std::uint32_t>(limb >> 32));
    }
  }
  return words;
}

}  // namespace pairbatch::gfp
