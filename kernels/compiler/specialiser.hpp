// Splits a formula in two, for when part of its record is the same in every lane and every launch.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>

#include "kernels/compiler/field.hpp"
#include "kernels/compiler/graph.hpp"

namespace pairbatch::program {

// The formula must read its record outside any loop or routine, and must use no loop's counter.
// The fixed part may be a private key, so both programs are secret.
class Specialiser {
 public:
  // The bytes of the record from `first` to before `last` are the fixed ones.
  Specialiser(const Field& field, std::uint32_t record_bytes, std::uint32_t first,
              std::uint32_t last, const std::function<void()>& formula);

  // Takes a record, and gives every value that depends on the fixed bytes alone and that the rest
  // of the formula uses.
  [[nodiscard]] Program precomputation() const;

  // The rest, with that result as its constants. It ignores the fixed bytes of its records.
  [[nodiscard]] Program residue(std::span<const std::uint8_t> precomputed,
                                std::uint32_t result_bytes) const;

 private:
  const Field& field_;
  std::uint32_t record_bytes_;
  Graph graph_;  // with no loop or call that takes both fixed and varying values
  std::set<Value> frontier_;
};

}  // namespace pairbatch::program
