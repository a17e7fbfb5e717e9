// The costs of the group operations in small characteristic.

#include <gtest/gtest.h>

#include "kernels/compiler/cost.hpp"
#include "kernels/pairing/supersingular/elliptic_group.hpp"
#include "kernels/pairing/supersingular/jacobian_group.hpp"

namespace pairbatch::signature {
namespace {

using pairing::Curve;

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
  const auto times_radix = [&](const Member& a, const Member&) { return group.shifted(a, 1); };
  EXPECT_EQ(products_in<Member>(curve, add), of_addition) << curve.name;
  EXPECT_EQ(products_in<Member>(curve, times_radix), 0U) << curve.name;
}

TEST(SmallPrograms, TheGroupOperationsCostWhatTheirCommentsSay) {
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
