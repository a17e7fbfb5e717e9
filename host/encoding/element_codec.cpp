#include "host/encoding/element_codec.hpp"

#include "host/runtime/group_programs.hpp"
#include "host/runtime/names.hpp"

namespace pairbatch {
namespace {

const groups::Description& description_of(const GroupInfo& info) {
  const auto kind = std::ranges::find(groups::kind_names, info.name) - groups::kind_names.begin();
  return groups::GroupPrograms::of(curve_named(info.curve), static_cast<groups::Kind>(kind)).group;
}

}  // namespace

bool has_standards(std::string_view curve) { return curve_named(curve).has_standards; }

ElementCodec::ElementCodec(Context& context, std::string_view curve, std::string_view group,
                           Encoding encoding)
    : group_(context, curve, group), form_(description_of(group_.info()), encoding) {}

Elements ElementCodec::decode(std::span<const View> encoded) {
  const GroupInfo& info = group_.info();
  const Bytes refused(form_.is_whole() ? info.element_bytes : info.compressed_bytes, 0xff);
  Bytes natives;
  std::vector<std::size_t> malformed;
  for (std::size_t i = 0; i < encoded.size(); ++i) {
    const std::optional<Bytes> native = form_.to_native(encoded[i]);
    if (!native) malformed.push_back(i);
    append(natives, native.value_or(refused));
  }
  Elements elements = form_.is_whole() ? group_.compress(natives) : group_.decompress(natives);
  if (form_.is_whole()) elements.bytes = std::move(natives);
  for (const std::size_t i : malformed) elements.statuses[i] = Status::compressed_malformed;
  return elements;
}

Elements ElementCodec::encode(View elements) {
  const Elements compressed = group_.compress(elements);
  const std::size_t element_bytes = group_.info().element_bytes;
  Elements encoded = {.statuses = compressed.statuses};
  for (std::size_t i = 0; i < compressed.statuses.size(); ++i) {
    append(encoded.bytes,
           form_.from_native(form_.is_whole() ? elements.subspan(i * element_bytes, element_bytes)
                                              : part_of(compressed, i)));
  }
  return encoded;
}

void ElementCodec::to_compressed(std::span<Bytes* const> encoded) {
  if (encoding() == Encoding::compressed) return;
  const Bytes malformed = {0};  // an empty proof would be an absent one
  Bytes elements;
  std::vector<Bytes*> of_elements;
  for (Bytes* bytes : encoded) {
    const std::optional<Bytes> native = form_.to_native(*bytes);
    *bytes = native.value_or(malformed);
    if (!native || !form_.is_whole()) continue;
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
  if (form_.is_whole()) {
    Bytes all;
    for (const Bytes* bytes : compressed) append(all, *bytes);
    elements = group_.decompress(all);
  }
  for (std::size_t i = 0; i < compressed.size(); ++i)
    *compressed[i] = form_.from_native(form_.is_whole() ? part_of(elements, i) : *compressed[i]);
}

}  // namespace pairbatch
