#include "host/encoding/json_text.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "host/support/hex.hpp"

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

void append_points(std::string& text, const CurveInfo& curve, std::size_t coordinates_in_a_point,
                   std::span<const std::uint8_t> element) {
  const std::size_t coordinates = element.front() * coordinates_in_a_point;
  append_elements(text, curve, element.subspan(1, coordinates * curve.coordinate_bytes));
}

void open_result(std::string& text, std::string_view id) {
  text += '{';
  if (!id.empty()) text.append("\"id\": ").append(id).append(", ");
}

}  // namespace

std::string number(double value) { return fmt::format("{:.6g}", value); }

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
  append_points(text, curve, curve.p_coordinates, record.first(record.size() / 2));
  text += ", \"q\": ";
  append_points(text, curve, curve.q_coordinates, record.last(record.size() / 2));
  text += "}\n";
}

void append_value(std::string& text, std::string_view id, const CurveInfo& curve,
                  std::span<const std::uint8_t> result) {
  open_result(text, id);
  text += "\"value\": ";
  append_elements(text, curve, result.subspan(1));
  text += "}\n";
}

void append_element(std::string& text, std::string_view id, const CurveInfo& curve,
                    const GroupInfo& group, std::span<const std::uint8_t> element) {
  open_result(text, id);
  text += "\"p\": ";
  if (group.name == "gt") {
    append_elements(text, curve, element.subspan(1));
  } else {
    append_points(text, curve, group.coordinates, element);
  }
  text += "}\n";
}

void append_hex_members(std::string& text, std::string_view id,
                        std::initializer_list<HexMember> members) {
  open_result(text, id);
  std::string_view separator;
  for (const auto& [key, bytes] : members) {
    text.append(std::exchange(separator, ", ")).append("\"").append(key).append("\": \"");
    append_hex(text, bytes);
    text += '"';
  }
  text += "}\n";
}

void append_validity(std::string& text, std::string_view id, bool valid, std::string_view reason) {
  open_result(text, id);
  text += valid ? R"("valid": true)" : R"("valid": false)";
  if (!reason.empty()) text.append(", \"reason\": ").append(quote(reason));
  text += "}\n";
}

void append_error(std::string& text, std::string_view id, std::string_view cause,
                  std::uint64_t line) {
  open_result(text, id);
  fmt::format_to(std::back_inserter(text), "\"error\": {}, \"line\": {}}}\n", quote(cause), line);
}

std::string line_of_aggregate(const Claim& claim) {
  const auto in_hex = [](const Bytes& bytes) {
    std::string text;
    append_hex(text, bytes);
    return '"' + text + '"';
  };
  const auto list_of = [](const auto& items, const auto& text_of) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), text_of);
    return list(texts);
  };
  const bool has_indices = std::holds_alternative<std::size_t>(claim.keys.front());
  Members members = {
      {has_indices ? "pk_indices" : "pks", list_of(claim.keys, [&](const PublicKey& key) {
         return has_indices ? std::to_string(std::get<std::size_t>(key))
                            : in_hex(std::get<Bytes>(key));
       })}};
  if (claim.kind == Claim::Kind::aggregate) {
    members.emplace_back("msgs", list_of(claim.messages, in_hex));
  } else {
    members.emplace_back("msg", in_hex(claim.messages.front()));
  }
  members.emplace_back("sig", in_hex(claim.signature));
  if (!claim.proofs.empty()) {
    members.emplace_back("proofs", list_of(claim.proofs, [&](const Bytes& proof) {
                           return proof.empty() ? "null" : in_hex(proof);
                         }));
  }
  return object(members) + '\n';
}

}  // namespace pairbatch::json
