// The raw layout of docs/formats.md, read and written without any of the library's code.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "reference/curve.hpp"

namespace pairbatch::reference {

// All of these depend on NTL's current field.
template <class F>
struct Raw {
  using Bytes = std::vector<std::uint8_t>;
  using View = std::span<const std::uint8_t>;

  static std::size_t record_bytes(const Curve<F>& curve);
  static Bytes pair(const Curve<F>& curve, std::string_view pairing, View record);

  // Nothing, if the bytes encode no element.
  static std::optional<typename F::Element> decode(View bytes);
  static void append(Bytes& bytes, const typename F::Element& element);
};

}  // namespace pairbatch::reference
