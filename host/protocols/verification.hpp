// From claims to verdicts, under one suite.
#pragma once

#include "host/protocols/batch_keys.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

// Its items are claims, and each result is a Verdict.
Plan verification_plan(const Rules& rules, std::shared_ptr<KnownKeys> keys);

// The same steps on one engine, with no scheduler, no known keys and no proofs.
std::vector<Verdict> verify_uncached(DeviceEngine& engine, const Rules& rules,
                                     std::span<const Claim> claims);

// Single claims in a device's own memory. Keys and signatures have their groups' widths.
struct ResidentClaims {
  Array keys;
  bool keys_are_indices;
  Array messages;
  Array signatures;
};
std::vector<Verdict> verify_resident(Executor& executor, const Rules& rules, KnownKeys& known,
                                     const ResidentClaims& claims);

}  // namespace pairbatch::signature
