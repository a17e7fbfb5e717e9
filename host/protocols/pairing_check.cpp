#include "host/protocols/pairing_check.hpp"

#include <array>

#include <pairbatch/verdict.hpp>

#include "host/protocols/distinct.hpp"
#include "host/protocols/eip_encoding.hpp"
#include "host/protocols/equations.hpp"

namespace pairbatch::signature {
namespace {

Verdict verdict_on_point(std::uint8_t code) {
  const Status status{code};
  if (status == Status::ok) return Verdict::valid;
  if (status == Status::p_off_curve) return Verdict::point_off_curve;
  return status == Status::p_outside_subgroup ? Verdict::point_outside_subgroup
                                              : Verdict::point_outside_field;
}

// Adds them to the equations' points, and asks for their statuses.
std::shared_ptr<Download> validate(const groups::PairingSteps& steps, Side side,
                                   const Distinct& elements, Points& points) {
  const Rows rows = steps.executor.stage(elements.all().size(), steps.curve.element_bytes());
  for (std::size_t i = 0; i < rows.size(); ++i) copy_into(rows[i], elements.all()[i]);
  const auto [statuses, members] = steps.points(side).validate(steps.executor.upload(rows));
  points.add(side, members);
  return steps.executor.request(statuses);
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
  const std::array downloads = {validate(steps, Side::p, ps, equations.points),
                                validate(steps, Side::q, qs, equations.points)};
  const View of_p = executor.rows_of(*downloads[0]).bytes();
  const View of_q = executor.rows_of(*downloads[1]).bytes();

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

  const std::vector<bool> holds = which_hold(steps, equations);
  auto next = holds.begin();
  for (Verdict& verdict : verdicts) {
    if (verdict == Verdict::valid && !*next++) verdict = Verdict::mismatch;
  }
  return results;
}

}  // namespace

Plan pairing_check_plan(const pairing::Curve& curve) {
  return plan_over<View>(groups::PairingSteps::leading_program(curve, usual_method(curve)),
                         std::bind_front(check_pairings, std::cref(curve)));
}

}  // namespace pairbatch::signature
