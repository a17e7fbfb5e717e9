#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace pairbatch::pairing {

// The first or the second argument of a pairing.
enum class Side : std::uint8_t { p, q };

// Whether p and q are degenerate divisors (a point, or the identity) or general ones. A program
// for one shape also takes a degenerate divisor in place of a general one, at the same cost.
// Bit 1 is p's and bit 0 is q's, so a shape has a higher number than any that it takes.
enum class Shape : std::uint8_t { dd, dg, gd, gg };

inline constexpr std::size_t shape_count = 4;
inline constexpr std::array<std::string_view, shape_count> shape_names = {"dd", "dg", "gd", "gg"};

// An element's tag is its number of points. In genus 3, a general divisor may have one more.
inline constexpr std::uint8_t general_tag = 2;

constexpr std::size_t index_of(Shape shape) { return static_cast<std::size_t>(shape); }
constexpr bool p_is_general(Shape shape) { return (index_of(shape) & 2) != 0; }
constexpr bool q_is_general(Shape shape) { return (index_of(shape) & 1) != 0; }
constexpr bool takes(Shape program, Shape record) {
  return (index_of(record) & ~index_of(program)) == 0;
}

// Any other tag is degenerate or malformed, which the cheapest program can tell.
constexpr Shape shape_of(std::uint8_t p_tag, std::uint8_t q_tag) {
  return static_cast<Shape>(((p_tag & ~1) == general_tag ? 2 : 0) +
                            ((q_tag & ~1) == general_tag ? 1 : 0));
}

}  // namespace pairbatch::pairing
