// The programs that signing and verifying are made of. The host chains them, and needs to know of
// their records only what is said here.
//
//   point   a tag byte and coordinates. The identity has tag 0, and is all zeros. In small
//           characteristic this is the raw layout; over GF(p) it is projective.
//   value   an element of the pairing's field, laid out as a result whose status is 0
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/compiler/program.hpp"
#include "kernels/curves/shape.hpp"

namespace pairbatch::signature {

// G1 or G2. In small characteristic, one group.
using pairing::Side;

constexpr Side other(Side side) { return side == Side::p ? Side::q : Side::p; }

// The first fault in an encoded point. Unless it is `none`, the point beside it means nothing.
enum class Fault : std::uint8_t { none, malformed, outside_field, off_curve, outside_subgroup };

enum class Stage : std::uint8_t {
  decode,    // compressed -> Fault, point of order r or the identity
  encode,    // point -> compressed. Over GF(p), its flags come apart, in one more byte.
  hash,      // hashed -> Fault, point. Only in small characteristic can it fail, or miss order r.
  weigh,     // weight, point -> point
  multiply,  // scalar, point -> point
  sum,       // `fan` points -> point
  product,   // `fan` values -> value
  is_one,    // value -> a byte, 1 if the pairings that it stands for multiply to 1, and else 0

  // Only over GF(p). In small characteristic, a point is raw already and a value is a pairing.
  validate,  // raw element -> Fault, point of order r or the identity
  to_raw,    // point -> raw element
  weigh_4,   // `fan` weights, and as many points -> the sum of the weighted points
  miller_1,  // points p and q -> value, before the final exponentiation. q is not the identity.
  miller_2,  // two such pairs -> the product of their values
  miller_4,
};

constexpr std::string_view name_of(Stage stage) {
  constexpr std::array names = {"decode",  "encode",   "hash",     "weigh",    "multiply",
                                "sum",     "product",  "is_one",   "validate", "to_raw",
                                "weigh_4", "miller_1", "miller_2", "miller_4"};
  return names.at(static_cast<std::size_t>(stage));
}

inline constexpr std::uint32_t fan = 4;

constexpr std::uint32_t pairs_in(Stage miller) {
  return miller == Stage::miller_4 ? 4 : miller == Stage::miller_2 ? 2 : 1;
}

// Any 8 bytes stand for a weight that is not 0 modulo r, and no two for the same.
inline constexpr std::uint32_t weight_bytes = 8;

struct Step {
  Stage stage;
  Side side = Side::p;

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is in code that the compiler writes.
  auto operator<=>(const Step&) const = default;
};

// In bytes, in records.
struct Widths {
  std::uint32_t compressed;
  std::uint32_t point;
  std::uint32_t hashed;  // two field elements' uniform bytes, or a candidate in compressed form
  std::uint32_t weight;
  std::uint32_t scalar;
};

class Stages {
 public:
  Stages() = default;
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;
  virtual ~Stages() = default;

  [[nodiscard]] virtual Widths widths(Side side) const = 0;
  [[nodiscard]] virtual program::Program program_for(Step step) const = 0;

  // Lays out a weight, or a big-endian scalar below the group's order, as the programs read it.
  // No branch or address depends on its value.
  virtual void recode(std::span<const std::uint8_t> integer,
                      std::span<std::uint8_t> weight_or_scalar) const = 0;
};

}  // namespace pairbatch::signature
