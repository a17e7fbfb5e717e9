#include "reference/extension.hpp"

namespace pairbatch::reference {
namespace {

// Row i of each matrix is the product of its element and basis element i.
template <class Matrix>
std::vector<Matrix> multiplications_above(const std::vector<Matrix>& below, const Level& level) {
  const long block = std::ssize(below);
  const long size = block * level.degree;
  std::vector<Matrix> all;
  Matrix by_new_element(NTL::INIT_SIZE, size, size);
  for (long i = 0; i + block < size; ++i) by_new_element[i][i + block] = 1;
  for (const Matrix& small : below) {
    Matrix& large = all.emplace_back(NTL::INIT_SIZE, size, size);
    for (long i = 0; i < size; ++i) {
      for (long j = 0; j < block; ++j) large.put(i, i - i % block + j, small.get(i % block, j));
    }
    for (const auto& [index, coefficient] : level.top_power) {
      by_new_element[size - block + std::ssize(all) - 1] += large[index] * coefficient;
    }
  }
  for (std::size_t i = 0; std::ssize(all) < size; ++i) all.push_back(all[i] * by_new_element);
  return all;
}

}  // namespace

// The polynomials are in the sum of the levels' new elements.
template <class F>
Extension<F>::Extension(std::span<const Level> levels) {
  using Matrix = typename F::PrimeMatrix;
  std::vector<Matrix> by_basis(1);
  ident(by_basis.front(), 1);
  std::vector<std::size_t> new_elements;
  for (const Level& level : levels) {
    new_elements.push_back(by_basis.size());
    by_basis = multiplications_above(by_basis, level);
  }
  const long k = std::ssize(by_basis);
  Matrix by_sum(NTL::INIT_SIZE, k, k);
  for (const std::size_t index : new_elements) by_sum += by_basis[index];

  to_stated_basis_ = by_basis.front();
  for (long i = 1; i < k; ++i) to_stated_basis_[i] = to_stated_basis_[i - 1] * by_sum;
  from_stated_basis_ = inv(to_stated_basis_);
  const auto top_power = to_stated_basis_[k - 1] * by_sum * from_stated_basis_;
  build(modulus_, Element(NTL::INIT_MONO, k) -
                      NTL::conv<Element>(NTL::conv<typename F::PrimePolynomial>(top_power)));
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
auto Extension<F>::frobenius(const Element& a, long count) const -> Element {
  const NTL::ZZ order = NTL::power(F::characteristic(), degree()) - 1;
  return CompMod(a, PowerXMod(NTL::power(F::size(), count) % order, modulus_), modulus_);
}

template <class F>
auto Extension<F>::unitary(const Element& a) const -> Element {
  return quotient(frobenius(a, degree() / 2), a);
}

template <class F>
auto Extension<F>::reduced(const Element& a, const NTL::ZZ& order) const -> Element {
  if (degree() % 2 == 1) return power(a, (NTL::power(F::size(), degree()) - 1) / order);
  return power(unitary(a), (NTL::power(F::size(), degree() / 2) + 1) / order);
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

template <class F>
auto Extension<F>::from_stated_basis(std::span<const typename F::Element> coefficients) const
    -> Element {
  Element sum;
  for (long i = 0; const auto& coefficient : coefficients) sum += basis(i++) * coefficient;
  return sum;
}

template <class F>
auto Extension<F>::basis(long index) const -> Element {
  return NTL::conv<Element>(NTL::conv<typename F::PrimePolynomial>(from_stated_basis_[index]));
}

template class Extension<Binary>;
template class Extension<Odd<3>>;
template class Extension<Odd<5>>;
template class Extension<Odd<7>>;
template class Extension<Prime>;

}  // namespace pairbatch::reference
