#include "host/encoding/labels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "host/encoding/json_text.hpp"
#include "host/support/hex.hpp"

namespace pairbatch {
namespace {

// BLS12_381 and bls12381 are one name. Other tools call bn254 bn128, and the scheme basic NUL.
std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    if (letter == '-' || letter == '_' || letter == ' ') continue;
    plain += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  if (plain == "bn128" || plain == "altbn128") return "bn254";
  return plain == "nul" ? "basic" : plain;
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
    if (plain_name(value) == plain_name(ours)) return {};
    return explained(ours, fmt::format("pass --{} to match it", key));
  }
  if (spells_tag(value, tag) || (is_of_a_key && spells_tag(value, proof_tag))) return {};
  if (is_of_a_key) return explained(proof_tag, "pass --proof-dst or --dst to match it");
  return explained(tag, key == "dst" ? "pass --dst to match it"
                                     : R"(if it is a tag, pass --dst to match it, and if it is )"
                                       R"(Ethereum's, give the signing root as "msg" without it)");
}

}  // namespace pairbatch
