#include "host/encoding/labels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "host/encoding/json_text.hpp"
#include "host/runtime/names.hpp"
#include "host/support/hex.hpp"

namespace pairbatch {
namespace {

bool names_curve(std::string_view value, std::string_view ours) {
  const pairing::Curve* const named = built_in_curve(value);
  return plain_name(named == nullptr ? value : named->name) == plain_name(ours);
}

// Tags call the scheme basic NUL.
bool names_scheme(std::string_view value, std::string_view ours) {
  const std::string plain = plain_name(value);
  return (plain == "nul" ? "basic" : plain) == ours;
}

// As text, or as the hex of its bytes.
bool spells_tag(std::string_view value, std::string_view tag) {
  Bytes bytes;
  return value == tag || (decode_hex_bytes(value, bytes) == HexResult::ok &&
                          std::ranges::equal(bytes, Bytes(tag.begin(), tag.end())));
}

}  // namespace

std::string Labels::disagreement(std::string_view key, std::string_view value,
                                 bool is_of_a_key) const {
  const auto explained = [&](std::string_view ours, std::string_view remedy) {
    constexpr std::size_t longest_quoted = 255;
    return fmt::format(R"(the record's "{}" is {}, but this run has {:?}; {})", key,
                       value.size() <= longest_quoted ? json::quote(value) : "a long text", ours,
                       remedy);
  };
  if (key == "curve" || key == "scheme") {
    const std::string& ours = key == "curve" ? curve : scheme;
    if ((key == "curve" ? names_curve : names_scheme)(value, ours)) return {};
    return explained(ours, fmt::format("pass --{} to match it", key));
  }
  if (spells_tag(value, tag) || (is_of_a_key && spells_tag(value, proof_tag))) return {};
  if (is_of_a_key) return explained(proof_tag, "pass --proof-dst or --dst to match it");
  return explained(tag, key == "dst" ? "pass --dst to match it"
                                     : R"(if it is a tag, pass --dst to match it, and if it is )"
                                       R"(Ethereum's, give the signing root as "msg" without it)");
}

}  // namespace pairbatch
