#include <pairbatch/fixed_pairing.hpp>
#include <pairbatch/status.hpp>

#include "host/api/context_state.hpp"
#include "host/protocols/group_batches.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/pairing_plans.hpp"
#include "host/runtime/reference_worker.hpp"
#include "host/support/require.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

using pairing::Shape;
using pairing::Side;

namespace {

using Records = Storage<std::uint8_t>;

Records records_with(View one, Side side, View others, Secrecy secrecy) {
  const std::size_t width = one.size();
  return side == Side::p ? groups::side_by_side(one, width, others, width, secrecy)
                         : groups::side_by_side(others, width, one, width, secrecy);
}

// On the calling thread. The result is a secret too.
Records run_in_secret(const ProgramHandle& program, View record) {
  const std::shared_ptr<DeviceEngine> cpu = DeviceEngine::local(program->field, Secrecy::secret);
  Executor executor(*cpu);
  const Rows result =
      executor.download(executor.map(program, executor.upload(record, record.size())));
  return {result.bytes().begin(), result.bytes().end(), Secrecy::secret};
}

// It puts the element back in place of each blank.
std::unique_ptr<Worker> reference_with(Records fixed, Side side, const pairing::Curve& curve,
                                       pairing::Pairing pairing, std::size_t threads) {
  const std::shared_ptr<Worker> whole = make_reference_worker(curve, pairing, threads);
  return make_reference_worker(curve.record_bytes(), threads,
                               [fixed = std::move(fixed), side, whole](View blank) {
                                 Records records(blank.begin(), blank.end(), Secrecy::secret);
                                 for (std::size_t at = side == Side::p ? 0 : fixed.size();
                                      at < records.size(); at += 2 * fixed.size()) {
                                   std::ranges::copy(fixed, &records[at]);
                                 }
                                 return whole->compute({}, records);
                               });
}

}  // namespace

// The fixed element may be a private key. Only its constants reach a device, as secrets, and the
// records have a blank in its place.
struct FixedPairing::State {
  State(Context::State& owner, const pairing::Curve& named, std::string_view pairing_name,
        Side its_side, View element)
      : context(owner), curve(named), side(its_side), blank(element.size()) {
    blank.front() = element.front();  // the tag, which gives the shape
    const pairing::Method method = context.in_one_program(curve, pairing_name);
    const View generator =
        groups::GroupPrograms::of(curve, side == Side::p ? Side::q : Side::p).generator();
    const Records probe = records_with(element, side, generator, Secrecy::secret);
    const Shape probe_shape = curve.shape_of(probe.data());
    const Bytes result = copy_of(run_in_secret(pairing_handle(curve, method, probe_shape), probe));
    require(Status{result.front()} == Status::ok, "cannot fix this element: {}",
            describe(Status{result.front()}));

    // Kernels last as long as their engine, so these have engines of their own.
    std::vector<TestedEngine> engines = context.pairing_job(curve, pairing_name).engines;
    for (TestedEngine& each : engines) {
      if (each.engine) each.engine = each.engine->sibling();
    }
    const auto plan = [&, residues = std::vector<ProgramHandle>()]() mutable {
      if (residues.empty()) residues = residues_of(method, probe);
      return plan_of_one_map(residues);
    };
    job = context.new_job(
        std::move(engines),
        {.plan = plan,
         .on_reference =
             [&] {
               return reference_with({element.begin(), element.end(), Secrecy::secret}, side, curve,
                                     method.pairing, context.pool.threads());
             },
         .classify = classifier_for(curve),
         .self_tests = {{"a fixed pairing",
                         {{"the whole pairing's", copy_of(blank_records(generator)), result}},
                         probe_shape}}});
  }

  [[nodiscard]] Records blank_records(View others) const {
    return records_with(blank, side, others, Secrecy::none);
  }

  // For each shape. Those that differ only on the fixed side have the same one.
  [[nodiscard]] std::vector<ProgramHandle> residues_of(pairing::Method method, View probe) const {
    std::map<Shape, ProgramHandle> made;
    std::vector<ProgramHandle> residues;
    for (const Shape shape : curve.shapes()) {
      Bytes other(blank.size());
      other.front() =
          (side == Side::p ? q_is_general(shape) : p_is_general(shape)) ? pairing::general_tag : 0;
      const Shape own = curve.shape_of(blank_records(other).data());
      if (!made.contains(own)) {
        const program::Specialiser formula = with_fixed_side(curve, method, own, side);
        const Records constants = run_in_secret(
            uncached_program(curve.field, "precompute", formula.precomputation()), probe);
        made[own] = uncached_program(curve.field, "fixed",
                                     formula.residue(constants, curve.result_bytes()));
      }
      residues.push_back(made[own]);
    }
    return residues;
  }

  HomeProcess home;
  Context::State& context;
  const pairing::Curve& curve;
  Side side;
  Bytes blank;
  PreparedJob job;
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
  const pairing::Curve& curve = state_->curve;
  groups::count_of(elements, curve.element_bytes(), "elements");
  return state_->context.run(state_->job, state_->blank_records(elements), curve.record_bytes(),
                             curve.result_bytes());
}

}  // namespace pairbatch
