#include "host/encoding/drand.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "host/encoding/object_reader.hpp"

namespace pairbatch::drand {
namespace {

constexpr const char* first_scheme = "pedersen-bls-chained";  // older networks do not name it

// With no key. The first network to sign in G1 kept the tag of G2.
const std::map<std::string_view, Chain>& schemes() {
  constexpr const char* in_g1 = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
  constexpr const char* in_g2 = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";
  static const std::map<std::string_view, Chain> chains = {
      {first_scheme, {.suite = {"bls12-381", "basic", "g1", in_g2}, .is_chained = true}},
      {"pedersen-bls-unchained", {.suite = {"bls12-381", "basic", "g1", in_g2}}},
      {"bls-unchained-on-g1", {.suite = {"bls12-381", "basic", "g2", in_g2}}},
      {"bls-unchained-g1-rfc9380", {.suite = {"bls12-381", "basic", "g2", in_g1}}},
      {"bls-bn254-unchained-on-g1",
       {.suite = {"bn254", "basic", "g2", "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"},
        .encoding = Encoding::uncompressed,
        .of_rounds = Hash::keccak_256}}};
  return chains;
}

// The first version of the API has "schemeID", and the second "scheme".
class ChainParser final : public Parser<Chain>, ObjectReader {
 public:
  explicit ChainParser(ByteText form)
      : ObjectReader({{"public_key", {"publickey"}}, {"schemeid"}, {"scheme"}},
                     R"({"public_key": "...", "schemeID": "..."})", {}, form) {}

  ParsedRecord parse(std::string_view text, Chain& chain) override {
    scheme_.reset();
    chain_ = &chain;
    return read(text);
  }

 private:
  void read_member(std::size_t field, Value value) override {
    if (field == 0) {
      key_ = read_bytes(field, value);
      return;
    }
    const std::string_view scheme = read_text(field, value);
    if (scheme_.value_or(scheme) != scheme) complain("the chain names two schemes; keep one");
    scheme_ = scheme;
  }

  void conclude() override {
    require(0);
    const auto known = schemes().find(scheme_.value_or(first_scheme));
    if (known == schemes().end()) {
      std::vector<std::string_view> names;
      for (const auto& [name, chain] : schemes()) names.push_back(name);
      return complain(fmt::format("the chain's scheme is not one of {}", fmt::join(names, ", ")));
    }
    *chain_ = known->second;
    chain_->key = key_;
  }

  Bytes key_;
  std::optional<std::string_view> scheme_;
  Chain* chain_ = nullptr;
};

class RoundParser final : public Parser<Claim>, ObjectReader {
 public:
  RoundParser(Chain chain, ByteText form)
      : ObjectReader({{"round"},
                      {"signature"},
                      {"previous_signature", {"previoussignature"}},
                      {"randomness"}},
                     R"({"round": 1, "signature": "..."})", Labels::of(with_tags(chain.suite)),
                     form),
        chain_(std::move(chain)),
        of_rounds_(chain_.of_rounds) {}

  ParsedRecord parse(std::string_view text, Claim& claim) override {
    claim = {.keys = {chain_.key}};
    claim_ = &claim;
    previous_.clear();
    randomness_.reset();
    return read(text);
  }

 private:
  enum Name : std::size_t { round, signature, previous, randomness };

  void read_member(std::size_t field, Value value) override {
    if (field == round) {
      const std::optional<std::uint64_t> number = read_integer(field, value);
      if (!number) complain("\"round\" is over 64 bits");
      for (std::size_t i = 0; i < round_.size(); ++i)
        round_.at(i) = static_cast<std::uint8_t>(number.value_or(0) >> (56 - 8 * i));
    } else if (field == signature) {
      claim_->signature = read_bytes(field, value);
    } else if (skip_null(value)) {
      return;
    } else if (field == previous) {
      previous_ = read_bytes(field, value);
    } else {
      randomness_ = read_bytes(field, value);
    }
  }

  // Programs use the randomness, and nobody signs it.
  void conclude() override {
    require(round);
    require(signature);
    if (chain_.is_chained) require(previous);
    claim_->messages = {copy_of(of_rounds_.of({chain_.is_chained ? previous_ : View(), round_}))};
    if (randomness_ && !std::ranges::equal(*randomness_, sha256_.of({claim_->signature})))
      refute(R"("randomness" is not the SHA-256 of the signature)");
  }

  Chain chain_;
  Hasher of_rounds_;
  Hasher sha256_{Hash::sha_256};
  std::array<std::uint8_t, 8> round_ = {};
  Bytes previous_;
  std::optional<Bytes> randomness_;
  Claim* claim_ = nullptr;
};

}  // namespace

OwnedParser<Chain> chain_parser(ByteText form) { return std::make_unique<ChainParser>(form); }

OwnedParser<Claim> round_parser(Chain chain, ByteText form) {
  return std::make_unique<RoundParser>(std::move(chain), form);
}

}  // namespace pairbatch::drand
