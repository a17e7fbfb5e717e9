// blst accepts what we sign, and we accept what it signs.

#include "bench/peers/blst.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pairbatch/suite.hpp>
#include <simdjson.h>

#include "host/support/hex.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

namespace blst = bench::blst;
using bench::Wheel;

// The IETF's schemes over blst's primitives, with keys in group n.
template <std::size_t n>
class Peer {
 public:
  Peer(const Wheel& wheel, const std::string& scheme)
      : keys_{wheel}, signatures_{wheel}, is_augmented_(scheme == "aug") {
    const Bytes seed(32, 7);
    blst::Library{wheel}.keygen(&secret_, seed.data(), seed.size(), nullptr, 0);
    constexpr auto pattern = "BLS_{}_BLS12381G{}_XMD:SHA-256_SSWU_RO_{}_";
    tag_ = fmt::format(pattern, "SIG", 3 - n,
                       scheme == "basic" ? "NUL"
                       : is_augmented_   ? "AUG"
                                         : "POP");
    proof_tag_ = fmt::format(pattern, "POP", 3 - n, "POP");
  }

  [[nodiscard]] Bytes public_key() const {
    blst::Point<n> point;
    keys_.public_key(&point, &secret_);
    Bytes bytes(keys_.compressed_bytes);
    keys_.compress(bytes.data(), &point);
    return bytes;
  }

  [[nodiscard]] Bytes sign(const Bytes& message) const {
    return sign(tag_, signed_text(public_key(), message));
  }
  [[nodiscard]] Bytes self_test() const { return sign(proof_tag_, public_key()); }

  [[nodiscard]] bool accepts(const Bytes& key, const Bytes& message, const Bytes& signature) const {
    return verify(tag_, key, signed_text(key, message), signature);
  }
  [[nodiscard]] bool accepts_proof(const Bytes& key, const Bytes& proof) const {
    return verify(proof_tag_, key, key, proof);
  }

 private:
  [[nodiscard]] Bytes signed_text(const Bytes& key, const Bytes& message) const {
    Bytes text = is_augmented_ ? key : Bytes{};
    text.insert(text.end(), message.begin(), message.end());
    return text;
  }

  [[nodiscard]] Bytes sign(const std::string& tag, const Bytes& text) const {
    blst::Point<3 - n> hash;
    signatures_.hash(&hash, text.data(), text.size(), tag.data(), tag.size(), nullptr, 0);
    blst::Point<3 - n> point;
    keys_.sign(&point, &hash, &secret_);
    Bytes bytes(signatures_.compressed_bytes);
    signatures_.compress(bytes.data(), &point);
    return bytes;
  }

  [[nodiscard]] bool verify(const std::string& tag, const Bytes& key, const Bytes& text,
                            const Bytes& signature) const {
    blst::Affine<n> key_point;
    blst::Affine<3 - n> signature_point;
    return key.size() == keys_.compressed_bytes &&
           signature.size() == signatures_.compressed_bytes &&
           keys_.uncompress(&key_point, key.data()) == blst::success &&
           signatures_.uncompress(&signature_point, signature.data()) == blst::success &&
           keys_.verify(&key_point, &signature_point, true, text.data(), text.size(), tag.data(),
                        tag.size(), nullptr, 0) == blst::success;
  }

  blst::Group<n> keys_;
  blst::Group<3 - n> signatures_;
  bool is_augmented_;
  blst::Scalar secret_{};
  std::string tag_;
  std::string proof_tag_;
};

Bytes member_of(const std::string& line, const char* key) {
  simdjson::dom::parser parser;
  Bytes bytes;
  EXPECT_EQ(decode_hex_bytes(std::string_view(parser.parse(line)[key]), bytes), HexResult::ok);
  return bytes;
}

class BlstTest : public ShellTest, public ::testing::WithParamInterface<std::string> {
 protected:
  template <std::size_t n>
  void exchange_signatures() {
    const std::optional<Wheel> wheel = Wheel::find(blst::module);
    if (!wheel)
      GTEST_SKIP() << "the ckzg wheel, which holds blst, is missing; " << Wheel::how_to_install;
    const Peer<n> peer(*wheel, GetParam());
    const std::string suite =
        fmt::format(" --curve bls12-381 --keys-in g{} --scheme {}", n, GetParam());
    expect_it_accepts_ours(peer, suite);
    expect_we_accept_its(peer, suite);
  }

 private:
  void expect_it_accepts_ours(const auto& peer, const std::string& suite) {
    const Outcome generated = shell("pairbatch keygen -o key" + suite);
    ASSERT_EQ(generated.status, 0) << generated.err;
    const Bytes key = member_of(generated.out, "pk");
    if (GetParam() == "pop") {
      EXPECT_TRUE(peer.accepts_proof(key, member_of(generated.out, "proof")));
    }
    for (const Bytes& message : messages_) {
      const std::string line =
          shell("pairbatch sign --key key" + suite, "{\"msg\": " + quoted_hex(message) + "}").out;
      EXPECT_TRUE(peer.accepts(key, message, member_of(line, "sig"))) << line;
      EXPECT_FALSE(peer.accepts(key, {1}, member_of(line, "sig"))) << line;
    }
    const auto sampled =
        lines_of(shell("pairbatch sample --signatures --count 20 --seed 1" + suite).out);
    EXPECT_EQ(sampled.size(), 20U);
    for (const std::string& line : sampled) {
      EXPECT_TRUE(
          peer.accepts(member_of(line, "pk"), member_of(line, "msg"), member_of(line, "sig")))
          << line;
    }
  }

  void expect_we_accept_its(const auto& peer, const std::string& suite) {
    const std::string key = quoted_hex(peer.public_key());
    std::vector<std::string> records;
    for (const Bytes& message : messages_) {
      records.push_back(fmt::format(R"({{"pk": {}, "msg": {}, "sig": {}}})", key,
                                    quoted_hex(message), quoted_hex(peer.sign(message))));
    }
    if (GetParam() == "pop") {
      records.push_back(
          fmt::format(R"({{"pk": {}, "proof": {}}})", key, quoted_hex(peer.self_test())));
    }
    const Outcome outcome =
        shell("pairbatch verify --device cpu" + suite, fmt::to_string(fmt::join(records, "\n")));
    EXPECT_EQ(lines_of(outcome.out), std::vector<std::string>(records.size(), R"({"valid": true})"))
        << outcome.err;
  }

  const std::vector<Bytes> messages_ = {{}, {0}, Bytes(32, 0xab), Bytes(1000, 0xff)};
};

TEST_P(BlstTest, EachAcceptsTheOtherWithKeysInG1) { exchange_signatures<1>(); }

TEST_P(BlstTest, EachAcceptsTheOtherWithKeysInG2) { exchange_signatures<2>(); }

INSTANTIATE_TEST_SUITE_P(, BlstTest, ::testing::Values("basic", "aug", "pop"),
                         [](const auto& scheme) { return scheme.param; });

}  // namespace
}  // namespace pairbatch::testing
