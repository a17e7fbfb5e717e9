// The records of vectors/, which the library carries so that every device can test itself.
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

// What every engine must get right before any other work runs on it.
struct SelfTest {
  std::string subject;  // such as "eta-t on e2-239"
  std::vector<KnownAnswer> answers;
  pairing::Shape shape = pairing::Shape::dd;

  // Repeats or cuts the answers to make `count` records. Throws Error unless every result is right.
  void run(Worker& worker, std::size_t count, bool as_if_full = false) const;

  // On every lane that a launch can use, and the start of a second group; and then as a small
  // launch.
  void run(Worker& worker) const;
};

// An element off the curve, and then the known answers that a shape takes.
SelfTest self_test_for(const pairing::Curve& curve, pairing::Pairing pairing, pairing::Shape shape);

// All the records as one, and all the results.
KnownAnswer joined(const std::vector<KnownAnswer>& answers);

}  // namespace pairbatch
