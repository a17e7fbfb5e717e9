#include "kernels/algebra/prime_constants.hpp"

namespace pairbatch::pairing::prime {
namespace {

mpz_class reduced(mpz_class a) {
  mpz_mod(a.get_mpz_t(), a.get_mpz_t(), modulus().get_mpz_t());
  return a;
}

// Above this, additions would soon need a reduction, and a product is no dearer.
constexpr int largest_integer = 16;

Fq traced(const mpz_class& integer) {
  const mpz_class near_zero = reduced(integer + largest_integer) - largest_integer;
  if (near_zero <= largest_integer) return static_cast<int>(near_zero.get_si());
  return program::constant_of(near_zero);
}

}  // namespace

mpz_class modulus() { return mpz_class(program::current_field().prime_modulus()); }

template <>
Fq Constant::as<Fq>() const {
  return traced(re);
}

template <>
Fp2 Constant::as<Fp2>() const {
  return {traced(re), traced(im)};
}

Constant operator+(const Constant& a, const Constant& b) {
  return {reduced(a.re + b.re), reduced(a.im + b.im)};
}

Constant operator*(const Constant& a, const Constant& b) {
  return {reduced(a.re * b.re - a.im * b.im), reduced(a.re * b.im + a.im * b.re)};
}

Constant inverse(const Constant& a) {
  mpz_class scale = a.re * a.re + a.im * a.im;
  mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), modulus().get_mpz_t());
  return Constant{a.re, -a.im} * Constant{scale};
}

// Adj and Rodriguez-Henriquez (2014): x^2 = a s for an s of norm 1, and (1 + s)^(p - 1) = 1/s.
Constant square_root(const Constant& a) {
  const mpz_class p = modulus();
  const Constant x = power(a, (p + 1) / 4);
  const Constant one_plus_s = power(a, (p - 1) / 2) + Constant{1};
  const bool is_zero = one_plus_s.re == 0 && one_plus_s.im == 0;
  return x * (is_zero ? Constant{0, 1} : power(one_plus_s, (p - 1) / 2));
}

Constant power(const Constant& a, const mpz_class& exponent) {
  if (exponent < 0) return inverse(power(a, -exponent));
  const mpz_class p = modulus();
  Constant result = {1};
  for (auto bit = mpz_sizeinbase(exponent.get_mpz_t(), 2); bit-- > 0;) {
    result = {(result.re + result.im) * (result.re - result.im) % p, 2 * result.re * result.im % p};
    if (mpz_tstbit(exponent.get_mpz_t(), bit) != 0) result = result * a;
  }
  return result + Constant{};
}

}  // namespace pairbatch::pairing::prime
