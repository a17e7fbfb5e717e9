// A proof is valid if e(A, B) = e(alpha, beta) e(sum of x_i K_i, gamma) e(C, delta), where x_0
// is 1.
#pragma once

#include <pairbatch/proofs.hpp>

#include "host/protocols/groth16_files.hpp"
#include "host/runtime/plan.hpp"

namespace pairbatch::groth16 {

// With each point as a raw element. Throws Error if one is bad, or if anyone could forge proofs.
Key validated_key(Key key, bool allow_insecure);

// Their items point to Groth16Proofs, and each result is a Verdict. The key has been validated.
Plan plan_for(const std::shared_ptr<const Key>& key);
std::unique_ptr<Worker> on_reference(const std::shared_ptr<const Key>& key, std::size_t threads);

}  // namespace pairbatch::groth16
