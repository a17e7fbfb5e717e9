#include "reference/judges.hpp"

#include <stdexcept>

#include "reference/raw_records.hpp"
#include "reference/verification.hpp"

namespace pairbatch::reference {
namespace {

template <class Element>
Element as_generator(const Decoded<Element>& decoded) {
  if (decoded.fault != Fault::none) throw std::invalid_argument("a generator is not in its group");
  return decoded.element;
}

}  // namespace

PrimeJudge::PrimeJudge(const PrimeCurve& curve, View g1_generator, View g2_generator)
    : curve_(curve),
      g1_(curve),
      g2_(curve),
      generators_(as_generator(decode_raw<Fp>(curve, g1_generator)),
                  as_generator(decode_raw<Fp2>(curve, g2_generator))) {}

Verdict PrimeJudge::verify(const Claim& claim) const {
  if (claim.keys_in == "g1") {
    return reference::verify(claim, g1_, generators_.first, g2_,
                             [&](const auto& pairs) { return curve_.product_is_one(pairs); });
  }
  return reference::verify(claim, g2_, generators_.second, g1_, [&](const auto& pairs) {
    std::vector<PrimeCurve::Pair> swapped;
    swapped.reserve(pairs.size());
    for (const auto& [q, p] : pairs) swapped.emplace_back(p, q);
    return curve_.product_is_one(swapped);
  });
}

Verdict PrimeJudge::check(View input) const {
  const std::size_t word = eip_word_bytes(curve_);
  if (input.size() % (6 * word) != 0 || (input.empty() && !curve_.is_bn())) {
    return Verdict::wrong_length;
  }
  std::vector<PrimeCurve::Pair> pairs;
  for (; !input.empty(); input = input.subspan(6 * word)) {
    const auto p = decode_eip<Fp>(curve_, input.first(2 * word));
    if (p.fault != Fault::none) return verdict_for(p.fault, Verdict::wrong_length);
    const auto q = decode_eip<Fp2>(curve_, input.subspan(2 * word, 4 * word));
    if (q.fault != Fault::none) return verdict_for(q.fault, Verdict::wrong_length);
    pairs.emplace_back(p.element, q.element);
  }
  return curve_.product_is_one(pairs) ? Verdict::valid : Verdict::mismatch;
}

template <class F>
SupersingularJudge<F>::SupersingularJudge(const Curve<F>& curve, const NTL::ZZ& r, View generator)
    : curve_(curve),
      group_(curve.jacobian(), r),
      generator_(as_generator(Raw<F>::decode_divisor(curve.jacobian(), generator))) {}

template <class F>
Verdict SupersingularJudge<F>::verify(const Claim& claim) const {
  return reference::verify(claim, group_, generator_, group_,
                           [&](const auto& pairs) { return curve_.product_is_one(pairs); });
}

template class SupersingularJudge<Binary>;
template class SupersingularJudge<Ternary>;

}  // namespace pairbatch::reference
