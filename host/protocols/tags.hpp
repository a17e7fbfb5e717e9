// Domain separation tags, and what the standard ones say of themselves.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include <pairbatch/suite.hpp>

#include "host/support/digest.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::signature {

// Fills in whichever of the scheme and the keys' group is empty, from a standard tag or else with
// the default. It refuses nothing.
Suite with_scheme_and_group(Suite suite);

// Fills in the empty tags of a suite that has its scheme and group.
Suite with_default_tags(Suite suite, const pairing::Curve& curve, Hash hash);

// Keccak-256 if any of the tags names it, and otherwise SHA-256. It refuses nothing.
Hash hash_named_in(std::initializer_list<std::string_view> tags);

// The hash that is `chosen`, or else the one that the tags name, or else SHA-256. Throws Error if
// the curve has no such suite, or if none is chosen and the tags disagree.
Hash hash_under(const pairing::Curve& curve, std::initializer_list<std::string_view> tags,
                std::string_view chosen);

}  // namespace pairbatch::signature
