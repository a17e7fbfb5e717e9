// One element of NTL's current field, as the bytes of docs/formats.md.
#pragma once

#include <optional>

#include "reference/bytes.hpp"
#include "reference/fields.hpp"

namespace pairbatch::reference {

template <class F>
struct Coding {
  static std::size_t bytes();

  // Nothing, if the bytes encode no element.
  static std::optional<typename F::Element> decode(View bytes);
  static void append(Bytes& bytes, const typename F::Element& element);
};

}  // namespace pairbatch::reference
