#pragma once

#include <pairbatch/signer.hpp>

#include "host/protocols/stage_programs.hpp"
#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch {

struct SecretKey::State {
  explicit State(const signature::StagePrograms& its)
      : toolkit(its), bytes(its.facts.scalar_bytes(), Secrecy::secret) {}

  const signature::StagePrograms& toolkit;
  Storage<std::uint8_t> bytes;  // big-endian
};

}  // namespace pairbatch
