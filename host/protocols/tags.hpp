// Domain separation tags, and what the standard ones say of themselves.
#pragma once

#include <string>
#include <string_view>

#include <pairbatch/suite.hpp>

#include "kernels/curves/curves.hpp"

namespace pairbatch::signature {

// Fills in whichever of the scheme and the keys' group is empty, from a standard tag or else with
// the default. It refuses nothing.
Suite with_scheme_and_group(Suite suite);

// Fills in the empty tags of a suite that has its scheme and group.
Suite with_default_tags(Suite suite, const pairing::Curve& curve);

// Throws Error if the tag names another hash than the curve's, unless `hash` overrides the tag.
void require_named_hash(const pairing::Curve& curve, std::string_view tag, std::string_view hash);

}  // namespace pairbatch::signature
