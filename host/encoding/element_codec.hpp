#pragma once

#include <span>
#include <vector>

#include <pairbatch/group.hpp>

#include "host/encoding/notation.hpp"

namespace pairbatch {

// An ElementForm, with a group to do whatever needs the curve's equation.
class ElementCodec {
 public:
  // Throws Error if the curve lacks the encoding.
  ElementCodec(Context& context, std::string_view curve, std::string_view group, Encoding encoding);

  [[nodiscard]] Group& group() { return group_; }
  [[nodiscard]] Encoding encoding() const { return form_.encoding(); }
  [[nodiscard]] std::size_t width() const { return form_.width(); }

  // To and from raw elements, which both of these test.
  Elements decode(std::span<const View> encoded);
  Elements encode(View elements);

  // To our own compressed form, in place. One that is bad stays bad, but may have another fault.
  void to_compressed(std::span<Bytes* const> encoded);

  // The other way, for good ones.
  void from_compressed(std::span<Bytes* const> compressed);

 private:
  Group group_;
  ElementForm form_;
};

inline View part_of(const Elements& all, std::size_t index) {
  const std::size_t width = all.bytes.size() / all.statuses.size();
  return View(all.bytes).subspan(index * width, width);
}

// Whether other libraries have the curve, and so there are other encodings to meet.
bool has_standards(std::string_view curve);

}  // namespace pairbatch
