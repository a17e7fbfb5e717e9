// From claims to verdicts, under one suite.
#pragma once

#include "host/protocols/batch_keys.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

// Its items are claims, and each result is a Verdict.
Plan verification_plan(const Rules& rules, std::shared_ptr<DeviceKeys> keys);

// The same steps on one engine, with no scheduler, no known keys and no proofs.
std::vector<Verdict> verify_uncached(DeviceEngine& engine, const Rules& rules,
                                     std::span<const Claim> claims);

// Its items are compressed keys. Each result is a raw element, and then a Verdict.
Plan key_validation_plan(const Rules& rules);

}  // namespace pairbatch::signature
