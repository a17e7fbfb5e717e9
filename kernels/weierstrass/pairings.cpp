#include "kernels/weierstrass/pairings.hpp"

#include <map>

#include "kernels/pairing/windows.hpp"
#include "kernels/weierstrass/final_power.hpp"
#include "kernels/weierstrass/miller.hpp"
#include "kernels/weierstrass/scott.hpp"

namespace pairbatch::pairing::weierstrass {
namespace {

constexpr WindowRules rules = {.addition = 1.6, .widest = 3};

// Lee, Lee and Park's Algorithm 2: a multiple is reached from the largest one that is known, m, as
// cm + d, by loops on c and d.
template <class Group, class Element>
class Multiples {
 public:
  Multiples(const Group& group, const Element& base) : group_(group), known_{{1, base}} {}

  Element operator[](const mpz_class& n) {
    if (n < 0) return group_.negative((*this)[-n]);
    const auto& [m, base] = *std::prev(known_.upper_bound(n));
    Element multiple = multiple_by_windows(group_, base, n / m, rules);
    if (n % m != 0) multiple = group_.add(multiple, (*this)[n % m]);
    known_.emplace(n, multiple);
    return multiple;
  }

 private:
  const Group& group_;
  std::map<mpz_class, Element> known_;
};

Jacobian point_of(const Jacobian& point) { return point; }
Jacobian point_of(const Step& step) { return step.point; }

template <class KnownMultiples>
Mask satisfies(const Points& points, KnownMultiples& multiples,
               const std::vector<Relation>& relations) {
  const auto value_of = [&](const Term& term) {
    return points.endomorphism(point_of(multiples[term.multiple]), term.power);
  };
  Mask all = {1};
  for (const Relation& relation : relations) {
    Jacobian sum = value_of(relation.front());
    for (std::size_t i = 1; i + 1 < relation.size(); ++i)
      sum = points.add(sum, value_of(relation[i]));
    all = all & Points::are_equal(sum, Points::negative(value_of(relation.back())));
  }
  return all;
}

// The point and its conjugates are three, and lie on a line over GF(q). All such points have order
// r.
Mask has_trace_zero(const Jacobian& point) {
  const auto& [x, y, z] = point;
  return is_zero(x[1] * y[2] - x[2] * y[1]) & !(is_zero(x[1]) & is_zero(x[2]));
}

class Pair {
 public:
  Pair(const Curve& curve, const Argument& p, const Argument& q)
      : given_p_(p),
        given_q_(q),
        model_(curve),
        p_(curve_.from(p.coordinates)),
        q_(twist_.from(q.coordinates)) {}

  [[nodiscard]] Evaluation by(Algorithm algorithm) const {
    const bool walks_q = algorithm == Algorithm::r_ate || algorithm == Algorithm::ate_i;
    const auto [f, has_order_r] = loop(algorithm);
    const Fq status =
        walks_q ? status_given(test_p(), has_order_r) : status_given(has_order_r, test_q());
    const Fqk value = algorithm == Algorithm::tzv ? finish_tzv(f) : final_power(model_, f);
    return {status, model_.in_stated_basis(value), model_.in_stated_basis(f)};
  }

  [[nodiscard]] Evaluation one_loop(const std::vector<Mask>& is_loop) const {
    const std::vector<Homogeneous> partners = conjugates_of_q();
    Homogeneous partner = partners[0];
    for (std::size_t i = 1; i < partners.size(); ++i)
      partner = choose(is_loop[i], partners[i], partner);
    const Mask p_has_order_r = test_p();
    return {status_given(p_has_order_r, test_q()), tzv_loop({partner}).coefficients()};
  }

  // tate is f^((q^3 - 1) q^2).
  static Fqk finish_tzv(const Fqk& f) { return power_q(unitary_part(f), 2); }

 private:
  [[nodiscard]] Fq status_given(Mask p_has_order_r, Mask q_has_order_r) const {
    return status_of({given_p_, curve_.contains(p_), p_has_order_r},
                     {given_q_, twist_.contains(q_), q_has_order_r});
  }

