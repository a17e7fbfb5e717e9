// Products of pairings on resident arrays, as steps of a plan.
#pragma once

#include "host/protocols/group_steps.hpp"
#include "host/runtime/pairing_plans.hpp"

namespace pairbatch::groups {

class PairingSteps {
 public:
  // The algorithm is not `parallel`.
  PairingSteps(Executor& its_executor, const pairing::Curve& its_curve, pairing::Method method);
  PairingSteps(Executor& its_executor, const pairing::Curve& its_curve)
      : PairingSteps(its_executor, its_curve, usual_method(its_curve)) {}

  // The costliest program of a product.
  static ProgramHandle leading_program(const pairing::Curve& curve, pairing::Method method);

  [[nodiscard]] GroupSteps points(pairing::Side side) const {
    return {executor, GroupPrograms::of(curve, side)};
  }

  // For each segment of pairs, the product of their Miller values, as a member of gt.
  [[nodiscard]] Array miller(const Array& p, const Array& q, const Segments& segments) const;

  // The same from raw records, each of which is tested. Its Status is the first of these that is
  // not `ok`.
  struct Products {
    Array statuses;
    std::optional<Array> statuses_of_q;  // which name p's faults
    Array values;
  };
  [[nodiscard]] Products miller(const Array& records, const Segments& segments) const;

  // From those products to raw results, or to a byte on the host that is 1 if the result is 1.
  [[nodiscard]] Array final_exponentiation(const Array& values) const;
  [[nodiscard]] Bytes are_one(const Array& values) const;

  Executor& executor;
  const pairing::Curve& curve;
  const GroupSteps gt;

 private:
  pairing::Method method_;
};

}  // namespace pairbatch::groups
