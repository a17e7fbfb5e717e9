#include "host/encoding/element_codec.hpp"

#include <algorithm>
#include <array>

#include "host/runtime/names.hpp"
#include "host/support/require.hpp"

namespace pairbatch {
namespace {

constexpr std::uint8_t zcash_identity = 0x40;
constexpr std::uint8_t zcash_flags = 0xe0;

// The top two bits of a compressed point of bn254, by their value in the other library's form.
// arkworks has 00 for the smaller y, 10 for the larger and 01 for the identity, and gnark 10, 11
// and 01. Each refuses its fourth value.
constexpr std::array<std::uint8_t, 4> gnark_by_arkworks = {0b10, 0b01, 0b11, 0b00};
constexpr std::array<std::uint8_t, 4> arkworks_by_gnark = {0b11, 0b01, 0b00, 0b10};

void translate_flags(std::uint8_t& top, const std::array<std::uint8_t, 4>& table) {
  top = static_cast<std::uint8_t>((top & 0x3f) | table.at(top >> 6) << 6);
}

}  // namespace

bool has_standards(std::string_view curve) { return curve_named(curve).has_standards; }

ElementCodec::ElementCodec(Context& context, std::string_view curve, std::string_view group,
                           Encoding encoding)
    : group_(context, curve, group), curve_(pairbatch::curve(curve)), encoding_(encoding) {
  require(encoding == Encoding::compressed || has_standards(curve),
          "{} has only the encoding compressed; the others are for bls12-381 and bn254",
          curve_.name);
  // There, arkworks writes ZCash's form, as we do.
  if (encoding == Encoding::arkworks && curve_.name == "bls12-381" && group != "gt")
    encoding_ = Encoding::compressed;
}

bool ElementCodec::is_whole() const {
  return encoding_ == Encoding::uncompressed ||
         (encoding_ == Encoding::arkworks && group_.info().name == "gt");
}

std::size_t ElementCodec::width() const {
  const GroupInfo& info = group_.info();
  return is_whole() ? info.coordinates * curve_.coordinate_bytes : info.compressed_bytes;
}

// Between a raw element's order and the encoding's, either way. A coordinate in G2 has its higher
// coefficient first, and arkworks's integers are little-endian.
Bytes ElementCodec::reordered(View coordinates) const {
  const std::size_t width = curve_.coordinate_bytes;
  const std::size_t swap = group_.info().name == "g2" ? 1 : 0;
  Bytes bytes;
  for (std::size_t i = 0; i < group_.info().coordinates; ++i) {
    append(bytes, coordinates.subspan((i ^ swap) * width, width));
    if (encoding_ == Encoding::arkworks) std::ranges::reverse(std::span(bytes).last(width));
  }
  return bytes;
}

std::optional<Bytes> ElementCodec::to_native(View encoded) const {
  if (encoded.size() != width()) return std::nullopt;
  if (!is_whole()) {
    Bytes compressed = copy_of(encoded);
    if (encoding_ == Encoding::arkworks) {
      std::ranges::reverse(compressed);
      translate_flags(compressed.front(), gnark_by_arkworks);
    }
    return compressed;
  }
  Bytes element(group_.info().element_bytes);
  if (group_.info().name != "gt") {
    const bool has_flags = curve_.name == "bls12-381";
    if (encoded.front() == (has_flags ? zcash_identity : 0) && is_blank(encoded.subspan(1)))
      return element;
    if (has_flags && (encoded.front() & zcash_flags) != 0) return std::nullopt;
    element.front() = 1;
  }
  copy_into(std::span(element).subspan(1), reordered(encoded));
  return element;
}

Bytes ElementCodec::from_native(View native) const {
  if (is_whole()) {
    Bytes bytes = reordered(native.subspan(1));
    const bool is_identity = group_.info().name != "gt" && native.front() == 0;
    if (is_identity && curve_.name == "bls12-381") bytes.front() = zcash_identity;
    return bytes;
  }
  Bytes bytes = copy_of(native);
  if (encoding_ == Encoding::arkworks) {
    translate_flags(bytes.front(), arkworks_by_gnark);
    std::ranges::reverse(bytes);
  }
  return bytes;
}

Elements ElementCodec::decode(std::span<const View> encoded) {
  const GroupInfo& info = group_.info();
  const Bytes refused(is_whole() ? info.element_bytes : info.compressed_bytes, 0xff);
  Bytes natives;
  std::vector<std::size_t> malformed;
  for (std::size_t i = 0; i < encoded.size(); ++i) {
    const std::optional<Bytes> native = to_native(encoded[i]);
    if (!native) malformed.push_back(i);
    append(natives, native.value_or(refused));
  }
  Elements elements = is_whole() ? group_.compress(natives) : group_.decompress(natives);
  if (is_whole()) elements.bytes = std::move(natives);
  for (const std::size_t i : malformed) elements.statuses[i] = Status::compressed_malformed;
  return elements;
}

Elements ElementCodec::encode(View elements) {
  const Elements compressed = group_.compress(elements);
  const std::size_t element_bytes = group_.info().element_bytes;
  Elements encoded = {.statuses = compressed.statuses};
  for (std::size_t i = 0; i < compressed.statuses.size(); ++i) {
    append(encoded.bytes,
           from_native(is_whole() ? elements.subspan(i * element_bytes, element_bytes)
                                  : part_of(compressed, i)));
  }
  return encoded;
}

void ElementCodec::to_compressed(std::span<Bytes* const> encoded) {
  if (encoding_ == Encoding::compressed) return;
  const Bytes malformed = {0};  // an empty proof would be an absent one
  Bytes elements;
  std::vector<Bytes*> of_elements;
  for (Bytes* bytes : encoded) {
    const std::optional<Bytes> native = to_native(*bytes);
    *bytes = native.value_or(malformed);
    if (!native || !is_whole()) continue;
    append(elements, *native);
    of_elements.push_back(bytes);
  }
  const Elements compressed = group_.compress(elements);
  for (std::size_t i = 0; i < of_elements.size(); ++i)
    *of_elements[i] =
        compressed.statuses[i] == Status::ok ? copy_of(part_of(compressed, i)) : malformed;
}

void ElementCodec::from_compressed(std::span<Bytes* const> compressed) {
  Elements elements;
  if (is_whole()) {
    Bytes all;
    for (const Bytes* bytes : compressed) append(all, *bytes);
    elements = group_.decompress(all);
  }
  for (std::size_t i = 0; i < compressed.size(); ++i)
    *compressed[i] = from_native(is_whole() ? part_of(elements, i) : *compressed[i]);
}

}  // namespace pairbatch
