#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/pairing/common/argument.hpp"

namespace pairbatch {

// An endless sequence of random raw elements, which a seed fixes on every machine.
class ElementSource {
 public:
  virtual ~ElementSource() = default;
  virtual void append_to(std::vector<std::uint8_t>& bytes) = 0;
};

// Any points, or any general divisors, of a curve whose pairings take them all.
std::unique_ptr<ElementSource> lifted_elements(const pairing::Curve& curve, bool general,
                                               std::uint64_t seed);

// Points of order r.
std::unique_ptr<ElementSource> multiples_of_generator(const pairing::Curve& curve,
                                                      pairing::Side side, std::uint64_t seed);

}  // namespace pairbatch
