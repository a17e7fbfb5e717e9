// Sums of elements and products of pairings. Unless it is said, each item is a View of one run of
// raw rows.
#pragma once

#include "host/runtime/group_programs.hpp"

namespace pairbatch::groups {

// A result is an element and a Status, as that of `add`. A fault in any element is reported as p's.
Plan sums_plan(const GroupPrograms& programs);
std::unique_ptr<Worker> sums_on_reference(const GroupPrograms& programs, std::size_t threads);

// A result is a pairing's, with the status of the run's first bad record.
Plan products_plan(const pairing::Curve& curve, pairing::Method method);
std::unique_ptr<Worker> products_on_reference(const pairing::Curve& curve, pairing::Pairing pairing,
                                              std::size_t threads);

// Each item is one sum of multiples, and each result an element and a status.
struct Multiples {
  View elements;
  View scalars;
};
Plan msm_plan(const GroupPrograms& programs);
std::unique_ptr<Worker> msm_on_reference(const GroupPrograms& programs, std::size_t threads);

}  // namespace pairbatch::groups
