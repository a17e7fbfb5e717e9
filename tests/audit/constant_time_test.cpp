// Runs under Valgrind's memcheck, which reports each branch or address that depends on bytes marked
// undefined. It cannot run AVX-512 or VPCLMULQDQ, so those builds of the same source go unseen.

#include <valgrind/memcheck.h>

#include <gtest/gtest.h>
#include <pairbatch/pairbatch.hpp>

#include "host/protocols/signing.hpp"
#include "host/runtime/group_programs.hpp"
#include "host/runtime/names.hpp"
#include "host/support/secret_hex.hpp"

namespace pairbatch::testing {
namespace {

Bytes secret_of(std::size_t size) {
  Bytes secret(size, 0x5a);
  secret.front() = 1;
  VALGRIND_MAKE_MEM_UNDEFINED(secret.data(), size);
  return secret;
}

// If it is not so, the secret never reached the result, and nothing was tested.
bool is_secret(std::span<const std::uint8_t> bytes) {
  Bytes undefined_bits(bytes.size());
  static_cast<void>(VALGRIND_GET_VBITS(bytes.data(), undefined_bits.data(), bytes.size()));
  return undefined_bits != Bytes(bytes.size());
}

class ConstantTimeTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (RUNNING_ON_VALGRIND == 0) GTEST_SKIP() << "this needs to run under valgrind";
    leaks();
  }
  void TearDown() override { EXPECT_EQ(leaks(), 0U); }

  // Since the last call.
  unsigned leaks() {
    const unsigned before = std::exchange(errors_, VALGRIND_COUNT_ERRORS);
    return errors_ - before;
  }

 private:
  unsigned errors_ = 0;
};

TEST_F(ConstantTimeTest, APlantedBranchAndAPlantedLookupAreBothSeen) {
  const Bytes secret = secret_of(2);
  static std::array<volatile int, 256> table;
  if (secret[1] > 7) table[0] = 1;
  EXPECT_GT(leaks(), 0U);
  table[secret[1]] = 1;
  EXPECT_GT(leaks(), 0U);
}

TEST_F(ConstantTimeTest, AKeyToAndFromHex) {
  std::array<char, 64> digits{};
  encode_secret_hex(secret_of(32), digits);
  Bytes key(32);
  static_cast<void>(decode_secret_hex(digits, key));
  EXPECT_TRUE(is_secret(key));
}

TEST_F(ConstantTimeTest, Signing) {
  for (const char* name : {"bls12-381", "bn254", "e2-271", "e3-97", "h2-79"}) {
    const signature::Signing signing({.curve = name, .allow_insecure = true});
    const Bytes key = secret_of(GroupFacts(signing.rules().curve).scalar_bytes());
    const std::array keys = {View(key)};
    EXPECT_TRUE(is_secret(signing.public_keys(keys).front())) << name;
    EXPECT_TRUE(is_secret(signing.sign(keys, {"tag", Hash::sha_256}, std::array{Bytes(3)}).front()))
        << name;
  }
}

TEST_F(ConstantTimeTest, SecretMultiplesInEachKindOfGroup) {
  Context context({.devices = {"cpu"}, .threads = 1});
  for (const auto& [name, kind] : {std::pair("bls12-381", "g1"),
                                   {"bls12-381", "g2"},
                                   {"bn254", "gt"},
                                   {"tzp-160", "g1"},
                                   {"e2-toy", "g1"},
                                   {"e3-toy", "g1"},
                                   {"e3-toy", "gt"},
                                   {"h2-toy", "g1"},
                                   {"h7-29", "g1"},
                                   {"tz2-79", "g1"},
                                   {"otz-41", "g1"}}) {
    Group group(context, name, kind);
    const GroupInfo& info = group.info();
    EXPECT_TRUE(
        is_secret(group.multiply_secret(info.generator, secret_of(info.scalar_bytes)).bytes))
        << name << " " << kind;
  }
}

// The two above take only the best engine.
TEST_F(ConstantTimeTest, EveryEngineWithEveryByteOfItsRecordsSecret) {
  const FoundDevice cpu = device_named("cpu");
  const std::shared_ptr<Device> device = cpu.open({.threads = 1});
  for (const char* name : {"bn254", "e2-toy", "e3-toy", "h7-29"}) {
    const pairing::Curve& curve = curve_named(name);
    const ProgramHandle program =
        groups::GroupPrograms::of(curve, groups::Kind::g1).program(groups::Operation::multiply);
    std::vector<std::string> variants = variants_for(cpu.info, curve.field);
    if (std::ranges::count(variants, "montgomery-avx2") > 0)  // Valgrind runs ADX, but denies it
      variants.insert(variants.end(), {"montgomery-avx2-packed", "chained-adx"});
    for (const std::string& variant : variants) {
      PlanWorker worker(std::make_shared<DeviceEngine>(device, variant),
                        plan_of_one_map({program}));
      EXPECT_TRUE(is_secret(worker.compute({}, secret_of(worker.record_bytes)))) << variant;
    }
  }
}

}  // namespace
}  // namespace pairbatch::testing
