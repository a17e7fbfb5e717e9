// The group of divisor classes of y^2 + hy = f(x), by Cantor's algorithm, where h is 1 in
// characteristic 2 and otherwise 0. In genus 1 it is the usual chord and tangent.
#pragma once

#include <vector>

#include <NTL/ZZ.h>

#include "reference/fields.hpp"

namespace pairbatch::reference {

// Mumford's form: the points (x, v(x)) over the roots x of the monic u. The identity has u = 1.
template <class F>
struct Divisor {
  typename F::Polynomial u{1};
  typename F::Polynomial v{};
};

// left + right - sum is the divisor of the function
//   common(x) * the product of (y - v(x)) / u(x) over the reductions.
template <class F>
struct Addition {
  Divisor<F> sum;
  typename F::Polynomial common;
  std::vector<Divisor<F>> reductions;
};

template <class F>
class Jacobian {
 public:
  static constexpr long h = F::p == 2 ? 1 : 0;

  // f has degree 3, 5 or 7.
  explicit Jacobian(const typename F::PrimePolynomial& f);

  [[nodiscard]] long genus() const { return deg(f_) / 2; }
  [[nodiscard]] const typename F::Polynomial& right_side() const { return f_; }
  [[nodiscard]] const NTL::ZZ& order() const { return order_; }
  [[nodiscard]] bool contains(const Divisor<F>& divisor) const;
  [[nodiscard]] Addition<F> add(const Divisor<F>& left, const Divisor<F>& right) const;
  [[nodiscard]] static Divisor<F> negative(const Divisor<F>& divisor);
  [[nodiscard]] Divisor<F> multiple(const NTL::ZZ& n, const Divisor<F>& divisor) const;  // n >= 0

 private:
  typename F::Polynomial f_;
  NTL::ZZ order_;
};

}  // namespace pairbatch::reference
