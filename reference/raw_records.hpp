// The raw layout of docs/formats.md, read and written without any of the library's code.
#pragma once

#include <optional>
#include <string_view>

#include "reference/bytes.hpp"
#include "reference/curve.hpp"

namespace pairbatch::reference {

// All of these depend on NTL's current field.
template <class F>
struct Raw {
  static std::size_t coordinate_bytes();
  static std::size_t record_bytes(const Curve<F>& curve);
  static Bytes pair(const Curve<F>& curve, std::string_view pairing, View record);
  static Decoded<Divisor<F>> decode_divisor(const Jacobian<F>& jacobian, View bytes);

  // Nothing, if the bytes encode no element.
  static std::optional<typename F::Element> decode(View bytes);
  static void append(Bytes& bytes, const typename F::Element& element);
};

}  // namespace pairbatch::reference
