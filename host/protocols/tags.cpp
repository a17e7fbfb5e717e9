#include "host/protocols/tags.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "host/support/require.hpp"

namespace pairbatch::signature {
namespace {

struct SchemeId {
  std::string_view name;
  std::string_view id;
};
constexpr std::array<SchemeId, 3> scheme_ids = {{{"basic", "NUL"}, {"aug", "AUG"}, {"pop", "POP"}}};

// A suite ID as section 8.10 of RFC 9380 has it, such as BLS12381G2_XMD:SHA-256_SSWU_RO_.
struct HashId {
  std::string_view curve;  // empty unless it ends in a group, as BLS12381G2 does
  std::string_view expander;
  std::string_view map;  // empty unless an encoding follows it
  std::string_view encoding;
  std::string_view next_field;  // in the BLS draft's tags, the scheme
};

std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find('_'));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

std::optional<HashId> hash_id_in(std::string_view tag) {
  const std::size_t middle = std::min(tag.find("_XMD:"), tag.find("_XOF:"));
  if (middle == std::string_view::npos) return std::nullopt;
  std::string_view curve = tag.substr(0, middle);
  curve.remove_prefix(curve.find_last_of("_-") + 1);
  const bool has_group = curve.size() > 2 && (curve.ends_with("G1") || curve.ends_with("G2"));
  std::string_view rest = tag.substr(middle + 1);
  HashId id = {has_group ? curve : "", take_field(rest), take_field(rest), take_field(rest),
               take_field(rest)};
  if (id.encoding != "RO" && id.encoding != "NU") id = {id.curve, id.expander};
  return id;
}

// The RFC's name for the hash to a group, or ours for try-and-increment.
std::string hash_name(const pairing::Curve& curve, char group, Hash hash) {
  const std::string_view expander = hash == Hash::keccak_256 ? "XMD:KECCAK-256" : "XMD:SHA-256";
  switch (curve.family) {
    case pairing::Family::bls12:
      return fmt::format("BLS12381G{}_{}_SSWU_RO_", group, expander);
    case pairing::Family::bn:
      return fmt::format("BN254G{}_{}_SVDW_RO_", group, expander);
    default:
      return fmt::format("PAIRBATCH-V1-{}_{}_TAI_", curve.name, expander);
  }
}

// Either group will do: some beacons sign in G1 under the tag of G2.
bool agrees_with(const HashId& named, const HashId& own) {
  const auto without_group = [](std::string_view curve) {
    return curve.substr(0, curve.size() - 1);
  };
  return named.expander == own.expander &&
         (named.curve.empty() || without_group(named.curve) == without_group(own.curve)) &&
         (named.map.empty() || (named.map == own.map && named.encoding != "NU"));
}

}  // namespace

Suite with_scheme_and_group(Suite suite) {
  for (const std::string_view tag : std::array<std::string_view, 2>{suite.tag, suite.proof_tag}) {
    const std::optional<HashId> id = hash_id_in(tag);
    if (!id || !(tag.starts_with("BLS_SIG_") || tag.starts_with("BLS_POP_"))) continue;
    if (suite.keys_in.empty() && !id->curve.empty()) {
      suite.keys_in = id->curve.ends_with('1') ? "g2" : "g1";
    }
    for (const auto& [name, scheme_id] : scheme_ids) {
      // Try-and-increment has no encoding field to stand before the scheme.
      const bool is_named =
          id->next_field == scheme_id || tag.ends_with(fmt::format("_TAI_{}_", scheme_id));
      if (suite.scheme.empty() && is_named) suite.scheme = name;
    }
  }
  if (suite.scheme.empty()) suite.scheme = "pop";
  if (suite.keys_in.empty()) suite.keys_in = "g1";
  return suite;
}

Suite with_default_tags(Suite suite, const pairing::Curve& curve, Hash hash) {
  const auto* scheme = std::ranges::find(scheme_ids, suite.scheme, &SchemeId::name);
  require(scheme != scheme_ids.end(),
          "no scheme is named \"{}\"; the schemes are basic, aug and pop", suite.scheme);
  const std::string name = hash_name(curve, suite.keys_in == "g1" ? '2' : '1', hash);
  if (suite.tag.empty()) suite.tag = fmt::format("BLS_SIG_{}{}_", name, scheme->id);
  if (suite.proof_tag.empty()) suite.proof_tag = fmt::format("BLS_POP_{}POP_", name);
  return suite;
}

Hash hash_named_in(std::initializer_list<std::string_view> tags) {
  const auto names_keccak = [](std::string_view tag) {
    return hash_id_in(tag).value_or(HashId()).expander == "XMD:KECCAK-256";
  };
  return std::ranges::any_of(tags, names_keccak) ? Hash::keccak_256 : Hash::sha_256;
}

Hash hash_under(const pairing::Curve& curve, std::initializer_list<std::string_view> tags,
                std::string_view chosen) {
  if (chosen == name_of(Hash::sha_256)) return Hash::sha_256;
  if (chosen == name_of(Hash::keccak_256)) {
    require(curve.has_standards, "{} has only the hash sha-256", curve.name);
    return Hash::keccak_256;
  }
  require(chosen.empty(), "no hash is named \"{}\"; the hashes are {}", chosen,
          fmt::join(hash_names, " and "));
  const Hash hash = curve.has_standards ? hash_named_in(tags) : Hash::sha_256;
  for (const std::string_view tag : tags) {
    const std::optional<HashId> named = hash_id_in(tag);
    if (!named) continue;
    const std::string own = hash_name(curve, named->curve.ends_with('1') ? '1' : '2', hash);
    require(agrees_with(*named, hash_id_in(own).value()),
            "the tag \"{}\" names a hash that pairbatch lacks on {}, where this run has {}; check "
            "the curve, or pass --hash {} if the tag's name is wrong",
            tag, curve.name, own, name_of(hash));
  }
  return hash;
}

}  // namespace pairbatch::signature
