// Proofs of possession, the defence against rogue keys. Without one, whoever publishes the key
// x G - K can sign any message for themselves and the holder of K together.
#pragma once

#include <functional>

#include "host/protocols/key_table.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

// Gives the verdicts of claims of the kind `possession`, whatever the suite's scheme.
using ProofJudge = std::function<std::vector<Verdict>(std::span<const Claim>)>;

// Marks each valid key with what came of its proof. `proofs` has none, or one for each key.
void judge_proofs(std::span<KeyHandle> keys, std::span<const Bytes> proofs,
                  const ProofJudge& judge);

// Fails each valid claim that has a wrong proof, or lacks one that it needs.
void judge_proofs(const Rules& rules, const KeyTable& table, std::span<const Claim> claims,
                  std::span<Verdict> verdicts, const ProofJudge& judge);

}  // namespace pairbatch::signature
