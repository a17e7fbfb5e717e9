#include "host/encoding/json_text.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

namespace pairbatch::json {
namespace {

void append_elements(std::string& text, const CurveInfo& curve, View bytes, Numbers numbers) {
  text += '[';
  for (std::size_t offset = 0; offset < bytes.size(); offset += curve.coordinate_bytes) {
    text += offset == 0 ? "\"" : ", \"";
    append_integer(text, bytes.subspan(offset, curve.coordinate_bytes), numbers);
    text += '"';
  }
  text += ']';
}

void append_points(std::string& text, const CurveInfo& curve, std::size_t coordinates_in_a_point,
                   View element, Numbers numbers) {
  const std::size_t coordinates = element.front() * coordinates_in_a_point;
  append_elements(text, curve, element.subspan(1, coordinates * curve.coordinate_bytes), numbers);
}

// An id that was pretty-printed must not break the result's line.
void open_result(std::string& text, Echo echo) {
  text += '{';
  if (echo.id.empty()) return;
  text.append("\"id\": ").append(echo.id);
  const auto is_a_break = [](char letter) { return letter == '\n' || letter == '\r'; };
  std::replace_if(text.end() - std::ssize(echo.id), text.end(), is_a_break, ' ');
  text += ", ";
}

Numbers base_for(Echo echo, Numbers numbers) { return echo.is_hex ? Numbers::hex : numbers; }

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

void append_record(std::string& text, const CurveInfo& curve, View record, Numbers numbers) {
  text += "{\"p\": ";
  append_points(text, curve, curve.p_coordinates, record.first(record.size() / 2), numbers);
  text += ", \"q\": ";
  append_points(text, curve, curve.q_coordinates, record.last(record.size() / 2), numbers);
  text += "}\n";
}

void append_value(std::string& text, Echo echo, const CurveInfo& curve, View result,
                  Numbers numbers) {
  open_result(text, echo);
  text += "\"value\": ";
  append_elements(text, curve, result.subspan(1), base_for(echo, numbers));
  text += "}\n";
}

void append_element(std::string& text, Echo echo, const CurveInfo& curve, const GroupInfo& group,
                    View element, Numbers numbers) {
  open_result(text, echo);
  text += "\"p\": ";
  if (group.name == "gt") {
    append_elements(text, curve, element.subspan(1), base_for(echo, numbers));
  } else {
    append_points(text, curve, group.coordinates, element, base_for(echo, numbers));
  }
  text += "}\n";
}

void append_byte_members(std::string& text, Echo echo, std::initializer_list<BytesMember> members,
                         ByteText form) {
  open_result(text, echo);
  std::string_view separator;
  for (const auto& [key, bytes] : members) {
    text.append(std::exchange(separator, ", ")).append("\"").append(key).append("\": \"");
    append_bytes(text, bytes, form);
    text += '"';
  }
  text += "}\n";
}

void append_validity(std::string& text, Echo echo, bool valid, std::string_view reason) {
  open_result(text, echo);
  text += valid ? R"("valid": true)" : R"("valid": false)";
  if (!reason.empty()) text.append(", \"reason\": ").append(quote(reason));
  text += "}\n";
}

void append_error(std::string& text, Echo echo, std::string_view cause, Position position) {
  open_result(text, echo);
  fmt::format_to(std::back_inserter(text), R"("error": {}, "line": {})", quote(cause),
                 position.line);
  if (position.item > 0) fmt::format_to(std::back_inserter(text), ", \"item\": {}", position.item);
  text += "}\n";
}

std::string line_of_aggregate(const Claim& claim, ByteText form) {
  const auto in_quotes = [&](const Bytes& bytes) {
    std::string text;
    append_bytes(text, bytes, form);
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
                            : in_quotes(std::get<Bytes>(key));
       })}};
  if (claim.kind == Claim::Kind::aggregate) {
    members.emplace_back("msgs", list_of(claim.messages, in_quotes));
  } else {
    members.emplace_back("msg", in_quotes(claim.messages.front()));
  }
  members.emplace_back("sig", in_quotes(claim.signature));
  if (!claim.proofs.empty()) {
    members.emplace_back("proofs", list_of(claim.proofs, [&](const Bytes& proof) {
                           return proof.empty() ? "null" : in_quotes(proof);
                         }));
  }
  return object(members) + '\n';
}

}  // namespace pairbatch::json
