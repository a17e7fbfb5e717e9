#pragma once

#include <memory>
#include <span>
#include <vector>

#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "host/support/digest.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

// Has pairbatch-reference judge items one by one, from their bytes. Threads may share it.
class ReferenceJudge {
 public:
  ReferenceJudge(const pairing::Curve& curve, std::size_t processes);
  ReferenceJudge(const ReferenceJudge&) = delete;
  ReferenceJudge& operator=(const ReferenceJudge&) = delete;
  ~ReferenceJudge();

  // The suite is for this curve, and has both its tags. A key that is an index is unknown.
  std::vector<Verdict> verify(const Suite& suite, Hash hash, std::span<const Claim> claims);

  // As Context::check.
  std::vector<Verdict> check(std::span<const Bytes> inputs);

  // Each is the strings of one question in reference/proofs.hpp.
  std::vector<Verdict> verify_proofs(std::span<const std::vector<Bytes>> questions);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
