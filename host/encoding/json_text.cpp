#include "host/encoding/json_text.hpp"

#include <iterator>

#include <fmt/format.h>

#include "host/encoding/hex.hpp"

namespace pairbatch::json {
namespace {

void append_elements(std::string& text, const CurveInfo& curve,
                     std::span<const std::uint8_t> bytes) {
  text += '[';
  for (std::size_t offset = 0; offset < bytes.size(); offset += curve.coordinate_bytes) {
    text += offset == 0 ? "\"" : ", \"";
    append_hex(text, bytes.subspan(offset, curve.coordinate_bytes));
    text += '"';
  }
  text += ']';
}

void append_point(std::string& text, const CurveInfo& curve, std::span<const std::uint8_t> point) {
  append_elements(text, curve, point.subspan(1, 2 * curve.coordinate_bytes * point.front()));
}

void open_result(std::string& text, std::string_view id) {
  text += '{';
  if (!id.empty()) text.append("\"id\": ").append(id).append(", ");
}

}  // namespace

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      quoted += fmt::format("\\u{:04x}", int{letter});
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string quote_all(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted = texts;
  for (std::string& text : quoted) text = quote(text);
  return list(quoted);
}

std::string list(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::format("[{}]", fmt::join(items, separator));
}

std::string object(const Members& members) {
  std::vector<std::string> texts;
  for (const auto& [key, value] : members) texts.push_back(quote(key) + ": " + value);
  return fmt::format("{{{}}}", fmt::join(texts, ", "));
}

void append_record(std::string& text, const CurveInfo& curve,
                   std::span<const std::uint8_t> record) {
  text += "{\"p\": ";
  append_point(text, curve, record.first(record.size() / 2));
  text += ", \"q\": ";
  append_point(text, curve, record.last(record.size() / 2));
  text += "}\n";
}

void append_value(std::string& text, std::string_view id, const CurveInfo& curve,
                  std::span<const std::uint8_t> result) {
  open_result(text, id);
  text += "\"value\": ";
  append_elements(text, curve, result.subspan(1));
  text += "}\n";
}

void append_error(std::string& text, std::string_view id, std::string_view cause,
                  std::uint64_t line) {
  open_result(text, id);
  fmt::format_to(std::back_inserter(text), "\"error\": {}, \"line\": {}}}\n", quote(cause), line);
}

}  // namespace pairbatch::json
