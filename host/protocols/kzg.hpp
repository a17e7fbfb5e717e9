// A proof P opens a commitment C on the n roots of X^n - z, where it agrees with a polynomial I of
// lower degree, if e(P, t^n) = e(C - I(t) + z P, 1). For a cell n is 64, and otherwise 1.
#pragma once

#include <pairbatch/proofs.hpp>

#include "host/protocols/kzg_setup.hpp"
#include "host/runtime/plan.hpp"

namespace pairbatch::kzg {

inline constexpr std::size_t point_bytes = 48;

// Of one opening, in bytes.
struct Sizes {
  std::size_t place;
  std::size_t value;
};
Sizes sizes_of(KzgOpenings::Kind kind);

// Their items point to KzgOpenings, and each result is a Verdict.
Plan plan_for(const std::shared_ptr<const Setup>& setup);
std::unique_ptr<Worker> on_reference(const std::shared_ptr<const Setup>& setup,
                                     std::size_t threads);

}  // namespace pairbatch::kzg
