#pragma once

#include <initializer_list>

#include "host/support/digest.hpp"

namespace pairbatch::signature {

// A domain separation tag, and the hash that messages are expanded with under it.
struct Tag {
  std::string_view text;
  Hash hash;
};

// RFC 9380's expand_message_xmd, under one tag.
class Expander {
 public:
  explicit Expander(Tag tag);

  // The message is given in parts. The output has at most 8,160 bytes.
  void expand(std::initializer_list<View> message, std::span<std::uint8_t> output);

  // As it is hashed: shortened if it was long, and then its length.
  [[nodiscard]] View tag() const { return tag_; }

 private:
  Hasher hasher_;
  Bytes blank_block_;
  Bytes tag_;
};

}  // namespace pairbatch::signature
