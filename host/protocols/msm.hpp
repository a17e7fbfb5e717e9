// Multi-scalar multiplication, for public scalars: its branches and addresses depend on them.
#pragma once

#include "host/protocols/group_steps.hpp"

namespace pairbatch::groups {

// For each segment, the sum of its members times their scalars. Those are big-endian, side by side,
// and need not be below the group's order.
Array msm(const GroupSteps& steps, const Array& members, View scalars, const Segments& segments);

}  // namespace pairbatch::groups
