#include "host/protocols/claim_view.hpp"

namespace pairbatch::signature {

std::vector<ClaimView> views_of(std::span<const Claim> claims) {
  return {claims.begin(), claims.end()};
}

std::vector<ClaimView> views_of(const ClaimArrays& arrays) {
  std::vector<ClaimView> views;
  views.reserve(arrays.count);
  for (std::size_t row = 0; row < arrays.count; ++row) views.emplace_back(arrays, row);
  return views;
}

}  // namespace pairbatch::signature
