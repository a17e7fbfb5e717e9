#include "kernels/compiler/packing.hpp"

#include "host/runtime/group_programs.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/packings.hpp"
#include "host/runtime/pairing_plans.hpp"
#include "kernels/compiler/cost.hpp"
#include "tests/support/engines.hpp"

namespace pairbatch::testing {
namespace {

// As the threads of a step may: the last first.
program::Program with_each_step_reversed(program::Program packed) {
  for (program::Routine& routine : packed.routines) {
    for (std::span<program::Instruction> rest = routine.instructions; !rest.empty();) {
      const std::span step = rest.first(step_size(rest, packed.width));
      std::ranges::reverse(step);
      rest = rest.subspan(step.size());
    }
  }
  packed.width = 1;
  return packed;
}

TEST(Packing, ChangesNoValueAndNoCountOfProductsOnAnyCurve) {
  for (std::size_t turn = 0; const pairing::Curve& curve : pairing::named_curves()) {
    const pairing::Method method = usual_method(curve);
    const SelfTest known = self_test_for(curve, method.pairing, curve.shapes().back());
    const program::Program& plain = pairing_handle(curve, method, known.shape)->program;
    const program::Program packed =
        pack(plain, program::packing_widths.at(turn++ % program::packing_widths.size()));
    EXPECT_EQ(cost_of(packed).products, cost_of(plain).products) << curve.name;
    EXPECT_LT(latency_of(packed), 0.8 * latency_of(plain)) << curve.name;
    PlanWorker worker =
        worker_for(DeviceEngine::local(curve.field), curve.field, with_each_step_reversed(packed));
    EXPECT_NO_THROW(SelfTest({curve.name, known.answers}).run(worker, known.answers.size()))
        << curve.name;
  }
}

TEST(Packing, ASmallLaunchGetsManyThreadsForARecordAndAFullOneOnlyIfAsked) {
  const pairing::Curve& curve = curve_named("bls12-381");
  const NamedProgram& plain = *pairing_handle(curve, usual_method(curve), {});
  GroupLimits h100 = {codegen::Platform::cuda, 32, 227UL * 1024, 132, 8, true};
  const Packings packings(plain, h100, "chained");
  EXPECT_GE(packings.best_for(1).program.width, 6U);
  EXPECT_LT(packings.best_for(1).latency, latency_of(plain.program) / 3);
  EXPECT_EQ(packings.best_for(1'000'000).program.width, 1U);
  EXPECT_GT(Packings(plain, h100, "chained-packed").best_for(1'000'000).program.width, 1U);
  h100.local_bytes = 1024;
  EXPECT_EQ(Packings(plain, h100, "chained-packed").best_for(1).program.width, 1U);
}

TEST(Packing, ARecordOrTwoShareAVectorsLanesAndMoreTakeOneEach) {
  const pairing::Curve& curve = curve_named("bls12-381");
  const NamedProgram& plain = *pairing_handle(curve, usual_method(curve), {});
  GroupLimits core = {.platform = codegen::Platform::cpu};
  const Packings packings(plain, core, "montgomery-ifma");
  EXPECT_EQ(packings.best_for(1).program.width, 4U);
  EXPECT_EQ(packings.best_for(2).program.width, 4U);
  EXPECT_EQ(packings.best_for(8).program.width, 1U);
  core.halves_are_faster = false;
  EXPECT_EQ(Packings(plain, core, "montgomery-ifma").best_for(1).program.width, 8U);
}

TEST(Packing, RootsAndInversesAreRecognisedAsPowers) {
  const pairing::Curve& curve = curve_named("bls12-381");
  const program::Program packed =
      pack(pairing_handle(curve, usual_method(curve), {})->program, 4, program::Sharers::lanes);
  EXPECT_EQ(std::ranges::count_if(packed.routines, program::is_power), 1);
  EXPECT_LT(latency_of(packed, 0), latency_of(packed, 1));
}

}  // namespace
}  // namespace pairbatch::testing
