#include "kernels/trace_zero/pairings.hpp"

#include "kernels/algebra/point_field.hpp"
#include "kernels/pairing/elliptic_group.hpp"
#include "kernels/pairing/eta_t.hpp"
#include "kernels/pairing/ternary_eta_t.hpp"
#include "kernels/pairing/windows.hpp"

namespace pairbatch::pairing::trace_zero {
namespace {

// The curve's points over GF(q^n), with every addition through one routine.
template <class F>
struct SharedGroup : EllipticGroup<F> {
  using Member = Projective<F>;

  [[nodiscard]] Member add(const Member& p, const Member& q) const {
    const auto sum = [this](const Member& a, const Member& b) {
      return EllipticGroup<F>::add(a, b);
    };
    return program::call_folded(0, sum, p, q);
  }
};

// Here q is the size of the base field, and sigma is the q-th power.
template <std::size_t n, template <class> class Pairings>
class TraceZero {
 public:
  using F = Fqn<n>;
  using Value = typename Pairings<F>::Value;

  explicit TraceZero(const Curve& curve)
      : curve_(curve), m_(curve.field.degree()), pairings_(curve) {}

  [[nodiscard]] Evaluation evaluate(Method method, const Argument& first,
                                    const Argument& second) const {
    const Affine<F> p = point_from<F>(first.coordinates);
    const Affine<F> q = point_from<F>(second.coordinates);
    return {
        status_of({first, is_on_elliptic_curve(curve_, p), has_order_r(p)},
                  {second, is_on_elliptic_curve(curve_, q), has_order_r(q)}),
        program::parts_of(method.algorithm == Algorithm::tzv
                              ? finish(method.pairing, pairings_.walk({{1}}, m_, p, partners(q)))
                              : pairings_.pair(method, p, q))};
  }

  [[nodiscard]] Evaluation one_loop(const std::vector<Mask>& is_loop, const Argument& first,
                                    const Argument& second) const {
    const Affine<F> p = point_from<F>(first.coordinates);
    const Affine<F> q = point_from<F>(second.coordinates);
    const Mask passes = has_order_r(choose(is_loop[0], p, q));
    Affine<F> partner = q;
    for (std::size_t i = 1; i < n; ++i) partner = choose(is_loop[i], partners(q)[i], partner);
    return {status_of({first, is_on_elliptic_curve(curve_, p), passes | !is_loop[0]},
                      {second, is_on_elliptic_curve(curve_, q), passes | is_loop[0]}),
            program::parts_of(pairings_.walk({{1}}, m_, p, {partner}))};
  }

  [[nodiscard]] std::vector<Fq> join(Pairing pairing,
                                     const std::vector<std::vector<Fq>>& values) const {
    const auto times = [this](const Value& x, const Value& y) { return pairings_.product(x, y); };
    Value f;
    for (int i = 0; const std::vector<Fq>& coefficients : values) {
      const Value factor =
          pairings_.with_coefficients_to_the(program::from_parts<Value>(coefficients), m_ * i);
      f = i++ == 0 ? factor : program::call_folded(0, times, f, factor);
    }
    return program::parts_of(finish(pairing, f));
  }

 private:
  // Theorem 3.14 evaluates loop i at sigma^(ij) of the distorted Q, with j = 4 or 18. That power
  // fixes the distortion map's constants, and so passes to Q.
  [[nodiscard]] static std::vector<Affine<F>> partners(const Affine<F>& q) {
    constexpr int j = n == 3 ? 4 : 18;
    std::vector<Affine<F>> conjugates = {q};
    while (conjugates.size() < n) {
      conjugates.push_back({power_q(conjugates.back().x, j), power_q(conjugates.back().y, j)});
    }
    return conjugates;
  }

  // tate is f^((q^h - 1)(h/n) q^(h-1)) for h = k/2, and h/n is the characteristic.
  [[nodiscard]] Value finish(Pairing pairing, const Value& f) const {
    const int h = static_cast<int>(curve_.embedding_degree()) / 2;
    return pairings_.from_tate(pairing, pairings_.power(pairings_.unitary(f), m_ * (h - 1) + 1));
  }

  // Over GF(q^n), the only points of order r have trace zero. A multiple by the characteristic
  // takes no product, so the digits of r are in that base.
  [[nodiscard]] Mask has_order_r(const Affine<F>& point) const {
    const SharedGroup<F> group{EllipticGroup<F>(curve_)};
    const WindowRules rules = {.addition = 20, .radix = curve_.field.characteristic()};
    const Projective<F> base = {point.x, point.y, 1};
    return is_zero(multiple_by_windows(group, base, mpz_class(curve_.r), rules).z);
  }

  const Curve& curve_;
  int m_;
  Pairings<F> pairings_;
};

template <class Function>
auto on(const Curve& curve, const Function& function) {
  return curve.family == Family::tz2 ? function(TraceZero<3, BinaryPairings>(curve))
                                     : function(TraceZero<5, ternary::Pairings>(curve));
}

}  // namespace

Evaluation evaluate(const Curve& curve, Method method, const Argument& p, const Argument& q) {
  return on(curve, [&](const auto& group) { return group.evaluate(method, p, q); });
}

Evaluation one_loop(const Curve& curve, const std::vector<Mask>& is_loop, const Argument& p,
                    const Argument& q) {
  return on(curve, [&](const auto& group) { return group.one_loop(is_loop, p, q); });
}

std::vector<Fq> join_loops(const Curve& curve, Pairing pairing,
                           const std::vector<std::vector<Fq>>& values) {
  return on(curve, [&](const auto& group) { return group.join(pairing, values); });
}

}  // namespace pairbatch::pairing::trace_zero
