#include "host/protocols/pairing_check.hpp"

#include <pairbatch/verdict.hpp>

#include "host/protocols/decoding.hpp"
#include "host/protocols/distinct.hpp"
#include "host/protocols/eip_encoding.hpp"
#include "host/protocols/equations.hpp"

namespace pairbatch::signature {
namespace {

// Adds them to the equations' points.
std::vector<Status> validate(const groups::PairingSteps& steps, Side side, const Distinct& elements,
                             Points& points) {
  Validated all = validated(steps.points(side), elements.all());
  points.add(side, all.members);
  return std::move(all.statuses);
}

// Each q is a base, so the points of a verifying key that many proofs share are merged.
Rows check_pairings(const pairing::Curve& curve, Executor& executor, std::span<const View> inputs) {
  const EipEncoding encoding(curve);
  const Rows results = executor.stage(inputs.size(), 1);
  const std::span verdicts = results.as<Verdict>();
  std::ranges::fill(verdicts, Verdict::valid);
  Distinct ps;
  Distinct qs;
  Terms pairs;  // of each input
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!encoding.allows_length(inputs[i].size())) verdicts[i] = Verdict::wrong_length;
    for (View rest = inputs[i]; verdicts[i] == Verdict::valid && !rest.empty();
         rest = rest.subspan(encoding.pair_bytes())) {
      const View pair = rest.first(encoding.pair_bytes());
      pairs.add({ps.number_of(encoding.raw_element(pair, Side::p)),
                 qs.number_of(encoding.raw_element(pair, Side::q))});
    }
    pairs.close_list();
  }
  const groups::PairingSteps steps(executor, curve);
  Equations equations;
  const std::vector<Status> of_p = validate(steps, Side::p, ps, equations.points);
  const std::vector<Status> of_q = validate(steps, Side::q, qs, equations.points);

  for (std::uint32_t q = 0; q < qs.all().size(); ++q) equations.bases.push_back({Side::q, q});
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (const auto& [p, q] : pairs[i]) {
      if (verdicts[i] == Verdict::valid) verdicts[i] = verdict_on_point(of_p[p]);
      if (verdicts[i] == Verdict::valid) verdicts[i] = verdict_on_point(of_q[q]);
    }
    if (verdicts[i] != Verdict::valid) continue;
    for (const Term& term : pairs[i]) equations.terms.add(term);
    equations.terms.close_list();
  }

  decide(steps, equations, verdicts);
  return results;
}

}  // namespace

Plan pairing_check_plan(const pairing::Curve& curve) {
  return plan_over<View>(groups::PairingSteps::leading_program(curve, usual_method(curve)),
                         std::bind_front(check_pairings, std::cref(curve)));
}

}  // namespace pairbatch::signature
