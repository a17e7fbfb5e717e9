#include "host/protocols/pairing_check.hpp"

#include <array>

#include <pairbatch/verdict.hpp>

#include "host/protocols/distinct.hpp"
#include "host/protocols/equations.hpp"

namespace pairbatch::signature {
namespace {

bool is_blank(View bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

// A pair is six words: p's two coordinates, and q's four.
class Encoding {
 public:
  explicit Encoding(const pairing::Curve& curve)
      : curve_(curve),
        is_2537_(curve.family == pairing::Family::bls12),
        word_(is_2537_ ? 64 : 32) {}

  [[nodiscard]] std::size_t pair_bytes() const { return 6 * word_; }

  [[nodiscard]] bool allows_length(std::size_t bytes) const {
    return bytes % pair_bytes() == 0 && (bytes > 0 || !is_2537_);
  }

  // A word with more bytes than the field has is given to the device as the largest that fit.
  [[nodiscard]] Bytes raw_element(View pair, Side side) const {
    const View words = side == Side::p ? pair.first(2 * word_) : pair.last(4 * word_);
    const std::size_t width = curve_.field.bytes();
    const std::size_t swap = side == Side::q && !is_2537_ ? 1 : 0;  // EIP-197 has c1 first
    Bytes element(curve_.element_bytes());
    element.front() = is_blank(words) ? 0 : 1;
    for (std::size_t i = 0; i < words.size() / word_; ++i) {
      const View word = words.subspan((i ^ swap) * word_, word_);
      const std::span<std::uint8_t> coordinate = std::span(element).subspan(1 + i * width, width);
      copy_into(coordinate, word.last(width));
      if (!is_blank(word.first(word_ - width))) std::ranges::fill(coordinate, 0xff);
    }
    return element;
  }

 private:
  const pairing::Curve& curve_;
  bool is_2537_;
  std::size_t word_;
};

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
  const Encoding encoding(curve);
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
