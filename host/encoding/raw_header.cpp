#include "host/encoding/raw_header.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace pairbatch {
namespace {

constexpr char format_version = 1;
constexpr std::size_t version_at = 10;
constexpr std::size_t kind_at = 11;
constexpr std::size_t curve_at = 16;
constexpr std::size_t pairing_at = 48;

constexpr char records_kind = 1;
constexpr char results_kind = 2;

std::string name_in(std::string_view field) {
  return std::string(field.substr(0, field.find('\0')));
}

}  // namespace

std::string RawHeader::encode() const {
  std::string text(bytes, '\0');
  magic.copy(text.data(), magic.size());
  text[version_at] = format_version;
  text[kind_at] = pairing.empty() ? records_kind : results_kind;
  curve.copy(&text[curve_at], pairing_at - curve_at);
  pairing.copy(&text[pairing_at], bytes - pairing_at);
  return text;
}

RawHeader RawHeader::decode(std::string_view text) {
  if (!text.starts_with(magic)) {
    throw std::runtime_error("it has no raw header; for JSON Lines, leave out --format raw");
  }
  if (text.size() < bytes) throw std::runtime_error("it ends inside its header");
  if (text[version_at] != format_version) {
    throw std::runtime_error(
        fmt::format("it is in version {} of the raw format, and this program reads version {}",
                    static_cast<unsigned char>(text[version_at]), int{format_version}));
  }
  RawHeader header{name_in(text.substr(curve_at, pairing_at - curve_at)),
                   name_in(text.substr(pairing_at, bytes - pairing_at))};
  if (header.encode() != text.substr(0, bytes)) throw std::runtime_error("its header is damaged");
  return header;
}

}  // namespace pairbatch
