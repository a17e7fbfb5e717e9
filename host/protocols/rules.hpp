#pragma once

#include <pairbatch/status.hpp>
#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "host/protocols/claim_view.hpp"
#include "host/protocols/expander.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::signature {

using pairing::Side;

// Throws Error if it has no signatures, or is a toy, whose r is too small for weights.
const pairing::Curve& signing_curve_named(std::string_view name);

// A suite that has been checked, with its scheme, group and tags filled in.
struct Rules {
  explicit Rules(Suite given);  // throws Error

  [[nodiscard]] bool has_pop() const { return suite.scheme == "pop"; }
  [[nodiscard]] bool hashes_keys() const { return suite.scheme == std::string_view("aug"); }
  [[nodiscard]] Side key_side() const { return suite.keys_in == "g1" ? Side::p : Side::q; }
  [[nodiscard]] Side signature_side() const { return key_side() == Side::p ? Side::q : Side::p; }

  [[nodiscard]] Tag message_tag() const { return {suite.tag, hash}; }
  [[nodiscard]] Tag proof_tag() const { return {suite.proof_tag, hash}; }

  // Proofs of possession are judged as under pop, whatever the scheme.
  [[nodiscard]] Rules for_proofs() const {
    Rules pop = *this;
    pop.suite.scheme = "pop";
    return pop;
  }

  // What is hashed for a message under a compressed key.
  [[nodiscard]] Bytes signed_bytes(View key, View message) const;

  // What can be said of a claim before any of it is decoded.
  [[nodiscard]] Verdict judge_form(const ClaimView& claim) const;

  Suite suite;
  const pairing::Curve& curve;
  Hash hash;
};

// The status of a point as the verdict on a key or a signature. The four of each are in this order.
inline Verdict verdict_for(Status status, Verdict malformed) {
  if (status == Status::ok) return Verdict::valid;
  const int fault = status == Status::p_malformed       ? 0
                    : status == Status::p_outside_field ? 1
                    : status == Status::p_off_curve     ? 2
                                                        : 3;
  return static_cast<Verdict>(static_cast<int>(malformed) + fault);
}

}  // namespace pairbatch::signature
