// Proofs of possession, the defence against rogue keys. Without one, whoever publishes the key
// x G - K can sign any message for themselves and the holder of K together.
#pragma once

#include <functional>

#include "host/protocols/key_table.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

// Gives the verdicts on claims' signatures alone, under some rules.
using SignatureJudge = std::function<std::vector<Verdict>(const Rules&, Claims)>;

Claim claim_of_possession(const PublicKey& key, const Bytes& proof);

// Those verdicts, but a valid claim fails if it has a wrong proof, or lacks one that it needs.
std::vector<Verdict> judge_with_proofs(const Rules& rules, const KeyTable& table, Claims claims,
                                       const SignatureJudge& judge);

}  // namespace pairbatch::signature
