#pragma once

#include <pairbatch/signer.hpp>

#include "host/signatures/secrets.hpp"
#include "host/signatures/toolkit.hpp"

namespace pairbatch {

struct SecretKey::State {
  explicit State(const signature::Toolkit& its) : toolkit(its), bytes(its.facts.scalar_bytes()) {}

  const signature::Toolkit& toolkit;
  Bytes bytes;  // big-endian
  signature::Wiper wiper{std::span(bytes)};
};

}  // namespace pairbatch
