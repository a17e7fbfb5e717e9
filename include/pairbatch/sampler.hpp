#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace pairbatch {

// Random records for tests and benchmarks, drawn from the affine points or the general divisors, or
// where the pairings need it the points of order r. A seed gives the same
// sequence on every machine, however it is split into calls. Not for secrets.
class Sampler {
 public:
  // The shape is one of CurveInfo::shapes, or "mixed" for an even mix of them.
  Sampler(std::string_view curve, std::uint64_t seed, std::string_view shape = "dd");
  Sampler(Sampler&& other) noexcept;
  Sampler& operator=(Sampler&& other) noexcept;
  ~Sampler();

  std::vector<std::uint8_t> next(std::size_t count);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
