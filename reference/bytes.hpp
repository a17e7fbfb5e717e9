// Byte strings, and what can be wrong with one that should hold a group element.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace pairbatch::reference {

using Bytes = std::vector<std::uint8_t>;
using View = std::span<const std::uint8_t>;

inline bool all_zero(View bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

inline Bytes join(std::initializer_list<View> parts) {
  Bytes whole;
  for (const View part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

// In the order in which they are looked for. Statuses and verdicts are numbered in it too.
enum class Fault : std::uint8_t { none, malformed, outside_field, off_curve, outside_subgroup };

// The first byte of a raw result.
inline std::uint8_t status_of(Fault of_p, Fault of_q) {
  constexpr std::array<std::uint8_t, 5> for_p = {0, 1, 2, 3, 8};
  constexpr std::array<std::uint8_t, 5> for_q = {0, 4, 5, 6, 9};
  return of_p != Fault::none ? for_p.at(static_cast<std::size_t>(of_p))
                             : for_q.at(static_cast<std::size_t>(of_q));
}

template <class Element>
struct Decoded {
  Fault fault = Fault::none;
  Element element{};  // the identity, if there is a fault
};

}  // namespace pairbatch::reference
