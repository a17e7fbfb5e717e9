#include <pairbatch/fixed_pairing.hpp>
#include <pairbatch/status.hpp>

#include "host/api/context_state.hpp"
#include "host/support/require.hpp"
#include "host/workers/local_kernel.hpp"
#include "host/workers/reference_worker.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

using groups::View;
using pairing::Shape;
using pairing::Side;

struct FixedPairing::State {
  State(Context::State& owner, const pairing::Curve& named, std::string_view pairing_name,
        Side its_side, View element)
      : context(owner),
        curve(named),
        whole(owner.job_for(named, pairing_name)),
        method(owner.in_one_program(named, pairing_name)),
        side(its_side),
        fixed(element.begin(), element.end()) {
    const groups::Kind other = side == Side::p ? groups::Kind::g2 : groups::Kind::g1;
    probe = records_with(groups::Kit::of(curve, other).generator());
    probe_result = pair_whole(probe);
    const Status status{probe_result.front()};
    require(status == Status::ok, "cannot fix this element: {}", describe(status));

    if (placement().device == reference_name) return;
    worker_for(curve.shape_of(records_with(Bytes(fixed.size())).data()));
    if (context.options.check_rate == 0) return;
    check.emplace(context.fleet.reference_for(curve, method.pairing).assignment.worker,
                  context.options.check_rate);
  }

  [[nodiscard]] const Placement& placement() const { return whole.placements.front(); }

  [[nodiscard]] Bytes records_with(View others) const {
    const std::size_t width = fixed.size();
    return side == Side::p ? groups::side_by_side(fixed, width, others, width)
                           : groups::side_by_side(others, width, fixed, width);
  }

  [[nodiscard]] Bytes pair_whole(View records) const {
    const std::size_t count = records.size() / curve.record_bytes();
    Bytes results(count * curve.result_bytes());
    context.run(whole, {count, records, results});
    return results;
  }

  // A worker must agree with the whole pairing, unless the probe is too wide for its shape.
  Worker& worker_for(Shape shape) {
    if (const auto known = workers.find(shape); known != workers.end()) return *known->second;
    const program::Specialiser formula = with_fixed_side(curve, method, shape, side);
    const Bytes constants =
        LocalKernel(curve.field, formula.precomputation()).worker.compute({}, probe);
    std::unique_ptr<Worker> worker =
        context.load(placement(), curve.field, formula.residue(constants, curve.result_bytes()));
    if (takes(shape, curve.shape_of(probe.data())) && worker->compute({}, probe) != probe_result) {
      throw Error(ErrorCode::wrong_result, "a fixed pairing disagrees with the whole one");
    }
    return *workers.emplace(shape, std::move(worker)).first->second;
  }

  Context::State& context;
  const pairing::Curve& curve;
  const PreparedJob& whole;
  pairing::Method method;
  Side side;
  Bytes fixed;
  Bytes probe;  // the record with the other side's generator
  Bytes probe_result;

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
FixedPairing& FixedPairing::operator=(FixedPairing&& other) noexcept = default;
FixedPairing::~FixedPairing() = default;

std::vector<std::uint8_t> FixedPairing::pair(View elements) {
  const pairing::Curve& curve = state_->curve;
  if (groups::count_of(elements, curve.element_bytes(), "elements") == 0) return {};
  const Bytes records = state_->records_with(elements);
  if (state_->placement().device == reference_name) return state_->pair_whole(records);

  Shape widest = Shape::dd;
  for (std::size_t offset = 0; offset < records.size(); offset += curve.record_bytes()) {
    widest = std::max(widest, curve.shape_of(&records[offset]));
  }
  const std::lock_guard lock(state_->mutex);
  Bytes results = state_->worker_for(widest).compute({}, records);
  if (state_->check && !state_->check->examine(records, results).agrees) {
    throw Error(ErrorCode::wrong_result, "the reference disagrees with a fixed pairing");
  }
  return results;
}

}  // namespace pairbatch
