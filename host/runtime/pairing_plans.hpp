// Pairings of records in the raw layout.
#pragma once

#include "host/runtime/plan.hpp"

namespace pairbatch {

pairing::Method usual_method(const pairing::Curve& curve);

// The algorithm is not `parallel`.
ProgramHandle pairing_handle(const pairing::Curve& curve, pairing::Method method,
                             pairing::Shape shape);

// One map, or for `parallel` one for the loops and one for their product.
Plan pairing_plan(const pairing::Curve& curve, pairing::Method method);

// The same on records of any shapes that are on the device already.
Array pair_resident(Executor& executor, const pairing::Curve& curve, pairing::Method method,
                    const Array& records);

// Sorts records by shape, maps each class with its own program, and gives the results in the
// records' order.
Array map_by_shape(Executor& executor, const pairing::Curve& curve,
                   const std::function<ProgramHandle(pairing::Shape)>& program,
                   const Array& records);

// The second program of `parallel`.
ProgramHandle joining_handle(const pairing::Curve& curve, pairing::Pairing pairing);

}  // namespace pairbatch
