// The shapes and costs of the signature stages in small characteristic.

#include <gtest/gtest.h>

#include "host/runtime/group_facts.hpp"
#include "kernels/codegen/bytecode.hpp"
#include "kernels/compiler/cost.hpp"
#include "kernels/pairing/supersingular/elliptic_group.hpp"
#include "kernels/pairing/supersingular/jacobian_group.hpp"
#include "kernels/signature/small_stages.hpp"

namespace pairbatch::signature {
namespace {

using pairing::Curve;

// A genus-2 pairing has as many, so whatever engine holds that holds these.
constexpr std::uint32_t most_registers = 86;

TEST(SmallPrograms, EveryStageRecordsOnEveryCurveWithTheWidthsThatItReports) {
  for (const Curve& curve : pairing::named_curves()) {
    if (curve.field.is_prime() || !curve.has_signatures()) continue;
    const GroupFacts facts(curve);
    const auto stages = small_stages(curve, facts.order, facts.r);
    const auto expect = [&](Stage stage, std::uint32_t record_bytes, std::uint32_t result_bytes) {
      SCOPED_TRACE(curve.name + ", stage " + std::to_string(static_cast<int>(stage)));
      const program::Program program = stages->program_for({stage});
      EXPECT_EQ(program.record_bytes, record_bytes);
      EXPECT_EQ(program.result_bytes, result_bytes);
      EXPECT_LE(program.main().registers, most_registers);
      EXPECT_NO_THROW(encode(program));
    };
    const auto [compressed, point, hashed, weight, scalar] = stages->widths({});
    expect(Stage::decode, compressed, 1 + point);
    expect(Stage::encode, point, compressed);
    expect(Stage::hash, hashed, 1 + point);
    expect(Stage::weigh, weight + point, point);
    expect(Stage::multiply, scalar + point, point);
    expect(Stage::sum, fan * point, point);
    expect(Stage::product, fan * curve.result_bytes(), curve.result_bytes());
    expect(Stage::is_one, curve.result_bytes(), 1);
    EXPECT_THROW(std::ignore = stages->program_for({Stage::miller_1}), std::logic_error);
  }
}

// Of a formula on two members of which nothing is known.
template <class Member, class Formula>
std::uint64_t products_in(const Curve& curve, const Formula& formula) {
  const auto record = [&] {
    std::array<Member, 2> operands;
    std::uint32_t offset = 0;
    program::for_each_part(operands, [&](program::Fq& part) { part = program::read(offset++, 1); });
    for (const program::Fq part : program::parts_of(formula(operands[0], operands[1]))) {
      program::write(--offset, 1, part);
    }
  };
  return cost_of(program::trace(curve.field, 12, 12, record)).products;
}

template <class Group, class Member = typename Group::Member>
void expect_costs(const Curve& curve, const Group& group, std::uint64_t of_addition) {
  const auto add = [&](const Member& a, const Member& b) { return group.add(a, b); };
  const auto times_radix = [&](const Member& a, const Member&) { return group.times_radix(a); };
  EXPECT_EQ(products_in<Member>(curve, add), of_addition) << curve.name;
  EXPECT_EQ(products_in<Member>(curve, times_radix), 0U) << curve.name;
}

TEST(SmallPrograms, TheGroupLawsCostWhatTheirCommentsSay) {
  const Curve& e2 = *pairing::find_curve("e2-239");
  const Curve& e3 = *pairing::find_curve("e3-97");
  const Curve& h2 = *pairing::find_curve("h2-239");
  constexpr std::uint64_t in_an_inversion = 12;
  expect_costs(e2, pairing::EllipticGroup(e2), 13);
  expect_costs(e3, pairing::EllipticGroup(e3), 14);
  expect_costs(h2, pairing::JacobianGroup(), 59 + in_an_inversion);
}

}  // namespace
}  // namespace pairbatch::signature
