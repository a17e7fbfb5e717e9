// The published cases, in the terms of the public API.
#pragma once

#include <string>
#include <vector>

#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "tests/support/public_folder.hpp"

namespace pairbatch::testing {

// The verdicts that agree with a publisher, who seldom says why a case fails.
struct Expected {
  Verdict first = Verdict::valid;
  Verdict last = first;

  [[nodiscard]] bool admits(Verdict verdict) const { return first <= verdict && verdict <= last; }
};

struct PublicClaim {
  std::string name;
  Claim claim;
  Expected expected;
};

struct PublicBatch {
  Suite suite;
  std::vector<PublicClaim> cases;
};

// All of eth-bls and drand. Each batch_verify case is a batch of its own, as errors that cancel
// would go unseen among other invalid claims.
std::vector<PublicBatch> public_batches();

struct PublicCheck {
  std::string name;
  Bytes input;
  Verdict expected;
};

// All of eip2537 for bls12-381, and of eip197 for bn254.
std::vector<PublicCheck> public_checks(const std::string& curve);

}  // namespace pairbatch::testing
