#include <gmock/gmock.h>
#include <pairbatch/pairbatch.hpp>

#include "host/devices/common/device.hpp"
#include "host/devices/common/kernel_cache.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class KernelCacheTest : public ShellTest {
 protected:
  static constexpr KernelCache::Key key = {"source", "options", "driver"};
};

TEST_F(KernelCacheTest, EveryPartOfTheKeyCounts) {
  const KernelCache cache(folder / "new" / "cache");
  const std::string binary("a\0b", 3);
  ASSERT_TRUE(cache.store(key, binary));
  EXPECT_EQ(cache.find(key), binary);
  EXPECT_EQ(cache.find({"Source", "options", "driver"}), std::nullopt);
  EXPECT_EQ(cache.find({"source", "Options", "driver"}), std::nullopt);
  EXPECT_EQ(cache.find({"source", "options", "Driver"}), std::nullopt);
  EXPECT_EQ(cache.find({"sourceo", "ptions", "driver"}), std::nullopt);
}

TEST_F(KernelCacheTest, ADamagedEntryIsAMiss) {
  const KernelCache cache(folder);
  ASSERT_TRUE(cache.store(key, "binary"));
  const std::string name = fs::directory_iterator(folder)->path().filename();
  const std::string whole = get(name);
  for (const std::string& damaged :
       {whole.substr(0, whole.size() - 1), whole + "x", std::string()}) {
    put(name, damaged);
    EXPECT_EQ(cache.find(key), std::nullopt);
  }
}

class OpenClTest : public ShellTest {
 protected:
  Outcome pair_with_cache(const std::string& directory) {
    return shell("PAIRBATCH_CACHE_DIR=" + directory +
                 " pairbatch pair --curve e2-toy --device opencl $VECTORS/e2-toy.jsonl");
  }
};

TEST_F(OpenClTest, AKernelIsCompiledOnceAndAnUnwritableCacheCostsOnlyTime) {
  const DeviceInfo first_device = find_opencl_devices().front().info;
  if (!first_device.available) GTEST_SKIP() << first_device.reason;
  const Outcome first = pair_with_cache("cache");
  EXPECT_THAT(first.err, HasSubstr("compiling"));
  EXPECT_EQ(lines_of(first.out).size(), 32U);
  const Outcome second = pair_with_cache("cache");
  EXPECT_EQ(second.err, "");
  EXPECT_EQ(second.out, first.out);
  const Outcome third = pair_with_cache("/dev/null/cache");
  EXPECT_THAT(third.err, HasSubstr("cannot keep compiled kernels"));
  EXPECT_EQ(third.out, first.out);
}

// Keys come as bytes and are new, which is the most that a clean batch moves.
TEST_F(OpenClTest, ACleanBatchOfSignaturesMovesLittleButItsInputsAndVerdicts) {
  const DeviceInfo first_device = find_opencl_devices().front().info;
  if (!first_device.available) GTEST_SKIP() << first_device.reason;
  const std::vector<Claim> claims = ClaimSampler({}, 1).next(256);
  Context context({{"opencl"}});
  Verifier verifier(context, {});
  const Statistics before = context.statistics();
  EXPECT_THAT(verifier.verify(claims), ::testing::Each(Verdict::valid));
  const Statistics after = context.statistics();
  const std::uint64_t bytes = after.uploaded_bytes + after.downloaded_bytes -
                              before.uploaded_bytes - before.downloaded_bytes;
  EXPECT_THAT(after.downloads - before.downloads, ::testing::AnyOf(1U, 2U, 3U));
  EXPECT_LE(bytes / claims.size(), 400U);
  RecordProperty("downloads", static_cast<int>(after.downloads - before.downloads));
  RecordProperty("bytes_for_a_claim", static_cast<int>(bytes / claims.size()));
}

TEST_F(OpenClTest, WithNoPlatformTheProgramStartsAndSaysWhy) {
  const Outcome outcome = shell(
      "mkdir none; OCL_ICD_FILENAMES= OCL_ICD_VENDORS=$PWD/none pairbatch pair --curve e2-toy "
      "--device opencl");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot use opencl: no OpenCL "));
}

}  // namespace
}  // namespace pairbatch::testing
