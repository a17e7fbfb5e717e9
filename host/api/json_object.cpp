#include "host/api/json_object.hpp"

#include <set>

#include "host/support/require.hpp"

namespace pairbatch {
namespace {

using Json = nlohmann::json;

constexpr int most_levels = 32;

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

}  // namespace

std::optional<JsonObject> JsonObject::parse(std::string_view text, std::string name) {
  std::vector<std::set<std::string>> keys;  // of each open object
  const auto watch = [&](int level, Json::parse_event_t event, const Json& item) {
    require(level <= most_levels, "{} is nested over {} deep", name, most_levels);
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event != Json::parse_event_t::key) return true;
    const std::string key = in_lower_case(item);
    require(keys.back().insert(key).second, "the key \"{:.64}\" is repeated", key);
    return true;
  };
  // The parser would take a zero byte for the end.
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  const Json root = Json::parse(text, watch, /*allow_exceptions=*/false);
  if (!root.is_object()) return std::nullopt;
  return JsonObject(root, std::move(name));
}

JsonObject::JsonObject(const Json& object, std::string name) : name_(std::move(name)) {
  for (const auto& member : object.items()) members_[in_lower_case(member.key())] = member.value();
}

const Json& JsonObject::at(const std::string& key) const {
  require(has(key), "{} has no \"{}\"", name_, key);
  return members_[key];
}

std::int64_t JsonObject::integer(const std::string& key) const {
  const Json& value = at(key);
  const bool wraps = value.is_number_unsigned() && value.get<std::int64_t>() < 0;
  require(value.is_number_integer() && !wraps, "\"{}\" must be a whole number, with no quotes",
          key);
  return value;
}

std::string JsonObject::text(const std::string& key) const {
  require(at(key).is_string(), "\"{}\" must be text in quotes", key);
  return at(key);
}

JsonObject JsonObject::object(const std::string& key) const {
  require(at(key).is_object(), "\"{}\" must be an object", key);
  return {at(key), fmt::format("\"{}\"", key)};
}

std::vector<JsonObject> JsonObject::objects(const std::string& key) const {
  const Json& list = at(key);
  require(list.is_array() && std::ranges::all_of(list, &Json::is_object),
          "\"{}\" must be a list of objects", key);
  std::vector<JsonObject> all;
  for (const Json& each : list) all.push_back({each, fmt::format("an item of \"{}\"", key)});
  return all;
}

}  // namespace pairbatch
