#pragma once

#include <pairbatch/signer.hpp>

#include "host/signatures/toolkit.hpp"
#include "kernels/program/secret_memory.hpp"

namespace pairbatch {

struct SecretKey::State {
  explicit State(const signature::Toolkit& its)
      : toolkit(its), bytes(its.facts.scalar_bytes(), Secrecy::secret) {}

  const signature::Toolkit& toolkit;
  Storage<std::uint8_t> bytes;  // big-endian
};

}  // namespace pairbatch
