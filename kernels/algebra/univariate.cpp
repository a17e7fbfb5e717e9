#include "kernels/algebra/univariate.hpp"

#include <algorithm>

namespace pairbatch::pairing {
namespace {

struct Division {
  Univariate quotient;
  Univariate remainder;
};

Division divide(const Univariate& a, const Univariate& monic) {
  const std::size_t degree = monic.coefficients.size() - 1;
  std::vector<Fq> rest = a.coefficients;
  std::vector<Fq> quotient(rest.size() - degree);
  for (std::size_t i = quotient.size(); i-- > 0;) {
    quotient[i] = rest.back();
    rest.pop_back();
    for (std::size_t j = 0; j < degree; ++j) rest[i + j] = rest[i + j] - quotient[i] * monic[j];
  }
  return {{quotient}, {rest}};
}

}  // namespace

Fq Univariate::at(Fq x) const {
  Fq value = 0;
  for (std::size_t i = coefficients.size(); i-- > 0;) value = value * x + coefficients[i];
  return value;
}

Univariate operator+(const Univariate& a, const Univariate& b) {
  std::vector<Fq> sum(std::max(a.coefficients.size(), b.coefficients.size()));
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = a[i] + b[i];
  return {sum};
}

Univariate operator+(const Univariate& a, Fq b) { return a + Univariate{{b}}; }

Univariate operator-(const Univariate& a, const Univariate& b) { return a + b * -1; }

Univariate operator*(const Univariate& a, const Univariate& b) {
  std::vector<Fq> product(a.coefficients.size() + b.coefficients.size() - 1);
  for (std::size_t i = 0; i < a.coefficients.size(); ++i) {
    for (std::size_t j = 0; j < b.coefficients.size(); ++j) {
      product[i + j] = product[i + j] + a[i] * b[j];
    }
  }
  return {product};
}

Univariate operator*(const Univariate& a, Fq b) { return a * Univariate{{b}}; }

Univariate operator/(const Univariate& a, const Univariate& monic) {
  return divide(a, monic).quotient;
}

Univariate operator%(const Univariate& a, const Univariate& monic) {
  return divide(a, monic).remainder;
}

}  // namespace pairbatch::pairing
