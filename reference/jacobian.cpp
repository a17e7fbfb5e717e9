#include "reference/jacobian.hpp"

#include <NTL/ZZX.h>

namespace pairbatch::reference {
namespace {

using NTL::GF2EX;
using NTL::GF2X;

// The points over GF(2) or GF(4), less the 3 or 5 that a line has, by trying every pair.
long surplus_of_points(const GF2X& f, long degree) {
  const GF2X z(NTL::INIT_MONO, 1);
  const GF2X modulus = z * z + z + 1;
  std::vector<GF2X> field = {GF2X(0), GF2X(1), z, z + 1};
  field.resize(1UL << degree);
  long affine = 0;
  for (const GF2X& x : field) {
    for (const GF2X& y : field) affine += IsZero((y * y + y + CompMod(f, x, modulus)) % modulus);
  }
  return affine - std::ssize(field);
}

// The product of 1 - a^m over the roots a of the characteristic polynomial of Frobenius.
NTL::ZZ count_classes(const GF2X& f, long m) {
  const NTL::ZZX t(NTL::INIT_MONO, 1);
  const long a1 = surplus_of_points(f, 1);
  const long a2 = (surplus_of_points(f, 2) + a1 * a1) / 2;
  const NTL::ZZX frobenius =
      deg(f) == 3 ? (t + a1) * t + 2 : (((t + a1) * t + a2) * t + 2 * a1) * t + 4;
  return abs(resultant(frobenius, (NTL::ZZX(NTL::INIT_MONO, m) - 1) % frobenius));
}

}  // namespace

Jacobian::Jacobian(const GF2X& f)
    : f_(NTL::conv<GF2EX>(f)), order_(count_classes(f, NTL::GF2E::degree())) {}

bool Jacobian::contains(const Divisor& divisor) const {
  return IsZero((divisor.v * divisor.v + divisor.v - f_) % divisor.u) != 0;
}

Addition Jacobian::add(const Divisor& left, const Divisor& right) const {
  GF2EX shared;
  GF2EX e1;
  GF2EX e2;
  XGCD(shared, e1, e2, left.u, right.u);
  Addition addition;
  GF2EX c1;
  GF2EX c2;
  XGCD(addition.common, c1, c2, shared, left.v + right.v + 1);

  auto& [u, v] = addition.sum;
  u = left.u * right.u / sqr(addition.common);
  v = (c1 * (e1 * left.u * right.v + e2 * right.u * left.v) + c2 * (left.v * right.v + f_)) /
      addition.common % u;
  while (deg(u) > genus()) {
    u = (f_ - v - v * v) / u;
    MakeMonic(u);
    addition.reductions.push_back(addition.sum);
    addition.sum = negative(addition.sum);
  }
  return addition;
}

Divisor negative(const Divisor& divisor) { return {divisor.u, (divisor.v + 1) % divisor.u}; }

}  // namespace pairbatch::reference
