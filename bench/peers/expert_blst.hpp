// blst as an expert would call it, for the default suite. It sums keys with blst_p1s_add, hashes
// each distinct message once, applies weights of 64 bits by Pippenger's method, shares inversions
// and the Miller loops' squarings, and tests each signature's subgroup.
#pragma once

#include <functional>
#include <vector>

#include "bench/peers/blst.hpp"
#include "host/cli/workload.hpp"

namespace pairbatch::bench {

// One round of the workload, which says only whether all was valid. The claims have keys as bytes,
// and any that the workload loads beforehand are decoded now.
std::function<bool()> expert_round(const blst::Library& library, const cli::Workload& workload,
                                   std::vector<Claim> claims);

// One pairing of the generators, with no test of either.
std::function<bool()> one_pairing(const blst::Library& library);

}  // namespace pairbatch::bench
