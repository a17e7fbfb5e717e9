#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pairbatch/verdict.hpp>

#include "host/encoding/json_text.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;

const std::string valid = R"({"valid": true})";

std::string invalid(Verdict verdict) {
  return json::object({{"valid", "false"}, {"reason", json::quote(describe(verdict))}});
}

class SignaturesTest : public ShellTest {
 protected:
  // The script has each command as a function, on bls12-381 and the CPU.
  Outcome run(const std::string& script, const std::string& input = "") {
    return shell(R"(set -o pipefail
        keygen() { pairbatch keygen --curve bls12-381 "$@"; }
        sign() { pairbatch sign --curve bls12-381 "$@"; }
        sample() { pairbatch sample --signatures --curve bls12-381 --seed 1 "$@"; }
        verify() { pairbatch verify --curve bls12-381 --device cpu "$@"; }
        )" + script,
                 input);
  }
};

TEST_F(SignaturesTest, KeygenKeepsTheSecretInAPrivateFile) {
  const Outcome outcome = run("umask 0; keygen -o key");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              MatchesRegex("\\{\"pk\": \"[0-9a-f]{96}\", \"proof\": \"[0-9a-f]{192}\"\\}\n"));
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(get("key"), MatchesRegex("pairbatch-secret-key-v1 bls12-381 [0-9a-f]{64}\n"));
  EXPECT_EQ(shell("stat -c %a key").out, "600\n");
  EXPECT_EQ(run("verify", outcome.out).out, valid + "\n");
  EXPECT_THAT(run("keygen -o other --scheme basic --keys-in g2").out,
              MatchesRegex("\\{\"pk\": \"[0-9a-f]{192}\"\\}\n"));
  EXPECT_NE(get("key"), get("other"));
}

TEST_F(SignaturesTest, NoCommandWritesOverAKeyOrPrintsOne) {
  ASSERT_EQ(run("keygen -o key").status, 0);
  const std::string secret = get("key");
  for (const char* command :
       {"keygen -o key", "keygen -o /dev/stdout", "sign --key key -o ./key", "verify --keys key",
        "pairbatch sign --curve e2-239 --allow-insecure --key key"}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr(secret.substr(40, 32)))) << command;
    EXPECT_EQ(get("key"), secret) << command;
  }
}

