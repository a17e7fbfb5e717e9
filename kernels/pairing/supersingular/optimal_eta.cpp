#include "kernels/pairing/supersingular/optimal_eta.hpp"

#include <vector>

namespace pairbatch::pairing {
namespace {

using Points = Octuplings::Points;

const Fq12 one = {{{1}}};

// In all of these, n is the integer nearest m/6.
class Loops {
 public:
  Loops(const Curve& curve, const Divisor& p, const Divisor& q)
      : curve_(curve), m_(curve.field.degree()), n_((m_ + 1) / 6), steps_(curve, p, q) {}

  // A is the value after n octuplings, and F after 2n.
  [[nodiscard]] Fq12 optimal() const {
    Points r = start();
    Fq12 a;
    Fq12 f = one;
    // One loop serves both halves, so that an FPGA's microcode holds its body once.
    program::repeat(2, std::tie(a, f, r[0], r[1]), [&] {
      a = f;
      f = steps_.walk(n_, f, r);
    });
    a = to_the_mu(a);
    if (m_ % 6 == 1) f = frobenius(f, 1);
    f = closed(shared_product(power_q(shared_product(f, a), m_, 3), a), steps_.points());
    return m_ % 6 == 1 ? f : frobenius(f, -1);
  }

  // (m - 1)/2 octuplings from -mu P, and then the function of one quadrupling.
  [[nodiscard]] Fq12 eta_t() const {
    Points r = start();
    for (TwinPoint& point : r) point.y = point.y + (curve_.mu() == 1 ? 1 : 0);
    const Fq12 f = steps_.walk((m_ - 1) / 2, one, r);
    return steps_.times(frobenius(f, 2), r, [](const TwinPoint& v) {
      return Cubic{1, v.x + root(v.x), root(v.x), root(v.y)};
    });
  }

  [[nodiscard]] Fq12 eta() const {
    Points r = start();
    return steps_.walk(m_, one, r);
  }

  // With t = 8^n, N is 4t^4 + 4mu t^3 + 2t^2 + 2mu t + 1, or for m = 5 modulo 6 a quarter of
  // t^4 + 2mu t^3 + 2t^2 + 4mu t + 4. The additions are put off to the end. With i = q^3, that
  // polynomial is the multiple which `closed` ends, times its conjugate under i -> -i.
  [[nodiscard]] Fq12 tate() const {
    Points r = start();
    std::vector<Fq12> f = {one};
    std::vector<Fq12> closings;
    for (int k = 0; k < 4; ++k) {
      if (k < 3) closings.push_back(closed(one, k == 0 ? steps_.points() : steps_.raised(r, -3)));
      f.push_back(steps_.walk(n_, f.back(), r));
    }
    const Fq12 by_1_less_i = shared_product(closings[1], power_q(closings[1], m_, 9));
    const std::vector<Fq12> terms = {closings[0],
                                     to_the_mu(by_1_less_i),
                                     power_q(closings[2], m_, 9),
                                     to_the_mu(f[1]),
                                     f[2],
                                     to_the_mu(f[3]),
                                     f[4]};
    const std::array squarings =
        m_ % 6 == 1 ? std::array{0, 0, 1, 1, 1, 2, 2} : std::array{-1, -2, -2, 0, -1, -1, -2};
    Fq12 product = frobenius(terms[0], squarings[0]);
    for (std::size_t i = 1; i < terms.size(); ++i) {
      product = shared_product(product, frobenius(terms[i], squarings.at(i)));
    }
    return product;
  }

 private:
  [[nodiscard]] Points start() const { return steps_.raised(steps_.points(), 3); }

  [[nodiscard]] Fq12 to_the_mu(const Fq12& f) const { return curve_.mu() == 1 ? f : conjugate(f); }

  // f times the function that ends the optimal loop from these points:
  //   y + X x^2 + (X^2 + X) x + X^2 + Y + b,
  // which vanishes twice at the point whose coordinates' squares are (X, Y).
  [[nodiscard]] Fq12 closed(const Fq12& f, const Points& points) const {
    return steps_.times(f, points, [&](const TwinPoint& p) {
      const auto [x, y] = m_ % 6 == 1
                              ? TwinPoint{root(p.x) + 1, root(p.y) + p.x + (n_ + (m_ + 1) / 2)}
                              : TwinPoint{square(p.x), square(p.y)};
      return Cubic{0, x, square(x) + x, square(x) + y + curve_.b};
    });
  }

