#pragma once

#include <span>
#include <string>

#include "host/encoding/element_codec.hpp"

namespace pairbatch {

// Keys, signatures and proofs, between the user's encoding and the compressed one that verifiers
// and signers have.
class ClaimCodec {
 public:
  // The suite has its group filled in.
  ClaimCodec(Context& context, const Suite& suite, Encoding encoding);

  [[nodiscard]] bool changes_nothing() const { return keys_.encoding() == Encoding::compressed; }

  void to_compressed(std::span<Claim> claims) { convert(claims, &ElementCodec::to_compressed); }
  void from_compressed(std::span<Claim> claims) { convert(claims, &ElementCodec::from_compressed); }

  // The reason for a verdict on a claim, which is as the user gave it.
  std::string explain(const Claim& claim, Verdict verdict);

 private:
  void convert(std::span<Claim> claims, void (ElementCodec::*conversion)(std::span<Bytes* const>));

  ElementCodec keys_;
  ElementCodec signatures_;
};

}  // namespace pairbatch
