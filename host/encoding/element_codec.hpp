#pragma once

#include <optional>
#include <span>
#include <vector>

#include <pairbatch/catalogue.hpp>
#include <pairbatch/group.hpp>

#include "host/encoding/notation.hpp"

namespace pairbatch {

// The elements of one group as strings of bytes, in one of the encodings of docs/formats.md. It
// only moves bytes and flags about: whatever needs the curve's equation is asked of the group.
class ElementCodec {
 public:
  // Throws Error if the curve lacks the encoding.
  ElementCodec(Context& context, std::string_view curve, std::string_view group, Encoding encoding);

  [[nodiscard]] Group& group() { return group_; }
  [[nodiscard]] Encoding encoding() const { return encoding_; }
  [[nodiscard]] std::size_t width() const;

  // To and from raw elements, which both of these test.
  Elements decode(std::span<const View> encoded);
  Elements encode(View elements);

  // To our own compressed form, in place. One that is bad stays bad, but may have another fault.
  void to_compressed(std::span<Bytes* const> encoded);

  // The other way, for good ones.
  void from_compressed(std::span<Bytes* const> compressed);

 private:
  // Whether it has every coordinate. Its native form is then a raw element, and otherwise our own
  // compressed one.
  [[nodiscard]] bool is_whole() const;
  [[nodiscard]] std::optional<Bytes> to_native(View encoded) const;
  [[nodiscard]] Bytes from_native(View native) const;
  [[nodiscard]] Bytes reordered(View coordinates) const;

  Group group_;
  CurveInfo curve_;
  Encoding encoding_;
};

inline View part_of(const Elements& all, std::size_t index) {
  const std::size_t width = all.bytes.size() / all.statuses.size();
  return View(all.bytes).subspan(index * width, width);
}

// Whether other libraries have the curve, and so there are other encodings to meet.
bool has_standards(std::string_view curve);

}  // namespace pairbatch
