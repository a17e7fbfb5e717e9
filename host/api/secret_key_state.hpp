#pragma once

#include <pairbatch/signer.hpp>

#include "host/runtime/group_programs.hpp"
#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch {

struct SecretKey::State {
  explicit State(const pairing::Curve& its_curve)
      : curve(its_curve),
        facts(groups::GroupPrograms::of(curve, groups::Kind::g1).facts),
        bytes(facts.scalar_bytes(), Secrecy::secret) {}

  const pairing::Curve& curve;
  const GroupFacts& facts;
  Storage<std::uint8_t> bytes;  // big-endian
  std::string path;             // from its seed, if that is known
};

}  // namespace pairbatch
