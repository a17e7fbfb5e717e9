// The verdict on one item at a time, from its bytes: nothing is weighted, merged or remembered.
#pragma once

#include "reference/claim.hpp"
#include "reference/curve.hpp"
#include "reference/prime_group.hpp"
#include "reference/supersingular_group.hpp"

namespace pairbatch::reference {

// Both take their generators as raw elements, and throw std::invalid_argument for a bad one.

class PrimeJudge {
 public:
  PrimeJudge(const PrimeCurve& curve, View g1_generator, View g2_generator);

  [[nodiscard]] Verdict verify(const Claim& claim) const;
  // The pairing check of EIP-2537 or EIP-197.
  [[nodiscard]] Verdict check(View input) const;

 private:
  const PrimeCurve& curve_;
  PrimeGroup<Fp> g1_;
  PrimeGroup<Fp2> g2_;
  PrimeCurve::Pair generators_;
};

template <class F>
class SupersingularJudge {
 public:
  SupersingularJudge(const Curve<F>& curve, const NTL::ZZ& r, View generator);

  [[nodiscard]] Verdict verify(const Claim& claim) const;

 private:
  const Curve<F>& curve_;
  SupersingularGroup<F> group_;
  Divisor<F> generator_;
};

}  // namespace pairbatch::reference
