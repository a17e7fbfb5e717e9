// Every function here is evaluated at psi(Q) = (rho - xQ, sigma yQ), and only up to a factor in
// GF(q^3), which the final exponentiation removes.

#include "kernels/pairing/supersingular/ternary_eta_t.hpp"

#include "kernels/algebra/point_field.hpp"
#include "kernels/compiler/frobenius_matrix.hpp"

namespace pairbatch::pairing::ternary {
namespace {

template <class F>
F cube(const F& a) {
  return frobenius(a, 1);
}

}  // namespace

// The line through -P and -[q]P. Cost: 1M.
template <class F>
auto Pairings<F>::chord(const Affine<F>& p, const Affine<F>& q) const -> Value {
  const F slope = m_ * curve_.b * p.y;
  return {{p.y + slope * (p.x + q.x), q.y}, {-slope}};
}

// The function of one tripling, f_{3,V}. Cost: 2M + 2S.
template <class F>
auto Pairings<F>::triple(const Affine<F>& v, const Affine<F>& q) const -> Value {
  const F u = cube(v.x) + q.x + curve_.b;
  return {{-square(u), cube(v.y) * q.y}, {-u}, {-1}};
}

// The function of two triplings, f_{9,V} with (X, Y) = [3]V, less the cube of a vertical line that
// divides it. Cost: 6M + S, given X^3 and xQ^3.
template <class F>
auto Pairings<F>::nine(const Affine<F>& v, const Affine<F>& q) const -> Value {
  const F u = v.x + q.x;
  const F u3 = cube(v.x) + cube(q.x);
  const F c = u3 - u - curve_.b;
  const F uc = u * c;
  const F w = v.y * q.y;
  const F ww = square(w);
  const F wu = w * u;
  return {{curve_.b - u3 + u * (ww - uc), wu * u + cube(w) - w}, {1 - uc - ww, wu}, {-c, w}};
}

template <class F>
Affine<F> Pairings<F>::tripled(const Affine<F>& p, int times) const {
  return {frobenius(p.x, 2 * times % m_) - times * curve_.b,
          (times % 2 == 0 ? 1 : -1) * frobenius(p.y, 2 * times % m_)};
}

// Cost of two triplings: 20S, and 21M + S for each partner.
template <class F>
auto Pairings<F>::walk(Value f, int n, const Affine<F>& p,
                       const std::vector<Affine<F>>& partners) const -> Value {
  const auto multiply_by = [&](const auto& function) {
    int power = 0;
    for (const Affine<F>& q : partners) {
      f = product(f, with_coefficients_to_the(function(q), power));
      power += curve_.field.degree();
    }
  };
  Affine<F> v = tripled(p, 1);
  const auto take_nine = [&] {
    f = power(f, 2);
    multiply_by([&](const Affine<F>& q) { return nine(v, q); });
    v = {frobenius(cube(v.x), 3) + curve_.b, frobenius(v.y, 4)};
  };
  // The first step is outside the loop, where an f of 1 folds away.
  if (n % 2 == 0) {
    take_nine();
  } else {
    f = power(f, 1);
    multiply_by([&](const Affine<F>& q) { return triple(p, q); });
    v = tripled(v, 1);
  }
  for (const Affine<F>& q : partners)
    cube(q.x);  // traced here, so that the loop need not repeat it
  program::repeat((n - 1) / 2, std::tie(f, v), take_nine);
  return f;
}

// f_{T,P}(psi(Q)) for T = -mu 3^n - 1 and n = (m + 1)/2, which is f_{3^n, -mu P} times the chord.
template <class F>
auto Pairings<F>::eta_t_loop(const Affine<F>& p, const Affine<F>& q) const -> Value {
  if (has_sparse_roots(curve_.field)) return eta_t_loop_by_roots(p, q);
  const Value f = walk({{1}}, (m_ + 1) / 2, {p.x, -curve_.mu() * p.y}, {q});
  return product(f, chord(p, q));
}

// The same value with the factors taken last to first. The accumulator is then never cubed: the
// powers fall on the coordinates, as roots of P's and cubes of Q's.
// Cost of two triplings: 21M + 6S + 4R.
template <class F>
auto Pairings<F>::eta_t_loop_by_roots(const Affine<F>& p, Affine<F> q) const -> Value {
  const int n = (m_ + 1) / 2;
  Affine<F> v = {root(p.x) - (n - 1) * curve_.b, (n % 2 == 0 ? 1 : -1) * curve_.mu() * root(p.y)};
  const auto take_nine = [&] {
    Value factor = nine(v, q);
    v = {frobenius(v.x, -2), frobenius(v.y, -2)};
    q = {cube(cube(q.x)), frobenius(q.y, 2)};
    return factor;
  };
  const Value line = chord(p, q);
  Value f = product(take_nine(), line);
  program::repeat(n / 2 - 1, std::tie(f, v, q), [&] { f = product(f, take_nine()); });
  return n % 2 == 0 ? f : product(f, triple(v, q));
}

// f_{N,P}(psi(Q)) for N = q + mu 3^n + 1, with the additions put off to the end, where the three
// points lie on one line.
template <class F>
auto Pairings<F>::tate_loop(const Affine<F>& p, const Affine<F>& q) const -> Value {
  const int n = (m_ + 1) / 2;
  const Value half = walk({{1}}, n, p, {q});
  const Value whole = walk(half, m_ - n, tripled(p, n), {q});
  return product(product(whole, chord({p.x, -p.y}, q)),
                 tower_.power_q(half, curve_.mu() == 1 ? 0 : 3));
}

// Lee, Lee and Park's Algorithm 3. It starts from the chord, and is one tripling shorter than
// eta-t.
template <class F>
auto Pairings<F>::r_ate_loop(const Affine<F>& p, const Affine<F>& q) const -> Value {
  return walk(chord({p.x, curve_.mu() * p.y}, q), (m_ - 1) / 2, tripled(p, (m_ + 1) / 2), {q});
}

// u^(-mu 3^n) for a unitary u.
template <class F>
auto Pairings<F>::signed_power(const Value& u, int n) const -> Value {
  return tower_.power_q(power(u, n), curve_.mu() == 1 ? 3 : 0);
}

// f^((q^6 - 1)/N) = f^((q^3 - 1)(q + 1)(q + 1 - mu 3^((m+1)/2))). Cost: 75M + I.
template <class F>
auto Pairings<F>::final_exponentiation(const Value& f) const -> Value {
  const Value w = tower_.unitary_power_q_plus_1(unitary(f));
  const Value w_q_plus_1 = tower_.unitary_power_q_plus_1(w);
  return product(w_q_plus_1, signed_power(w, (m_ + 1) / 2));
}

// The pairings are fixed powers of one another, and each power is a Frobenius map.
template <class F>
auto Pairings<F>::from_eta_t(Pairing pairing, const Value& eta_t) const -> Value {
  if (pairing == Pairing::eta_t) return eta_t;
  // eta is the cube root of a conjugate of tate, so it takes one cube fewer.
  const int cubes = (m_ - 1) / 2 - (pairing == Pairing::eta ? 1 : 0);
  const int power_of_q = pairing == Pairing::r_ate ? 6 : pairing == Pairing::eta ? 5 : 1;
  return tower_.power_q(signed_power(eta_t, cubes), power_of_q);
}

template <class F>
auto Pairings<F>::from_tate(Pairing pairing, const Value& tate) const -> Value {
  if (pairing == Pairing::eta_t) return tower_.power_q(signed_power(tate, (m_ + 1) / 2), 4);
  if (pairing == Pairing::eta) return tower_.power_q(power(tate, -1), 4);
  return tower_.power_q(tate, pairing == Pairing::r_ate ? 5 : 0);
}

template <class F>
auto Pairings<F>::loop(Algorithm algorithm, const Affine<F>& p, const Affine<F>& q) const -> Value {
  if (algorithm == Algorithm::eta_t) return eta_t_loop(p, q);
  if (algorithm == Algorithm::r_ate) return r_ate_loop(p, q);
  return algorithm == Algorithm::miller ? tate_loop(p, q) : walk({{1}}, m_, p, {q});
}

template <class F>
auto Pairings<F>::finish(Method method, const Value& f) const -> Value {
  const auto [pairing, algorithm] = method;
  if (algorithm == Algorithm::eta_t) return from_eta_t(pairing, final_exponentiation(f));
  if (algorithm == Algorithm::miller) return from_tate(pairing, final_exponentiation(f));
  if (algorithm == Algorithm::r_ate)
    return from_tate(pairing, tower_.power_q(final_exponentiation(f), 1));
  const Value eta = unitary(f);
  return pairing == Pairing::eta ? eta : from_tate(pairing, tower_.power_q(power(eta, 1), 2));
}

template class Pairings<Fq>;
template class Pairings<Fqn<5>>;

}  // namespace pairbatch::pairing::ternary
