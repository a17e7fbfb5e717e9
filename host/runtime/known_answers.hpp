// The records of vectors/, which the library carries so that every device can prove itself.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/runtime/worker.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

// In the raw layout.
struct KnownAnswer {
  std::string note;
  std::vector<std::uint8_t> record;
  std::vector<std::uint8_t> result;
};

// Every record of the curve's vector file, or those of user_curve_answers.hpp.
std::vector<KnownAnswer> known_answers(const pairing::Curve& curve, pairing::Pairing pairing);

// An element off the curve, and then the known answers that a shape takes.
std::vector<KnownAnswer> self_test_for(const pairing::Curve& curve, pairing::Pairing pairing,
                                       pairing::Shape shape);

// All the records as one, and all the results.
KnownAnswer joined(const std::vector<KnownAnswer>& answers);

// Computes the proof, repeated or cut to make `count` records. Throws Error unless every result is
// right.
void self_test(Worker& worker, const pairing::Curve& curve, pairing::Pairing pairing,
               pairing::Shape shape, std::size_t count);

}  // namespace pairbatch
