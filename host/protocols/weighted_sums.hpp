#pragma once

#include "host/protocols/group_steps.hpp"
#include "host/protocols/scalar_field.hpp"

namespace pairbatch::groups {

// The weights of one batch, which serve both of its groups.
class BatchWeights {
 public:
  BatchWeights(const GroupSteps& steps, std::vector<WeightNumber> numbers);

  // For each segment, the sum of its members times their weights. `which` has an index for each.
  [[nodiscard]] Array sums(const GroupSteps& steps, const Indices& which, const Array& members,
                           const Segments& segments) const;

  // On a sextic curve, what a weight is modulo r.
  [[nodiscard]] Scalar scalar(std::size_t index, const ScalarField& field) const;

 private:
  [[nodiscard]] Array in_lanes(const GroupSteps& steps, const Indices& which, const Array& members,
                               const Segments& segments) const;
  [[nodiscard]] Array by_pippenger(const GroupSteps& steps, const Indices& which,
                                   const Array& members, const Segments& segments) const;

  std::vector<WeightNumber> numbers_;
  Array digits_;
};

}  // namespace pairbatch::groups