// The key 1 makes the public key the generator, which the standard prints.
TEST_F(SignaturesTest, AKeyFileOfVersionOneIsRead) {
  put("key", "pairbatch-secret-key-v1 bls12-381 " + std::string(63, '0') + "1\n");
  EXPECT_THAT(run("chmod 600 key; sign --key key", R"({"msg": ""})").out,
              HasSubstr(R"({"pk": "97f1d3a73197d7942695638c4fa9ac0f)"));
}

TEST_F(SignaturesTest, SignAnswersEachRecordAndVerifyAcceptsIt) {
  const Outcome outcome = run("keygen -o key >pk; sign --key key", R"({"id": 1, "MSG": "0x00FF"}
      {"id": 2, "msg": "abc"}
      {"msg": ""})");
  EXPECT_EQ(outcome.status, 1);
  const std::vector<std::string> lines = lines_of(outcome.out);
  ASSERT_THAT(
      lines,
      ElementsAre(MatchesRegex(R"(\{"id": 1, "pk": "\w{96}", "msg": "00ff", "sig": "\w{192}"\})"),
                  MatchesRegex(R"(\{"id": 2, "error": .*odd number.*"line": 2\})"),
                  HasSubstr(R"("msg": "")")));
  EXPECT_THAT(lines_of(run("verify", lines[0] + "\n" + lines[2]).out),
              ElementsAre(R"({"id": 1, "valid": true})", valid));
}

TEST_F(SignaturesTest, BothSidesMustAgreeOnTheSuite) {
  for (const std::string option :
       {"--scheme basic", "--scheme aug", "--keys-in g2", "--dst OURS"}) {
    EXPECT_EQ(run(fmt::format("sample --count 1 {0} | verify {0}", option)).out, valid + "\n");
    EXPECT_THAT(run("sample --count 1 " + option + " | verify").out, HasSubstr("false")) << option;
  }
  const Outcome proofs =
      run("keygen -o key --proof-dst OURS >pk; verify --proof-dst OURS pk; verify pk; verify "
          "--scheme aug pk");
  EXPECT_THAT(lines_of(proofs.out),
              ElementsAre(valid, invalid(Verdict::mismatch), invalid(Verdict::needs_pop)));
}

TEST_F(SignaturesTest, SampleFollowsItsSeedAndSharesMessages) {
  EXPECT_EQ(run("sample --count 9 | head -n 3").out, run("sample --count 3").out);
  const auto distinct = [&](const std::string& options, int field) {
    return run(fmt::format(R"(sample --count 9 {} | cut -d '"' -f {} | sort -u | wc -l)", options,
                           field))
        .out;
  };
  EXPECT_EQ(distinct("", 8), "9\n");
  EXPECT_EQ(distinct("--messages 2", 8), "2\n");
  EXPECT_EQ(distinct("--messages 2", 4), "9\n");
}

TEST_F(SignaturesTest, AnInvalidRecordIsAResultAndAnUnreadableOneAnError) {
  const Outcome outcome = run(R"(sample --count 5 |
      sed '2s/"msg": "/&00/; 3s/"pk": "/&0/; 4s/"pk": "../"pk": "/' >records; verify records)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      lines_of(outcome.out),
      ElementsAre(valid, invalid(Verdict::mismatch), MatchesRegex(R"(.*odd number.*"line": 3\})"),
                  HasSubstr(std::string(describe(Verdict::key_malformed))), valid));
  EXPECT_THAT(lines_of(outcome.err), ElementsAre(HasSubstr(R"(records:3: "pk" has an odd)"),
                                                 "pairbatch: 2 records are not valid"));
}

TEST_F(SignaturesTest, FilesAsPeopleSaveThemGiveTheCleanResult) {
  ASSERT_EQ(run("sample --count 2 -o records").status, 0);
  for (const std::string saver :
       {R"(sed 's/$/\r/')", R"(sed '1s/^/\xef\xbb\xbf/')", "sed G", R"(sed 's/[{,]/&\n /g')",
        "head -c -1", "tr a-z A-Z", R"(sed 's/: "/&0x/g')",
        R"(sed -E 's/\{(.*), ("sig.*)\}/ { \2 , "slot": [1], \1 } /')"}) {
    const Outcome outcome = run(saver + " <records | verify");
    EXPECT_EQ(outcome.status, 0) << saver;
    EXPECT_EQ(outcome.out + outcome.err, valid + "\n" + valid + "\n") << saver;
  }
  for (const auto& [saver, cause] : {std::pair{"iconv -t UTF-16", "UTF-16"}, {"gzip", "gzip"}}) {
    const Outcome outcome = run(std::string(saver) + " <records | verify");
    EXPECT_EQ(outcome.status, 2) << saver;
    EXPECT_THAT(lines_of(outcome.out + outcome.err), ElementsAre(HasSubstr(cause))) << saver;
  }
}

TEST_F(SignaturesTest, RecordsNameTheKeysOfATableFromZero) {
  const Outcome outcome = run(R"(sample --count 2 >records
      { echo '{"pk": "00"}'; echo; cat records; } >keys
      name() { sed -E "$1!d; s/\"pk\": \"\w*\"/$2/" records; }
      { name 1 '"pk_index": 1'; name 2 '"pk_indices": [2]'; name 1 '"pk_index": 2'
        name 1 '"pk_index": 0'; name 1 '"pk_index": 3'; } | verify --keys keys)");
  EXPECT_THAT(lines_of(outcome.out),
              ElementsAre(valid, valid, invalid(Verdict::mismatch), invalid(Verdict::key_malformed),
                          invalid(Verdict::key_unknown)));
  EXPECT_THAT(outcome.err, ::testing::StartsWith("pairbatch: keys:1: "));

  const Outcome unreadable = run("echo {} >>keys; verify --keys keys records");
  EXPECT_EQ(unreadable.status, 2);
  EXPECT_THAT(unreadable.err, HasSubstr(R"(keys:5: the record has no "pk")"));
}