  [[nodiscard]] MillerValue loop(Algorithm algorithm) const {
    switch (algorithm) {
      case Algorithm::r_ate:
        return r_ate_loop();
      case Algorithm::ate_i:
        return ate_i_loop();
      case Algorithm::scott_3:
        return loop_with_stored_lines(curve_, p_, twist_.as_partner(q_));
      case Algorithm::scott_4:
        return loop_with_two_accumulators(curve_, p_, twist_.as_partner(q_));
      case Algorithm::tzv:
        return {tzv_loop(conjugates_of_q()), test_p()};
      default:
        return tate_loop();
    }
  }

  [[nodiscard]] MillerValue tate_loop() const {
    const Miller miller(curve_, {twist_.as_partner(q_)});
    const Step base = miller.start(p_);
    const Step last = multiple_by_windows(miller, base, model_.r - 1, rules);
    const bool is_tzp = model_.curve.family == Family::tzp;
    return {miller.value_of_opposites(last, base),
            is_tzp ? test_p() : Points::are_equal(last.point, Points::negative(p_))};
  }

  [[nodiscard]] MillerValue ate_i_loop() const {
    const Miller miller(twist_, {curve_.as_partner(p_)});
    const mpz_class length = loops_of(model_.curve).ate_i;
    return {miller.value(multiple_by_windows(miller, miller.start(q_), length, rules)), test_q()};
  }

  // The subgroup test goes first, as its multiples lead to the pairing's.
  [[nodiscard]] MillerValue r_ate_loop() const {
    const Miller miller(twist_, {curve_.as_partner(p_)});
    Multiples multiples(miller, miller.start(q_));
    const Mask has_order_r = satisfies(twist_, multiples, relations_of_q(model_.curve));

    const auto [ate_i, a, b, j] = loops_of(model_.curve);
    const Step of_a = miller.frobenius(multiples[a], j);
    const Step of_b = multiples[b];
    mpz_class total = a;
    for (int i = 0; i < j; ++i) total *= model_.q;
    return {(total + b) % model_.r == 0 ? miller.value_of_opposites(of_b, of_a)
                                        : miller.value(miller.add(of_b, of_a)),
            has_order_r};
  }

  [[nodiscard]] std::vector<Homogeneous> conjugates_of_q() const {
    std::vector<Homogeneous> conjugates;
    for (const int i : {0, 1, 2})
      conjugates.push_back(twist_.as_partner(twist_.endomorphism(q_, 4 * i)));
    return conjugates;
  }

  [[nodiscard]] Fqk tzv_loop(const std::vector<Homogeneous>& partners) const {
    const Miller miller(curve_, partners);
    return miller.value(multiple_by_windows(miller, miller.start(p_), model_.q, rules));
  }

  [[nodiscard]] Mask test_p() const {
    if (model_.curve.family == Family::tzp) return has_trace_zero(p_);
    if (2 * model_.r > model_.q + 1 + 2 * sqrt(model_.q)) return {1};  // no room for a cofactor
    Multiples multiples(curve_, p_);
    return satisfies(curve_, multiples, {{{model_.r - 1, 0}, {1, 0}}});
  }

  [[nodiscard]] Mask test_q() const {
    if (model_.curve.family == Family::tzp) return has_trace_zero(q_);
    Multiples multiples(twist_, q_);
    return satisfies(twist_, multiples, relations_of_q(model_.curve));
  }

  const Argument& given_p_;
  const Argument& given_q_;
  Model model_;
  Points curve_{model_, Side::p};
  Points twist_{model_, Side::q};
  Jacobian p_;
  Jacobian q_;
};

}  // namespace

Evaluation evaluate(const Curve& curve, Algorithm algorithm, const Argument& p, const Argument& q) {
  return Pair(curve, p, q).by(algorithm);
}

Evaluation one_loop(const Curve& curve, const std::vector<Mask>& is_loop, const Argument& p,
                    const Argument& q) {
  return Pair(curve, p, q).one_loop(is_loop);
}

std::vector<Fq> join_loops(const Curve& curve, const std::vector<std::vector<Fq>>& values) {
  const Model model(curve);
  Fqk f = 1;
  for (int power = 0; const std::vector<Fq>& value : values) {
    f = f * power_q(Fqk(model.values, value), power);
    power += 4;
  }
  return Pair::finish_tzv(f).coefficients();
}

}  // namespace pairbatch::pairing::weierstrass
