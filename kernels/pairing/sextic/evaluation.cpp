#include "kernels/pairing/sextic/evaluation.hpp"

#include "kernels/pairing/sextic/ate.hpp"

namespace pairbatch::pairing::prime {
namespace {

template <class F>
Point<F> point_of(const Argument& argument) {
  const auto [x, y] = point_from<F>(argument.coordinates);
  return {x, y, 1};
}

}  // namespace

Evaluation evaluate(const Curve& curve, Pairing pairing, const Argument& p, const Argument& q) {
  const Parameters parameters(curve);
  const G1 g1(parameters);
  const Pair pair = {point_of<Fq>(p), point_of<Fp2>(q)};
  const Tested of_p = {p, g1.contains(pair.p.x, pair.p.y), g1.is_in_subgroup(pair.p)};
  const Mask q_is_on_curve = G2(parameters).contains(pair.q.x, pair.q.y);
  const auto [f, q_is_in_subgroup] = miller(parameters, pairing, pair);
  return {status_of(of_p, {q, q_is_on_curve, q_is_in_subgroup}),
          program::parts_of(final_exponentiation(parameters, f)), program::parts_of(f)};
}

std::vector<Fq> finish(const Curve& curve, const std::vector<Fq>& f) {
  return program::parts_of(final_exponentiation(Parameters(curve), program::from_parts<Fp12>(f)));
}

}  // namespace pairbatch::pairing::prime
