#include <sys/stat.h>

#include <fstream>
#include <random>

#include <pairbatch/pairbatch.hpp>

#include "host/runtime/group_facts.hpp"
#include "host/runtime/names.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/forgeries.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

class SecretKeyTest : public ShellTest {
 protected:
  [[nodiscard]] std::string path(const char* name) const { return folder / name; }

  Bytes public_key_in(const std::string& text) {
    put("key", text);
    chmod(path("key").c_str(), 0600);
    return signer.public_key(SecretKey::load(path("key")));
  }

  Signer signer{Suite()};
};

TEST_F(SecretKeyTest, AKeyFileIsPrivateAndNeverReplacesAnother) {
  const SecretKey key = SecretKey::generate("bls12-381");
  const mode_t mask = umask(0);
  key.save(path("key"));
  umask(mask);
  using std::filesystem::perms;
  EXPECT_EQ(status(folder / "key").permissions(), perms::owner_read | perms::owner_write);

  const SecretKey another = SecretKey::generate("bls12-381");
  expect_error([&] { another.save(path("key")); }, ErrorCode::invalid_argument, "exists");
  EXPECT_EQ(signer.public_key(SecretKey::load(path("key"))), signer.public_key(key));
  EXPECT_NE(signer.public_key(another), signer.public_key(key));
}

TEST_F(SecretKeyTest, AVersion1FileOpensAsEditorsSaveItAndDamageIsNamed) {
  const std::string mark = "pairbatch-secret-key-v1 bls12-381 ";
  const std::string zeros(62, '0');
  const Bytes expected =
      signer.public_key(SecretKey::from_bytes("bls12-381", big_endian(0xab, 32)));
  EXPECT_EQ(public_key_in(mark + zeros + "ab\n"), expected);
  EXPECT_EQ(public_key_in("\xef\xbb\xbf" + mark + " 0x" + zeros + "AB \r\n\r\n"), expected);
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {mark + zeros + "a", "64 hex digits"},
           {mark + zeros + "ag", "64 hex digits"},
           {mark + zeros + "00", "from 1 to r - 1"},
           {zeros + "ab", "not a key file"},
           {mark + zeros + "ab\n" + mark, "is damaged"},
           {"pairbatch-secret-key-v1 bn254 " + zeros + "ab", "the key is for bn254"}}) {
    expect_error([&, &its = text] { public_key_in(its); }, ErrorCode::invalid_argument, cause);
  }
}

TEST(SecretKey, IsFrom1ToRLess1) {
  const mpz_class r = GroupFacts(curve_named("bn254")).r;
  const auto key = [](const mpz_class& n) {
    return SecretKey::from_bytes("bn254", big_endian(n, 32));
  };
  Signer signer({.curve = "bn254"});
  Bytes negative = signer.public_key(key(r - 1));
  negative.front() ^= 0x40;
  EXPECT_EQ(negative, signer.public_key(key(1)));
  expect_error([&] { key(r); }, ErrorCode::invalid_argument, "r - 1");
  expect_error([&] { key(0); }, ErrorCode::invalid_argument, "r - 1");
}

// Whether this process's heap holds the complement of the bytes. The test holds no copy itself.
bool heap_holds_complement_of(const Bytes& complement) {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (!line.ends_with("[heap]")) continue;
    const std::size_t first = std::stoul(line, nullptr, 16);
    Bytes heap(std::stoul(line.substr(line.find('-') + 1), nullptr, 16) - first);
    std::ifstream memory("/proc/self/mem", std::ios::binary);
    memory.seekg(static_cast<std::streamoff>(first));
    memory.read(reinterpret_cast<char*>(heap.data()), std::ssize(heap));
    const bool holds =
        !std::ranges::search(heap, complement, std::equal_to<>(), {}, std::bit_not<std::uint8_t>())
             .empty();
    explicit_bzero(heap.data(), heap.size());
    return holds;
  }
  return false;
}

TEST(SecretKey, LeavesNoCopyOnTheHeapAfterSigning) {
  std::mt19937 random(6);
  std::array<std::uint8_t, 32> secret = {};
  std::generate(secret.begin() + 1, secret.end(),
                [&] { return static_cast<std::uint8_t>(random()); });
  Bytes complement(16);  // of the second half, which an allocator's own links do not overwrite
  std::transform(secret.begin() + 16, secret.end(), complement.begin(),
                 std::bit_not<std::uint8_t>());

  Bytes planted(secret.begin(), secret.end());
  const bool is_seen = heap_holds_complement_of(complement);
  explicit_bzero(planted.data(), planted.size());
  if (!is_seen) GTEST_SKIP() << "this heap cannot be searched";

  Signer signer({});
  {
    const SecretKey key = SecretKey::from_bytes("bls12-381", secret);
    signer.sign(key, std::vector<Bytes>(20));
    signer.prove_possession(key);
  }
  EXPECT_FALSE(heap_holds_complement_of(complement));
}

TEST(ClaimSampler, ASeedGivesTheSameClaimsHoweverItIsAsked) {
  ClaimSampler in_parts({}, 9, 2);
  const std::vector<Claim> all = ClaimSampler({}, 9, 2).next(3);
  in_parts.next(2);
  EXPECT_EQ(in_parts.next(1).front().signature, all[2].signature);
  EXPECT_EQ(all[0].messages, all[2].messages);
  EXPECT_NE(all[0].messages, all[1].messages);
  EXPECT_NE(all[0].keys, all[2].keys);
}

}  // namespace
}  // namespace pairbatch::testing
