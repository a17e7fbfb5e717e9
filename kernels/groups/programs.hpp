// Whole programs on a group. Each takes any bytes, and ends its result with a Status. Unless that
// is `ok`, the rest is zeros. Elements are in the raw layout.
#pragma once

#include <array>
#include <string_view>

#include "kernels/groups/recoding.hpp"

namespace pairbatch::groups {

// The first two test only that their elements are on the curve, as a test of the order would cost
// a hundred additions.
enum class Operation : std::uint8_t {
  add,         // elements p and q -> element
  sum,         // `fan` elements -> element. A fault in any of them is reported as p's.
  multiply,    // element, recoded scalar -> element
  compress,    // element -> packed
  decompress,  // packed -> element
};

inline constexpr std::uint32_t fan = 8;

inline std::string_view name_of(Operation operation) {
  constexpr std::array names = {"add", "sum", "multiply", "compress", "decompress"};
  return names.at(static_cast<std::size_t>(operation));
}

std::uint32_t record_bytes(const Description& group, Operation operation,
                           std::uint32_t scalar_bytes);
std::uint32_t result_bytes(const Description& group, Operation operation);

program::Program program_for(const Description& group, const Recoding& recoding,
                             Operation operation);

}  // namespace pairbatch::groups
