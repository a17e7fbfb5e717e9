#include "kernels/pairing/base_field.hpp"

namespace pairbatch::pairing {
namespace {

// a^(2^n - 1), by the chain of Itoh and Tsujii: 2^(i+j) - 1 = (2^i - 1) 2^j + 2^j - 1.
Fq power_of_ones(Fq a, int n) {
  if (n == 1) return a;
  if (n % 2 == 1) return square(power_of_ones(a, n - 1)) * a;
  const Fq half = power_of_ones(a, n / 2);
  return frobenius(half, n / 2) * half;
}

}  // namespace

// a^(q - 2) = (a^(2^(m-1) - 1))^2.
Fq inverse(Fq a, int m) { return square(power_of_ones(a, m - 1)); }

// The sum of c^(4^i) for i from 0 to (m - 1)/2.
Fq half_trace(Fq c, int m) {
  Fq h = c;
  program::repeat((m - 1) / 2, std::tie(h), [&] { h = frobenius(h, 2) + c; });
  return h;
}

}  // namespace pairbatch::pairing
