// The records of vectors/, which the library carries so that every device can prove itself.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/workers/worker.hpp"
#include "kernels/pairing/curves.hpp"

namespace pairbatch {

// In the raw layout.
struct KnownAnswer {
  std::string note;
  std::vector<std::uint8_t> record;
  std::vector<std::uint8_t> result;
};

// Every record of the curve's vector file.
std::vector<KnownAnswer> known_answers(const pairing::Curve& curve, pairing::Pairing pairing);

// Computes an element off the curve and then the known answers that a shape takes, repeated or cut
// to make `count` records. Throws Error unless every result is right.
void prove(Worker& worker, const pairing::Curve& curve, pairing::Pairing pairing,
           pairing::Shape shape, std::size_t count);

}  // namespace pairbatch