TEST_F(SignaturesTest, OrderAndIdsSurviveManyBatches) {
  const Outcome outcome = run(R"(sample --count 200 |
      awk '{ sub(/{/, "{\"id\": " NR ", ") } NR % 7 == 0 { sub(/"msg": "/, "&00") }
           NR % 11 == 0 { sub(/"sig"/, "\"x\"") } 1' | verify --batch 13 --threads 3)");
  const std::vector<std::string> lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 200U);
  for (std::size_t id = 1; id <= lines.size(); ++id) {
    const char* rest = id % 11 == 0  ? "\"error\""
                       : id % 7 == 0 ? "\"valid\": false"
                                     : "\"valid\": true";
    EXPECT_THAT(lines[id - 1], ::testing::StartsWith(fmt::format("{{\"id\": {}, {}", id, rest)));
  }
}

TEST_F(SignaturesTest, LongMessagesPassAndALongerLineFailsAlone) {
  const auto record = [](std::size_t mebibytes) {
    return R"({"msg": ")" + std::string(mebibytes << 20, 'a') + "\"}\n";
  };
  const Outcome outcome = run("keygen -o key >pk; sign --key key | grep -v error | verify",
                              record(15) + record(15) + record(17) + record(15) + record(0));
  EXPECT_THAT(lines_of(outcome.out), ElementsAre(valid, valid, valid, valid));
  EXPECT_THAT(outcome.err, HasSubstr("standard input:3: the record is over 16 MiB"));
}

TEST_F(SignaturesTest, EachAnswerComesWithoutWaitingForMoreInput) {
  const Outcome outcome = run(R"(keygen -o key >pk; coproc { sign --key key | verify; }
      for message in 01 02; do
        echo "{\"msg\": \"$message\"}" >&"${COPROC[1]}"
        read -r -t 120 answer <&"${COPROC[0]}" && echo "$answer"
      done)");
  EXPECT_THAT(lines_of(outcome.out), ElementsAre(valid, valid));
}

TEST_F(SignaturesTest, ABrokenCurveNeedsTheFlagAndAToyIsAlwaysRefused) {
  for (const std::string command :
       {"keygen -o key", "sign --key key", "sample --signatures --count 1", "verify --device cpu",
        "bench --verify --device cpu"}) {
    for (const auto& [curve, cause] : {std::pair{"e2-239", "pass --allow-insecure"},
                                       {"e2-toy", "too small"},
                                       {"h2-toy --allow-insecure", "too small"}}) {
      const Outcome outcome = shell("pairbatch " + command + " --curve " + curve);
      EXPECT_EQ(outcome.status, 2) << command << curve;
      EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
    }
  }
  EXPECT_FALSE(exists(folder / "key"));
}

TEST_F(SignaturesTest, WithTheFlagEachFamilyOfBrokenCurvesSigns) {
  for (const std::string curve : {"e2-239", "e3-97", "h2-103"}) {
    const Outcome outcome =
        shell(fmt::format("pairbatch keygen -o {0} {1} >records; pairbatch sign --key {0} {1} "
                          ">>records; pairbatch verify --device cpu {1} records",
                          curve, "--allow-insecure --curve " + curve),
              R"({"msg": "01"})");
    EXPECT_THAT(lines_of(outcome.out), ElementsAre(valid, valid)) << curve << outcome.err;
  }
}

}  // namespace
}  // namespace pairbatch::testing
