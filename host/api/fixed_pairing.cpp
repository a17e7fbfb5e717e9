#include <pairbatch/fixed_pairing.hpp>
#include <pairbatch/status.hpp>

#include "host/api/context_state.hpp"
#include "host/runtime/local_kernel.hpp"
#include "host/runtime/reference_worker.hpp"
#include "host/support/require.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

using groups::View;
using pairing::Shape;
using pairing::Side;

// The fixed element may be a private key. Only its constants reach the device, as secrets, and
// the records have a blank in its place.
struct FixedPairing::State {
  using Records = Storage<std::uint8_t>;

  State(Context::State& owner, const pairing::Curve& named, std::string_view pairing_name,
        Side its_side, View element)
      : context(owner),
        curve(named),
        whole(owner.job_for(named, pairing_name)),
        placement(owner.first_working(whole)),
        method(owner.in_one_program(named, pairing_name)),
        side(its_side),
        fixed(element.begin(), element.end(), Secrecy::secret),
        blank(element.size()),
        generator(
            groups::GroupPrograms::of(named, side == Side::p ? groups::Kind::g2 : groups::Kind::g1)
                .generator()) {
    blank.front() = fixed.front();  // the tag, which gives the shape
    probe_result = is_on_reference() ? pair_on_reference(generator) : pair_on_cpu(generator);
    const Status status{probe_result.front()};
    require(status == Status::ok, "cannot fix this element: {}", describe(status));

    if (is_on_reference()) return;
    worker_for(widest_shape(blank_records(Bytes(blank.size()))));
    if (context.options.check_rate == 0) return;
    check.emplace(context.pool.reference_for(curve, method.pairing).assignment.worker,
                  context.options.check_rate);
  }

  [[nodiscard]] bool is_on_reference() const { return placement.device == reference_name; }

  [[nodiscard]] Records records_of(View one, View others, Secrecy secrecy) const {
    const std::size_t width = one.size();
    return side == Side::p ? groups::side_by_side(one, width, others, width, secrecy)
                           : groups::side_by_side(others, width, one, width, secrecy);
  }
  [[nodiscard]] Records whole_records(View others) const {
    return records_of(fixed, others, Secrecy::secret);
  }
  [[nodiscard]] Records blank_records(View others) const {
    return records_of(blank, others, Secrecy::none);
  }

  [[nodiscard]] Shape widest_shape(View records) const {
    Shape widest = Shape::dd;
    for (std::size_t offset = 0; offset < records.size(); offset += curve.record_bytes()) {
      widest = std::max(widest, curve.shape_of(&records[offset]));
    }
    return widest;
  }

  [[nodiscard]] Bytes pair_on_reference(View others) const {
    const std::size_t count = others.size() / curve.element_bytes();
    Bytes results(count * curve.result_bytes());
    context.run(whole, {count, whole_records(others), results});
    return results;
  }

  [[nodiscard]] Bytes pair_on_cpu(View other) const {
    const Records record = whole_records(other);
    LocalKernel kernel(curve.field,
                       as_secret(pairing_program(curve, method, widest_shape(record))));
    const Records result = kernel.compute(record);
    return {result.begin(), result.end()};
  }

  // A worker must agree with the whole pairing, unless the probe is too wide for its shape.
  Worker& worker_for(Shape shape) {
    if (const auto known = workers.find(shape); known != workers.end()) return *known->second;
    const program::Specialiser formula = with_fixed_side(curve, method, shape, side);
    const Records constants =
        LocalKernel(curve.field, formula.precomputation()).compute(whole_records(generator));
    std::unique_ptr<Worker> worker =
        context.load(placement, curve.field, formula.residue(constants, curve.result_bytes()));
    const Records probe = blank_records(generator);
    if (takes(shape, widest_shape(probe)) && worker->compute({}, probe) != probe_result) {
      throw Error(ErrorCode::wrong_result, "a fixed pairing disagrees with the whole one");
    }
    return *workers.emplace(shape, std::move(worker)).first->second;
  }

  HomeProcess home;
  Context::State& context;
  const pairing::Curve& curve;
  const PreparedJob& whole;
  const Placement& placement;
  pairing::Method method;
  Side side;
  Records fixed;
  Bytes blank;
  View generator;      // of the other side
  Bytes probe_result;  // the pairing with that

  std::mutex mutex;
  std::map<Shape, std::unique_ptr<Worker>> workers;
  std::optional<SpotCheck> check;
};

FixedPairing::FixedPairing(Context& context, std::string_view curve, std::string_view pairing,
                           std::string_view side, View element) {
  const pairing::Curve& named = curve_named(curve);
  require(side == "p" || side == "q", "the fixed side is p or q, not \"{}\"", side);
  require(element.size() == named.element_bytes(), "an element of {} has {} bytes, not {}", curve,
          named.element_bytes(), element.size());
  state_ = std::make_unique<State>(*context.state_, named, pairing, side == "p" ? Side::p : Side::q,
                                   element);
}

FixedPairing::FixedPairing(FixedPairing&& other) noexcept = default;

FixedPairing& FixedPairing::operator=(FixedPairing&& other) noexcept {
  const FixedPairing old(std::move(*this));
  state_ = std::move(other.state_);
  return *this;
}

FixedPairing::~FixedPairing() {
  if (state_ && !state_->home.is_this_one()) leak(std::move(state_));
}

std::vector<std::uint8_t> FixedPairing::pair(View elements) {
  State& state = *state_;
  state.home.require_this_one();
  if (groups::count_of(elements, state.curve.element_bytes(), "elements") == 0) return {};
  if (state.is_on_reference()) return state.pair_on_reference(elements);
  if (const auto retired = state.context.retirement_of(state.placement.device))
    throw Error(*retired);

  const State::Records records = state.blank_records(elements);
  const std::lock_guard lock(state.mutex);
  Bytes results = state.worker_for(state.widest_shape(records)).compute({}, records);
  if (state.check && !state.check->examine(state.whole_records(elements), results).agrees) {
    throw Error(ErrorCode::wrong_result, "the reference disagrees with a fixed pairing");
  }
  return results;
}

}  // namespace pairbatch
