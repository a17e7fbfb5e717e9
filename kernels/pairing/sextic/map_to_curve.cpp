#include "kernels/pairing/sextic/map_to_curve.hpp"

#include "kernels/algebra/prime_roots.hpp"

namespace pairbatch::pairing::prime {
namespace {

// y^2 = x^3 + ax + b, from RFC 9380, section 8.8. The RFC lists its isogeny's coefficients; here
// Velu's formulas give the same map from the x of its kernel, followed by (x/c^2, y/c^3).
struct IsogenousCurve {
  Constant a;
  Constant b;
  Constant non_square;  // the RFC's Z
  std::vector<Constant> kernel;
  int c;
};

// The kernel is this curve's only subgroup of order 11, which the reference finds for itself.
IsogenousCurve curve_for_g1() {
  const auto hex = [](const char* digits) { return Constant{mpz_class(digits, 16)}; };
  return {hex("144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428"
              "082d584c1d"),
          hex("12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc"
              "48e98e172be0"),
          {11},
          {hex("10ef325dd1e98bdf0d97a4c6b7f968ed7f31f2fbff088acb39d5319cfc261ea18773405f325612742f0"
               "c5d90634bcf4"),
           hex("d7f2d0d03ae035321eed4c1479d13251abf0e9a96479623eb5380b575e319851fb5e5a8b43b9c1a4688"
               "0f54bf2b2f7c"),
           hex("105249b4cac630ce5aa18e6c1189a18c82019b4e12e491fbac012c259ca3a67f638560b8bb416af02a4"
               "724385ed0fc8e"),
           hex("140d41735b10ce710727cd9356905701a2b866b803baa468948b7f423ddcc560c9a8f1cd5f8ed4297c3"
               "7464fb8bfe4a7"),
           hex("1665a9c648e78314490a94f654d9b1039ab85847223bfaed9aa54f0f07736d122d1ceca1ac0e9123e75"
               "3fde16e97c3d7")},
          11};
}

IsogenousCurve curve_for_g2() { return {{0, 240}, {1012, 1012}, {-2, -1}, {{-6, 6}}, -3}; }

// Of the point (n/d, y). With e = 1/(x - k), each k of the kernel adds v e + w e^2 to x, and the
// derivative of that to y's factor. The sums are kept over the square and the cube of one
// denominator.
template <class F>
Point<F> isogeny(const IsogenousCurve& curve, const F& n, const F& d, const F& y) {
  F x_sum = n;
  F y_sum = 1;
  F poles = 1;
  const F dd = square(d);
  for (const Constant& k : curve.kernel) {
    const F v = (6 * k * k + 2 * curve.a).as<F>();
    const F w = (4 * ((k * k + curve.a) * k + curve.b)).as<F>() * d;
    const F gap = n - k.as<F>() * d;
    const F v_gap = v * gap;
    const F scale = square(poles) * dd;
    x_sum = x_sum * square(gap) + (v_gap + w) * scale;
    y_sum = y_sum * (square(gap) * gap) - (v_gap + 2 * w) * (scale * poles);
    poles = poles * gap;
  }
  const F c_poles = curve.c * poles;
  return {x_sum * c_poles, y * y_sum * d, square(c_poles) * (c_poles * d)};
}

template <class F>
F with_sign_of(const F& u, const F& y) {
  return select(differ(sign_of(u), sign_of(y)), -y, y);
}

// RFC 9380, section 6.6.2, with x1 = n/d left as a fraction. If g(x1) is no square, then
// x2 = Z u^2 x1 has g(x2) = (Z u^2)^3 g(x1).
template <class F>
Point<F> simplified_swu(const F& u) {
  const IsogenousCurve curve = Group<F>::is_twist ? curve_for_g2() : curve_for_g1();
  const F a = curve.a.as<F>();
  const F b = curve.b.as<F>();
  const F zuu = curve.non_square.as<F>() * square(u);
  const F t = square(zuu) + zuu;
  const F n = b * (t + 1);
  const F d = a * select(is_zero(t), curve.non_square.as<F>(), -t);
  const F ddd = square(d) * d;
  const auto [is_square, root] =
      root_of_ratio((square(n) + a * square(d)) * n + b * ddd, ddd, curve.non_square);
  const F y = select(is_square, root, zuu * u * root);
  return isogeny(curve, select(is_square, n, zuu * n), d, with_sign_of(u, y));
}

// RFC 9380, section 6.6.1, where its rule gives Z = 1 on both of BN254's curves.
template <class F>
Point<F> shallue_van_de_woestijne(const Group<F>& group, const F& u) {
  const Constant g_of_1 = group.b() + Constant{1};
  const F half = inverse(Constant{2}).as<F>();
  const F root = with_sign_of(F(0), square_root(-3 * g_of_1).as<F>());
  const F t = square(u) * g_of_1.as<F>();
  const F scale = (1 - t) * inverse((1 - t) * (1 + t));
  const F offset = u * scale * root;
  const F x1 = -half - offset;
  const F x2 = offset - half;
  const F x3 = square(square(1 + t) * inverse((1 - t) * (1 + t))) *
                   (-4 * g_of_1 * inverse(Constant{3})).as<F>() +
               1;
  const auto lifts = [&](const F& x) { return square_root(group.right_hand_side(x)).is_square; };
  const F x = select(lifts(x1), x1, select(lifts(x2), x2, x3));
  return {x, with_sign_of(u, square_root(group.right_hand_side(x)).value), 1};
}

}  // namespace

template <class F>
Point<F> hash_to_curve(const Group<F>& group, const F& u0, const F& u1) {
  const auto map = [&](const F& u) {
    return group.parameters().is_bn ? shallue_van_de_woestijne(group, u) : simplified_swu(u);
  };
  const Point<F> first = map(u0);
  return group.clear_cofactor(group.add(first, map(u1)));
}

template Point<Fq> hash_to_curve(const G1&, const Fq&, const Fq&);
template Point<Fp2> hash_to_curve(const G2&, const Fp2&, const Fp2&);

}  // namespace pairbatch::pairing::prime
