#pragma once

#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "host/protocols/rows.hpp"
#include "host/protocols/stage_programs.hpp"

namespace pairbatch::signature {

// Throws Error if it has no signatures, or is a toy, whose r is too small for weights.
const pairing::Curve& signing_curve_named(std::string_view name);

// A suite that has been checked, with its scheme, group and tags filled in.
struct Rules {
  explicit Rules(Suite given);  // throws Error

  [[nodiscard]] bool has_pop() const { return suite.scheme == "pop"; }
  [[nodiscard]] Side key_side() const { return suite.keys_in == "g1" ? Side::p : Side::q; }
  [[nodiscard]] Side signature_side() const { return other(key_side()); }

  // What is hashed for a message under a compressed key.
  [[nodiscard]] Bytes signed_bytes(View key, View message) const;

  // What can be said of a claim before any of it is decoded.
  [[nodiscard]] Verdict judge_form(const Claim& claim) const;

  Suite suite;
  const StagePrograms& toolkit;
};

// A fault as the verdict on a key or a signature. The four of each are in the faults' order.
inline Verdict verdict_for(Fault fault, Verdict malformed) {
  if (fault == Fault::none) return Verdict::valid;
  return static_cast<Verdict>(static_cast<int>(malformed) + static_cast<int>(fault) - 1);
}

}  // namespace pairbatch::signature
