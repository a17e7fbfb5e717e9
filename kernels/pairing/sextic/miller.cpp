#include "kernels/algebra/windows.hpp"
#include "kernels/pairing/sextic/ate.hpp"

namespace pairbatch::pairing::prime {
namespace {

// The line x X + y Y + z Z = 0, up to a factor.
template <class F>
struct Line {
  F x;
  F y;
  F z;
};

template <class F>
Line<F> chord(const Point<F>& s, const Point<F>& t) {
  return {s.y * t.z - s.z * t.y, s.z * t.x - s.x * t.z, s.x * t.y - s.y * t.x};
}

// All but x^2 is shared with the doubling.
template <class F>
Line<F> tangent(const Group<F>& group, const Point<F>& t) {
  return {-3 * square(t.x), 2 * (t.y * t.z), square(t.y) - group.times_3b(square(t.z))};
}

// One of the line and the point is on the twist, and so x, y and z meet the powers 2, 3 and 0 of w,
// or of 1/w. The final exponentiation removes any power of w, as it does the verticals.
template <class F, class Other>
Fp12 value_at(const Parameters& parameters, const Line<F>& line, const Point<Other>& point) {
  const Fp2 x = Fp2(line.x) * Fp2(point.x);
  const Fp2 y = Fp2(line.y) * Fp2(point.y);
  const Fp2 z = Fp2(line.z) * Fp2(point.z);
  const bool is_inverse = (parameters.untwist > 0) == Group<F>::is_twist;
  return is_inverse ? Fp12{{y}, {x, z}} : Fp12{{z, x}, {0, y}};
}

// Miller's loop on the multiples of some points, each evaluated at its partner.
template <class F, class Other>
class MillerLoop {
 public:
  MillerLoop(const Parameters& parameters, std::vector<Point<F>> bases,
             std::vector<Point<Other>> partners, const mpz_class& n)
      : group_(parameters), partners_(std::move(partners)), multiples{bases} {
    const std::vector<Window> windows = windows_of(abs(n), {.addition = 1.2, .widest = 1});
    for (const Window& window : windows) {
      for (std::size_t i = 0; i < bases.size() && &window != windows.data(); ++i) {
        add(i, window.digit > 0 ? bases[i] : group_.negative(bases[i]));
      }
      // The first doubling starts from f = 1, which folds only outside a loop.
      const int apart = &window == windows.data() || window.shifts < 3 ? 1 : 0;
      for (int i = 0; i < std::min(apart, window.shifts); ++i) double_all();
      program::repeat(std::max(window.shifts - apart, 0), std::tie(f, multiples),
                      [&] { double_all(); });
    }
    if (n > 0) return;
    f = conjugate(f);
    for (Point<F>& t : multiples) t = group_.negative(t);
  }

  void add(std::size_t i, const Point<F>& addend) {
    multiply(i, chord(multiples[i], addend));
    multiples[i] = group_.add(multiples[i], addend);
  }

 private:
  void multiply(std::size_t i, const Line<F>& line) {
    const Parameters& parameters = group_.parameters();
    f = parameters.tower.product(f, value_at(parameters, line, partners_[i]));
  }

  void double_all() {
    f = group_.parameters().tower.square(f);
    for (std::size_t i = 0; i < multiples.size(); ++i) {
      multiply(i, tangent(group_, multiples[i]));
      multiples[i] = group_.twice(multiples[i]);
    }
  }

  Group<F> group_;
  std::vector<Point<Other>> partners_;

 public:
  Fp12 f = {{1}};
  std::vector<Point<F>> multiples;
};

using AteLoop = MillerLoop<Fp2, Fq>;

// With b = 6z + 2 and a = b + 1: f_a^p f_b, and the line through [ap]Q and [b]Q.
Fp12 r_ate(const Parameters& parameters, const Pair& pair) {
  AteLoop loop(parameters, {pair.q}, {pair.p}, 6 * parameters.z + 2);
  const Fp12 f_b = loop.f;
  const Point<Fp2> bq = loop.multiples.front();
  loop.add(0, pair.q);
  loop.f = parameters.tower.product(parameters.tower.frobenius(loop.f, 1), f_b);
  loop.multiples = {G2(parameters).psi(loop.multiples.front())};
  loop.add(0, bq);
  return loop.f;
}

}  // namespace

// The loop's multiple is [p]Q on a BLS12 curve, and -[p^3]Q on a BN curve. As the formulas are
// complete, that is a test of order r.
MillerValue optimal_ate(const Parameters& parameters, const std::vector<Pair>& pairs) {
  const G2 g2(parameters);
  std::vector<Point<Fp2>> qs;
  std::vector<Point<Fq>> ps;
  for (const auto& [p, q] : pairs) {
    ps.push_back(p);
    qs.push_back(q);
  }
  const mpz_class& z = parameters.z;
  AteLoop loop(parameters, qs, ps, parameters.is_bn ? mpz_class(6 * z + 2) : z);
  Point<Fp2> expected = g2.psi(qs.front());
  if (parameters.is_bn) {
    for (std::size_t i = 0; i < qs.size(); ++i) {
      loop.add(i, g2.psi(qs[i]));
      loop.add(i, G2::negative(g2.psi(g2.psi(qs[i]))));
    }
    expected = G2::negative(g2.psi(g2.psi(expected)));
  }
  return {loop.f, G2::are_equal(loop.multiples.front(), expected)};
}

MillerValue miller(const Parameters& parameters, Pairing pairing, const Pair& pair) {
  if (pairing == Pairing::opt_ate) return optimal_ate(parameters, {pair});
  if (pairing == Pairing::ate_i) {  // 6z^2 is p modulo r, and only on G2 is that multiple psi
    const AteLoop loop(parameters, {pair.q}, {pair.p}, 6 * parameters.z * parameters.z);
    return {loop.f, G2::are_equal(loop.multiples.front(), G2(parameters).psi(pair.q))};
  }
  return {pairing == Pairing::r_ate
              ? r_ate(parameters, pair)
              : MillerLoop<Fq, Fp2>(parameters, {pair.p}, {pair.q}, parameters.r).f,
          G2(parameters).is_in_subgroup(pair.q)};
}

}  // namespace pairbatch::pairing::prime