  const Curve& curve_;
  int m_;
  int n_;
  Octuplings steps_;
};

// The pairings are fixed powers of one another. Section 1 lists them.
class Powers {
 public:
  explicit Powers(const Curve& curve) : mu_(curve.mu()), m_(curve.field.degree()) {}

  // f^((q^6 - 1)(q^2 + 1)(q^2 + (q + 1)(1 - mu 2^((m+1)/2)))). Cost: at most 267M + I.
  [[nodiscard]] Fq12 final_exponentiation(const Fq12& f) const {
    const Fq12 u = unitary_part(f);
    const Fq12 v = shared_product(u, power_q(u, m_, 2));
    const Fq12 w = shared_product(v, power_q(v, m_, 1));
    const Fq12 most = shared_product(power_q(v, m_, 2), w);
    return shared_product(most, half_power(w));
  }

  [[nodiscard]] Fq12 tate_from_opt_eta(const Fq12& v) const {
    return shared_product(v, shared_product(power_q(v, m_, 5), power_q(v, m_, 10)));
  }

  [[nodiscard]] Fq12 tate_from_eta(const Fq12& eta) const {
    return power_q(frobenius(eta, 1), m_, 3);
  }

  [[nodiscard]] Fq12 tate_from_loop_of_eta_t(const Fq12& f) const {
    const Fq12 u = unitary_part(f);
    return shared_product(shared_product(power_q(u, m_, 3), conjugate(u)),
                          power_q(half_power(u), m_, 4));
  }

  [[nodiscard]] Fq12 from_tate(Pairing pairing, const Fq12& tate) const {
    if (pairing == Pairing::tate) return tate;
    const Fq12 u = power_q(tate, m_, pairing == Pairing::opt_eta ? 0 : 9);
    if (pairing == Pairing::eta) return frobenius(u, -1);
    const Fq12 w = shared_product(u, power_q(u, m_, 1));
    if (pairing == Pairing::eta_t) return shared_product(w, half_power(u));
    return shared_product(shared_product(power_q(u, m_, 2), w), conjugate(half_power(w, -1)));
  }

 private:
  // u^(-mu 2^((m+1)/2 + more)) for a unitary u.
  [[nodiscard]] Fq12 half_power(const Fq12& u, int more = 0) const {
    const Fq12 power = frobenius(u, (m_ + 1) / 2 + more);
    return mu_ == 1 ? conjugate(power) : power;
  }

  int mu_;
  int m_;
};

}  // namespace

Fq12 genus_2_loop(const Curve& curve, Algorithm algorithm, const Divisor& p, const Divisor& q) {
  // The pairings are symmetric. The loop squares p's coordinates, so p should be the narrow one.
  if (p.is_wide && !q.is_wide) return genus_2_loop(curve, algorithm, q, p);
  const Loops loops(curve, p, q);
  Fq12 f = algorithm == Algorithm::opt_eta ? loops.optimal()
           : algorithm == Algorithm::eta_t ? loops.eta_t()
           : algorithm == Algorithm::eta   ? loops.eta()
                                           : loops.tate();
  for (const Divisor& side : {p, q}) {
    if (side.is_wide) f = select(side.is_doubled, frobenius(f, -1), f);
  }

  return f;
}

Fq12 genus_2_finish(const Curve& curve, Method method, const Fq12& f) {
  const auto [pairing, algorithm] = method;
  const Powers powers(curve);
  const Fq12 own = algorithm == Algorithm::eta ? unitary_part(f) : powers.final_exponentiation(f);
  if (name_of(algorithm) == name_of(pairing)) return own;
  return powers.from_tate(pairing, algorithm == Algorithm::opt_eta ? powers.tate_from_opt_eta(own)
                                   : algorithm == Algorithm::eta_t
                                       ? powers.tate_from_loop_of_eta_t(f)
                                   : algorithm == Algorithm::eta ? powers.tate_from_eta(own)
                                                                 : own);
}

}  // namespace pairbatch::pairing
