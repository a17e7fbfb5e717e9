#pragma once

#include <algorithm>
#include <future>

#include <pairbatch/pairbatch.hpp>

namespace pairbatch::bench {

// Several threads sign a share each, as a card needs many more claims than one could soon make.
inline std::vector<Claim> draw_claims(const Suite& suite, std::size_t count, std::size_t threads) {
  std::vector<std::future<std::vector<Claim>>> shares(threads);
  for (std::size_t seed = 0; seed < threads; ++seed) {
    shares[seed] = std::async(std::launch::async, [=] {
      return ClaimSampler(suite, seed).next((count + seed) / threads);
    });
  }
  std::vector<Claim> claims;
  for (auto& share : shares) std::ranges::move(share.get(), std::back_inserter(claims));
  return claims;
}

}  // namespace pairbatch::bench
