#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

// Version 1, spelled out byte by byte: files like these must open in every later release.
class RawTest : public ShellTest {
 protected:
  static std::string padded(std::string text, std::size_t bytes) {
    text.resize(bytes);
    return text;
  }

  Outcome pair(const std::string& input) {
    return shell("pairbatch pair --curve e2-toy --device cpu --format raw", input);
  }

  const std::string records_header = padded("pairbatch\0\1\1"s, 16) + padded("e2-toy", 48);
  const std::string results_header =
      padded("pairbatch\0\1\2"s, 16) + padded("e2-toy", 32) + padded("eta-t", 16);
  const std::string generator = "\x01\x11\xa3\x1f\x6d";
  const std::string identity = padded("", 5);
  const std::string value = "\x00\x13\xcf\x08\xc7\x09\xe9\x16\x46"s;
};

TEST_F(RawTest, VersionOneIsReadAndWritten) {
  const Outcome outcome = pair(records_header + generator + generator + identity + generator);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, results_header + value + padded("\0\0\1"s, 9));
  EXPECT_EQ(pair(records_header).out, results_header);
}

TEST_F(RawTest, HoldsTheSameBytesAsTheText) {
  const auto digits = [&](const std::string& format, const std::string& to_hex) {
    const std::string options = " --curve e2-239 --format " + format;
    return shell("pairbatch sample --count 3000 --seed 9" + options +
                 " | pairbatch pair --device cpu --batch 700" + options + " | " + to_hex)
        .out;
  };
  const std::string text = digits("jsonl", R"(sed 's/{"value": /00/' | tr -cd 0-9a-f)");
  EXPECT_EQ(text.size(), 3000U * 2 * 121);
  EXPECT_TRUE(text == digits("raw", "od -An -v -tx1 -j64 | tr -cd 0-9a-f"));
}

TEST_F(RawTest, BadAndTruncatedRecordsFailAlone) {
  const Outcome outcome =
      pair(records_header + generator + "\x02\x11\xa3\x1f\x6d" + generator + generator + generator);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, results_header + padded("\4", 9) + value + padded("\7", 9));
  EXPECT_THAT(outcome.err, HasSubstr("record 1: \"q\" is malformed"));
  EXPECT_THAT(outcome.err, HasSubstr("record 3: the file ends in the middle"));
}

TEST_F(RawTest, AWrongHeaderIsNamed) {
  const auto changed = [&](std::size_t offset, char byte) {
    std::string header = records_header;
    header[offset] = byte;
    return header;
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "no raw header"},
      {R"({"p": [], "q": []})", "leave out --format raw"},
      {records_header.substr(0, 40), "ends inside its header"},
      {changed(10, 2), "version 2 of the raw format"},
      {changed(11, 3), "damaged"},
      {changed(17, '3'), "made for the curve \"e3-toy\""},
      {results_header, "holds results"},
  };
  for (const auto& [input, cause] : cases) {
    const Outcome outcome = pair(input);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_EQ(outcome.out, "") << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace pairbatch::testing
