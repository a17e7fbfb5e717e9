// The scheduler through the public API, on real pairings.

#include <algorithm>
#include <future>
#include <random>
#include <thread>

#include <pairbatch/pairbatch.hpp>

#include "host/runtime/known_answers.hpp"
#include "host/runtime/names.hpp"
#include "tests/support/errors.hpp"

namespace pairbatch::testing {
namespace {

using namespace std::chrono_literals;

class SubmitTest : public ::testing::Test {
 protected:
  // Nothing that is not urgent or full is launched until the context ends.
  static Context holding(std::size_t batch, std::size_t most_queued) {
    return Context(
        {.devices = {"cpu"}, .batch = batch, .longest_wait = 1h, .most_queued = most_queued});
  }

  std::optional<Ticket> submit(Context& context, std::size_t count,
                               const SubmitOptions& options = {}) {
    Bytes records;
    while (count-- > 0) records.insert(records.end(), one.record.begin(), one.record.end());
    return context.submit("h2-toy", "", records, options);
  }

  const KnownAnswer one = known_answers(curve_named("h2-toy"), pairing::Pairing::opt_eta).front();
};

TEST_F(SubmitTest, ThreadsMixCurvesPairingsAndShapesAndEachGetsItsOwn) {
  Context context({.devices = {"cpu"}, .longest_wait = 1ms});
  const auto caller = [&](const pairing::Curve& curve, pairing::Pairing pairing) {
    std::vector<KnownAnswer> answers = known_answers(curve, pairing);
    std::shuffle(answers.begin(), answers.end(), std::mt19937(answers.size()));
    Bytes records;
    Bytes expected;
    std::vector<Ticket> singles;
    for (const KnownAnswer& answer : answers) {
      records.insert(records.end(), answer.record.begin(), answer.record.end());
      expected.insert(expected.end(), answer.result.begin(), answer.result.end());
      singles.push_back(context.submit(curve.name, name_of(pairing), answer.record).value());
    }
    EXPECT_EQ(context.pair(curve.name, name_of(pairing), records), expected) << curve.name;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      EXPECT_EQ(copy_of(singles[i].results()), answers[i].result)
          << curve.name << ", " << answers[i].note;
    }
  };
  std::vector<std::jthread> threads;
  for (const char* name : {"e2-239", "h2-toy", "h2-79", "h2-79"}) {
    for (const pairing::Pairing pairing : curve_named(name).pairings()) {
      threads.emplace_back(caller, std::cref(curve_named(name)), pairing);
    }
  }
}

// A caller that finds the device idle borrows its first slot, which the others must then wait for.
TEST_F(SubmitTest, CallersOfSingleRecordsTakeTurnsWithTheDevicesOwnThreads) {
  const std::vector<KnownAnswer> answers =
      known_answers(curve_named("h2-toy"), pairing::Pairing::opt_eta);
  for (const std::size_t device_threads : {1U, 2U}) {
    Context context({.devices = {"cpu"}, .threads = device_threads});
    const auto caller = [&](std::size_t first) {
      for (std::size_t i = first; i < first + 300; ++i) {
        const KnownAnswer& answer = answers[i % answers.size()];
        ASSERT_EQ(context.pair("h2-toy", "", answer.record), answer.result);
        std::this_thread::sleep_for(std::chrono::microseconds(i % 5 * 100));
      }
    };
    {
      const std::array threads = {std::jthread(caller, 0), std::jthread(caller, 1),
                                  std::jthread(caller, 2)};
    }
    EXPECT_EQ(context.statistics().launched_records, 900U);
  }
}

TEST_F(SubmitTest, SingleRecordsGatherIntoOneLaunchWhenItFills) {
  Context context = holding(3, 100);
  const Ticket first = submit(context, 1).value();
  const Ticket second = submit(context, 1).value();
  EXPECT_FALSE(first.is_done());
  const Ticket third = submit(context, 1).value();
  for (const Ticket& ticket : {first, second, third})
    EXPECT_EQ(copy_of(ticket.results()), one.result);
  EXPECT_EQ(context.statistics().launches, 1U);
}

TEST_F(SubmitTest, CallersClaimsShareOneBatchAndEachGetsItsOwnVerdicts) {
  std::vector<Claim> claims = ClaimSampler({}, 1).next(3);
  claims[1].messages[0].clear();
  Context context = holding(100, 100);
  Verifier verifier(context, {});
  const Ticket first = verifier.submit({claims[0]}).value();
  const Ticket second = verifier.submit({claims[1], claims[2]}).value();
  const Ticket check = context.submit_check("bn254", {Bytes(192), Bytes(1)}).value();
  context.flush();
  EXPECT_EQ(first.verdicts(), std::vector{Verdict::valid});
  EXPECT_EQ(second.verdicts(), (std::vector{Verdict::mismatch, Verdict::valid}));
  EXPECT_EQ(check.verdicts(), (std::vector{Verdict::valid, Verdict::wrong_length}));
  EXPECT_EQ(first.departure().value().launch, second.departure().value().launch);
  EXPECT_EQ(first.departure().value().records, 3U);
}

TEST_F(SubmitTest, ARecordThatIsDueLaunchesAlone) {
  Context context({.devices = {"cpu"}, .longest_wait = 30ms});
  const Ticket ticket = submit(context, 1).value();
  EXPECT_EQ(copy_of(ticket.results()), one.result);
  EXPECT_GE(context.statistics().longest_wait_seconds, 0.03);
}

TEST_F(SubmitTest, AFullQueueGivesNoTicketAndNoCallbackButStillTakesUrgentWork) {
  int calls = 0;
  {
    Context context = holding(1000, 100);
    const Ticket held = submit(context, 100).value();
    EXPECT_FALSE(submit(context, 1, {.on_done = [&](const Ticket&) { ++calls; }}).has_value());
    EXPECT_EQ(context.statistics().refused, 1U);
    expect_error([&] { submit(context, 101); }, ErrorCode::invalid_argument, "can never fit");

    EXPECT_TRUE(held.cancel());
    EXPECT_TRUE(submit(context, 100).has_value());
    const Ticket urgent = submit(context, 1, {.urgent = true}).value();
    EXPECT_EQ(copy_of(urgent.results()), one.result);
  }
  EXPECT_EQ(calls, 0);
}

TEST_F(SubmitTest, ACancelledRequestIsAnErrorAndItsCallbackStillRunsOnce) {
  Context context = holding(1000, 100);
  int calls = 0;
  const auto on_done = [&](const Ticket& ticket) {
    ++calls;
    expect_error([&] { static_cast<void>(ticket.results()); }, ErrorCode::cancelled, "cancelled");
  };
  const Ticket ticket = submit(context, 5, {.on_done = on_done}).value();
  EXPECT_TRUE(ticket.cancel());
  EXPECT_FALSE(ticket.cancel());
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(context.statistics().launches, 0U);
}

TEST_F(SubmitTest, EndingAContextFinishesItsWorkAndTicketsOutliveIt) {
  Context context = holding(1000, 100);
  const Ticket ticket = submit(context, 1).value();
  context = holding(1000, 100);
  EXPECT_TRUE(ticket.is_done());
  EXPECT_FALSE(ticket.cancel());
  EXPECT_EQ(copy_of(ticket.results()), one.result);
}

TEST_F(SubmitTest, ACallbackMaySubmitAndOneThatThrowsHarmsNothing) {
  std::promise<std::string> notice;
  std::promise<Bytes> chained;
  Context context({.devices = {"cpu"}, .on_notice = [&](std::string_view text) {
                     notice.set_value(std::string(text));
                   }});
  const auto second = [&](const Ticket& ticket) { chained.set_value(copy_of(ticket.results())); };
  const auto first = [&](const Ticket&) {
    EXPECT_TRUE(submit(context, 1, {.on_done = second}).has_value());
    throw std::runtime_error("oops");
  };
  ASSERT_TRUE(submit(context, 1, {.on_done = first}).has_value());
  EXPECT_EQ(chained.get_future().get(), one.result);
  EXPECT_EQ(notice.get_future().get(), "a callback threw an exception: oops");
}

TEST_F(SubmitTest, ABlockingCallMayBeLargerThanTheQueue) {
  const Bytes records = Sampler("h2-toy", 1, "mixed").next(500);
  EXPECT_EQ(
      Context({.devices = {"cpu"}, .batch = 7, .most_queued = 10}).pair("h2-toy", "", records),
      Context({.devices = {"reference"}}).pair("h2-toy", "", records));
}

}  // namespace
}  // namespace pairbatch::testing
