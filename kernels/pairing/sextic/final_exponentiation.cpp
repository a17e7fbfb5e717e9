#include "kernels/pairing/sextic/ate.hpp"

namespace pairbatch::pairing::prime {
namespace {

// (p^4 - p^2 + 1)/r = (z - 1)^2 (z + p)(z^2 + p^2 - 1)/3 + 1, after Hayashida, Hayasaka and Teruya
// (2020). The power is that times `multiple`, 1 or 3; for 3, every exponent is sparse.
Fp12 hard_part_of_bls12(const Parameters& parameters, const Fp12& f, int multiple) {
  const Tower& tower = parameters.tower;
  const mpz_class& z = parameters.z;
  const auto to_the_z = [&](const Fp12& x) { return tower.cyclotomic_power(x, z); };
  const Fp12 a = tower.cyclotomic_power(tower.cyclotomic_power(f, (z - 1) * multiple / 3), z - 1);
  const Fp12 b = tower.product(to_the_z(a), tower.frobenius(a, 1));
  const Fp12 c = tower.product(to_the_z(to_the_z(b)), tower.frobenius(b, 2));
  return tower.product(tower.product(c, conjugate(b)), tower.cyclotomic_power(f, multiple));
}

// Scott, Benger, Charlemagne, Dominguez Perez and Kachisa (2009): the power is
// y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36, by a chain of nine products and four squares.
Fp12 hard_part_of_bn(const Parameters& parameters, const Fp12& f) {
  const Tower& tower = parameters.tower;
  const auto times = [&](const Fp12& x, const Fp12& y) { return tower.product(x, y); };
  const auto squared = [&](const Fp12& x) { return tower.cyclotomic_square(x); };
  const auto to_the_p = [&](const Fp12& x, int n) { return tower.frobenius(x, n); };
  const Fp12 fz = tower.cyclotomic_power(f, parameters.z);
  const Fp12 fz2 = tower.cyclotomic_power(fz, parameters.z);
  const Fp12 fz3 = tower.cyclotomic_power(fz2, parameters.z);

  const Fp12 y6 = conjugate(times(fz3, to_the_p(fz3, 1)));
  const Fp12 y5 = conjugate(fz2);
  const Fp12 y4 = conjugate(times(fz, to_the_p(fz2, 1)));
  const Fp12 y3 = conjugate(to_the_p(fz, 1));
  const Fp12 low = times(times(squared(y6), y4), y5);
  const Fp12 high =
      squared(times(squared(times(times(y3, y5), low)), times(low, to_the_p(fz2, 2))));
  const Fp12 y0 = times(times(to_the_p(f, 1), to_the_p(f, 2)), to_the_p(f, 3));
  return times(squared(times(high, conjugate(f))), times(high, y0));
}

Fp12 whole_power(const Parameters& parameters, const Fp12& f, int multiple) {
  const Fp12 cyclotomic = parameters.tower.cyclotomic_part(f);
  return parameters.is_bn ? hard_part_of_bn(parameters, cyclotomic)
                          : hard_part_of_bls12(parameters, cyclotomic, multiple);
}

}  // namespace

Fp12 final_exponentiation(const Parameters& parameters, const Fp12& f) {
  return whole_power(parameters, f, 1);
}

Mask final_exponentiation_is_one(const Parameters& parameters, const Fp12& f) {
  Fp12 difference = whole_power(parameters, f, 3);
  difference.a.c0.re = difference.a.c0.re - 1;
  Mask is_one = {1};
  program::for_each_part(difference, [&](Fq part) { is_one = is_one & is_zero(part); });
  return is_one;
}

}  // namespace pairbatch::pairing::prime
