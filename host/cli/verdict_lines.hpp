#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "host/cli/claim_source.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/input.hpp"

namespace pairbatch::cli {

// A claim gets no verdict only if it is too large for a server.
using Judge = std::function<std::vector<std::optional<Verdict>>(std::span<const Claim>)>;

// The body of `verify`, wherever the claims are judged. The context converts their encodings.
ExitStatus write_verdicts(const Arguments& arguments, ClaimSource& source, Input& input,
                          Context& context, const Judge& judge);

}  // namespace pairbatch::cli
