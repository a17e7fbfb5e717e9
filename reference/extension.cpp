#include "reference/extension.hpp"

#include <stdexcept>

namespace pairbatch::reference {
namespace {

// Any root serves: choosing another is an automorphism that fixes GF(q).
template <class F, class Small = typename F::PrimePolynomial>
Small solve(const std::vector<Term>& left_side, const Small& right_side, const Small& modulus) {
  for (const Small& root : polynomials_below<F>(deg(modulus))) {
    if (IsZero(CompMod(sum_of<F>(left_side), root, modulus) - right_side) != 0) return root;
  }
  throw std::logic_error("a basis relation has no solution");
}

}  // namespace

template <class F>
Extension<F>::Extension(long genus, long b) {
  using Small = typename F::PrimePolynomial;
  const Small modulus = F::p == 3    ? sum_of<F>({{6, 1}, {1, 1}, {0, 2}})
                        : genus == 1 ? sum_of<F>({{4, 1}, {1, 1}, {0, 1}})
                                     : sum_of<F>({{12, 1}, {3, 1}, {0, 1}});
  const auto lift = [&](const Small& a) { return NTL::conv<Element>(a % modulus); };
  const auto root_of = [&](const std::vector<Term>& left_side, const Small& right_side) {
    return solve<F>(left_side, right_side % modulus, modulus);
  };
  build(modulus_, NTL::conv<Element>(modulus));

  // The basis is some powers of `first`, then each of those times a power of `second`.
  Small first;
  Small second;
  if (F::p == 3) {
    const Small sigma = first = root_of({{2, 1}}, Small(-1));
    const Small rho = second = root_of({{3, 1}, {1, -1}}, Small(b));
    distortion_ = {.x_sign = -1, .x_shift = lift(rho), .y_factor = lift(sigma)};
  } else if (genus == 1) {
    const Small s = first = root_of({{2, 1}, {1, 1}}, Small(1));
    const Small t = second = root_of({{2, 1}, {1, 1}}, s);
    distortion_ = {.x_shift = lift(s * s), .y_shift = {lift(t), lift(s)}};
  } else {
    const Small w = first = root_of({{6, 1}, {5, 1}, {3, 1}, {2, 1}}, Small(1));
    const Small w4 = NTL::power(w, 4);
    const Small s0 = second = root_of({{2, 1}, {1, 1}}, w4 * w + NTL::power(w, 3));
    distortion_ = {.x_shift = lift(w), .y_shift = {lift(s0), lift(w4 + w * w), lift(w4 + 1)}};
  }
  const long k = degree();
  const long powers = genus == 1 ? 2 : 6;
  typename F::PrimeMatrix basis(NTL::INIT_SIZE, k, k);
  for (long i = 0; i < k; ++i) {
    VectorCopy(basis[i], NTL::power(first, i % powers) * NTL::power(second, i / powers) % modulus,
               k);
  }
  to_stated_basis_ = inv(basis);
}

template <class F>
auto Extension<F>::times(const Element& a, const Element& b) const -> Element {
  return &a == &b ? SqrMod(a, modulus_) : MulMod(a, b, modulus_);
}

template <class F>
auto Extension<F>::quotient(const Element& a, const Element& b) const -> Element {
  return times(a, InvMod(b, modulus_.val()));
}

template <class F>
auto Extension<F>::power(const Element& a, const NTL::ZZ& exponent) const -> Element {
  return PowerMod(a, exponent, modulus_);
}

// The power fixes the coefficients, and X lies in GF(p^k).
template <class F>
auto Extension<F>::conjugate(const Element& a) const -> Element {
  const NTL::ZZ exponent = NTL::power(F::Element::cardinality(), degree() / 2);
  return CompMod(a, PowerXMod(exponent % (NTL::power_ZZ(F::p, degree()) - 1), modulus_), modulus_);
}

template <class F>
std::vector<typename F::Element> Extension<F>::in_stated_basis(const Element& a) const {
  std::vector<typename F::Element> coefficients;
  for (long j = 0; j < degree(); ++j) {
    auto& sum = coefficients.emplace_back();
    for (long i = 0; i < degree(); ++i) sum += coeff(a, i) * to_stated_basis_.get(i, j);
  }
  return coefficients;
}

template class Extension<Binary>;
template class Extension<Ternary>;

}  // namespace pairbatch::reference
