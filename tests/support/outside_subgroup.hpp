#pragma once

#include "host/runtime/known_answers.hpp"

namespace pairbatch::testing {

// The curve's records in tests/data/outside-subgroup.jsonl, which
// reference/vectors/outside_subgroup.gp made, each with the status that refuses it.
std::vector<KnownAnswer> outside_subgroup(const pairing::Curve& curve);

}  // namespace pairbatch::testing
