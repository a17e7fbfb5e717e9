// The loads of `bench --proofs`. Proofs are made from the secrets of a setup that is drawn for the
// purpose, and cost as much to verify as real ones.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <pairbatch/context.hpp>

namespace pairbatch::cli {

struct ProofLoad {
  enum class Work : std::uint8_t { msm, groth16, points, blobs, cells };

  std::string name;
  Work work;
  std::size_t records;
  std::size_t each;  // multiples, public inputs or openings

  [[nodiscard]] bool runs_on(std::string_view curve) const;
};

const std::vector<ProofLoad>& proof_loads();

// One call of the public API, from bytes. It throws Error unless every result is right: the first
// `bad` records are spoilt, and must be found.
std::function<void()> round_of(Context& context, const std::string& curve, const ProofLoad& load,
                               std::size_t bad);

}  // namespace pairbatch::cli
