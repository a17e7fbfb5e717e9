// Pipes, output files and interruptions.

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::HasSubstr;

class StreamingTest : public ShellTest {
 protected:
  const std::string pair = "pairbatch pair --curve e2-toy --device cpu";
};

TEST_F(StreamingTest, OrderAndIdsSurviveManyBatchesAndThreads) {
  const Outcome outcome = shell(
      "pairbatch sample --curve e2-toy --count 30000 --seed 1 >plain\n"
      R"(number() { awk '{ sub(/{/, "{\"id\": " NR ", "); print }'; })"
      "\n" +
      pair + " --threads 1 --batch 30000 plain | number >expected\n" + "number <plain | " + pair +
      " --threads 3 --batch 97 | cmp - expected && wc -l <expected");
  EXPECT_EQ(outcome.out, "30000\n") << outcome.err;
}

TEST_F(StreamingTest, EachAnswerComesWithoutWaitingForMoreInput) {
  const Outcome outcome = shell("coproc " + pair + R"(
      for id in 1 2; do
        echo "{\"id\": $id, \"p\": [], \"q\": []}" >&"${COPROC[1]}"
        read -r -t 60 answer <&"${COPROC[0]}" && echo "${answer:0:8}"
      done)");
  EXPECT_EQ(outcome.out, "{\"id\": 1\n{\"id\": 2\n");
}

TEST_F(StreamingTest, AnEndlessLineIsRefusedWithoutWaitingForItsEnd) {
  const Outcome outcome = shell("coproc { exec " + pair + R"( </dev/zero; }
      read -r -t 60 answer <&"${COPROC[0]}"; kill $COPROC_PID; echo "$answer")");
  EXPECT_THAT(outcome.out, HasSubstr("over 16 MiB"));
}

TEST_F(StreamingTest, AClosedPipeIsAFailedWrite) {
  const Outcome outcome =
      shell("pairbatch sample --curve e2-toy --count 100000 | head -c 1; exit ${PIPESTATUS[0]}");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write standard output: Broken pipe"));
}

TEST_F(StreamingTest, AFileThatIsReplacedKeepsItsModeAndLinks) {
  const Outcome outcome =
      shell("echo old >real; chmod 600 real; ln -s real link; " + pair +
            " $VECTORS/e2-toy.jsonl -o link; stat -c %a real; grep -c value real; ls");
  EXPECT_EQ(outcome.out, "600\n32\nlink\nreal\n");
}

TEST_F(StreamingTest, AFailedRunLeavesTheOldOutputAlone) {
  put("values", "old");
  EXPECT_EQ(shell(pair + " -o values", "\x1f\x8b\n").status, 2);
  EXPECT_EQ(get("values"), "old");
  EXPECT_EQ(shell("ls").out, "values\n");
}

TEST_F(StreamingTest, AnInterruptedRunLeavesNoFile) {
  const Outcome outcome = shell(R"(
      pairbatch sample --curve e2-239 --count 99999999999 -o records &
      for try in $(seq 6000); do [ -s records.partial-* ] && break; sleep 0.01; done
      ls | cut -c 1-15; kill $!; wait; ls)");
  EXPECT_EQ(outcome.out, "records.partial\n");
}

}  // namespace
}  // namespace pairbatch::testing
