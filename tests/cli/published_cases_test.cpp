// Every published case, through the commands.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "host/encoding/json_text.hpp"
#include "tests/support/public_data.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

std::string record_of(const PublicClaim& each) {
  const Claim& claim = each.claim;
  std::vector<std::string> keys;
  for (const PublicKey& key : claim.keys) keys.push_back(quoted_hex(std::get<Bytes>(key)));
  std::vector<std::string> messages;
  for (const Bytes& message : claim.messages) messages.push_back(quoted_hex(message));
  using Member = json::Members::value_type;
  return json::object({{"id", json::quote(each.name)},
                       claim.kind == Claim::Kind::single ? Member{"pk", keys.at(0)}
                                                         : Member{"pks", json::list(keys)},
                       claim.kind == Claim::Kind::aggregate ? Member{"msgs", json::list(messages)}
                                                            : Member{"msg", messages.at(0)},
                       {"sig", quoted_hex(claim.signature)}});
}

// Advice may follow a cause.
::testing::Matcher<std::string> starting_with(std::string_view id, std::string_view member,
                                              Verdict verdict) {
  return ::testing::StartsWith(
      fmt::format(R"({{"id": "{}", {}: "{})", id, member, describe(verdict)));
}

std::vector<::testing::Matcher<std::string>> answers_to(const PublicClaim& each) {
  if (each.expected.admits(Verdict::valid)) {
    return {fmt::format(R"({{"id": "{}", "valid": true}})", each.name)};
  }
  std::vector<::testing::Matcher<std::string>> answers;
  for (auto code = std::uint8_t(each.expected.first); each.expected.admits(Verdict{code}); ++code) {
    answers.push_back(starting_with(each.name, R"("valid": false, "reason")", Verdict{code}));
  }
  return answers;
}

::testing::Matcher<std::string> answer_to(const PublicCheck& each, std::size_t line) {
  if (each.expected == Verdict::valid || each.expected == Verdict::mismatch) {
    return fmt::format(R"({{"id": "{}", "valid": {}}})", each.name,
                       each.expected == Verdict::valid);
  }
  return ::testing::AllOf(starting_with(each.name, R"("error")", each.expected),
                          ::testing::EndsWith(fmt::format(R"("line": {}}})", line)));
}

struct Route {
  const char* name;
  const char* options;
};

void PrintTo(const Route& route, std::ostream* out) { *out << route.options; }

class PublishedCasesTest : public ShellTest, public ::testing::WithParamInterface<Route> {};

TEST_P(PublishedCasesTest, VerifyAgreesWithEthereumAndDrand) {
  SKIP_WITHOUT_PUBLIC_DATA();
  std::size_t total = 0;
  for (const auto& [given, cases] : public_batches()) {
    const Suite suite = with_tags(given);
    std::string records;
    for (const PublicClaim& each : cases) records += record_of(each) + '\n';
    const Outcome outcome =
        shell(fmt::format("pairbatch verify --trust-keys --curve {} --scheme {} --keys-in {} {} {}",
                          suite.curve, suite.scheme, suite.keys_in,
                          suite.tag.empty() ? "" : "--dst " + suite.tag, GetParam().options),
              records);
    const std::vector<std::string> lines = lines_of(outcome.out);
    ASSERT_EQ(lines.size(), cases.size()) << outcome.err;
    bool all_valid = true;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      EXPECT_THAT(lines[i], ::testing::AnyOfArray(answers_to(cases[i])));
      all_valid = all_valid && cases[i].expected.admits(Verdict::valid);
    }
    EXPECT_EQ(outcome.status, all_valid ? 0 : 1);
    total += cases.size();
  }
  EXPECT_EQ(total, 60U + 5 + 6);  // cases of one claim, the claims of two batches, and beacons
}

TEST_P(PublishedCasesTest, CheckAgreesWithBothEips) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const auto& [curve, count] : {std::pair{"bls12-381", 40U}, std::pair{"bn254", 14U}}) {
    std::string records;
    std::vector<::testing::Matcher<std::string>> answers;
    for (const PublicCheck& each : public_checks(curve)) {
      records +=
          json::object({{"id", json::quote(each.name)}, {"input", quoted_hex(each.input)}}) + '\n';
      answers.push_back(answer_to(each, answers.size() + 1));
    }
    EXPECT_EQ(answers.size(), count);
    const Outcome outcome =
        shell(fmt::format("pairbatch check --curve {} {}", curve, GetParam().options), records);
    EXPECT_THAT(lines_of(outcome.out), ::testing::ElementsAreArray(answers)) << outcome.err;
    EXPECT_EQ(outcome.status, 1);
  }
}

INSTANTIATE_TEST_SUITE_P(, PublishedCasesTest,
                         ::testing::Values(Route{"cpu", "--device cpu"},
                                           Route{"cpu_one_at_a_time", "--device cpu --batch 1"},
                                           Route{"reference", "--device reference"}),
                         [](const auto& route) { return route.param.name; });

}  // namespace
}  // namespace pairbatch::testing
