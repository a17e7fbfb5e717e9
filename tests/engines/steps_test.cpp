// The steps that plans are made of, on every engine, beside the same work done with NTL.

#include <algorithm>
#include <numeric>

#include "host/protocols/expander.hpp"
#include "host/protocols/hashing.hpp"
#include "host/runtime/reduce.hpp"
#include "kernels/compiler/fq.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

class StepsTest : public EngineTest {
 protected:
  static std::uint32_t width() { return curve().field.bytes(); }

  // Of two elements. Zero is neutral, as `reduce` needs, and the order does not matter.
  static ProgramHandle product_plus_sum() {
    return uncached_program(curve().field, "test",
                            program::trace(curve().field, 2 * width(), width(), [] {
                              const program::Fq a = program::read(0, width());
                              const program::Fq b = program::read(width(), width());
                              program::write(0, width(), a * b + a + b);
                            }));
  }

  template <class F>
  static Bytes raw(const std::vector<typename F::Element>& elements) {
    Bytes bytes;
    for (const auto& each : elements) Raw<F>::append(bytes, each);
    return bytes;
  }

  template <class F>
  std::vector<typename F::Element> draw(std::size_t count) {
    std::vector<typename F::Element> elements(count);
    for (auto& each : elements) each = skewed_element<F>(random);
    return elements;
  }

  std::mt19937_64 random{2007};
};

TEST_P(StepsTest, OneMapFeedsTheNextThroughAGatherAndOnlyTheLastIsDownloaded) {
  in_field(curve().field, [&]<class F>(F) {
    const ProgramHandle program = product_plus_sum();
    const auto given = draw<F>(opened()->kernel(program).shape.lanes + 3);
    auto expected = given;
    Indices chosen(given.size());
    for (std::size_t i = 0; i < given.size(); ++i) {
      chosen[i] = i == 1 ? no_row : static_cast<std::uint32_t>(random() % given.size());
      if (i != 1) expected[i] = (given[i] + 1) * sqr(given[chosen[i]] + 1) - 1;
    }
    Executor executor(*opened());
    const Array rows = executor.upload(raw<F>(given), width());
    const Array squares = executor.map(program, std::array{rows, rows});
    const Array results = executor.map(program, std::array{rows, executor.gather(squares, chosen)});
    EXPECT_EQ(copy_of(executor.download(results).bytes()), raw<F>(expected));
    EXPECT_EQ(opened()->counts->totals.downloads, opened()->traits.has_driver ? 1U : 0U);
  });
}

TEST_P(StepsTest, EachSegmentIsReducedWhateverItsLength) {
  in_field(curve().field, [&]<class F>(F) {
    const Segments segments = {0, 1, 7, 0, 2, 3, 1, 8, 0};
    const auto given = draw<F>(std::reduce(segments.begin(), segments.end()));
    std::vector<typename F::Element> expected;
    for (auto next = given.begin(); const std::size_t length : segments) {
      auto& total = expected.emplace_back();
      for (std::size_t i = 0; i < length; ++i, ++next) total += total * *next + *next;
    }
    Executor executor(*opened());
    const Array totals =
        reduce(executor, product_plus_sum(), executor.upload(raw<F>(given), width()), segments);
    EXPECT_EQ(copy_of(executor.download(totals).bytes()), raw<F>(expected));
  });
}

TEST_P(StepsTest, ASortIsStableAndGivesItsInverseAndWhereEachClassStarts) {
  constexpr std::size_t classes = 300;
  Indices keys(1000);
  Bytes rows;  // a byte that is no part of the key, and then the key
  for (std::uint32_t& key : keys) {
    key = static_cast<std::uint32_t>(random() % 100 * 3);
    rows.insert(rows.end(),
                {0xff, static_cast<std::uint8_t>(key >> 8), static_cast<std::uint8_t>(key)});
  }
  Indices order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return keys[row]; });

  Executor executor(*opened());
  const Array uploaded = executor.upload(rows, 3);
  const Sorted sorted = executor.sort(uploaded.column(1, 2), classes);
  EXPECT_TRUE(std::ranges::equal(executor.download(sorted.order).as<std::uint32_t>(), order));
  EXPECT_EQ(
      copy_of(
          executor.download(executor.gather(executor.gather(uploaded, sorted.order), sorted.places))
              .bytes()),
      rows);
  ASSERT_EQ(sorted.starts.size(), classes + 1);
  for (std::size_t key = 0; key <= classes; ++key) {
    ASSERT_EQ(sorted.starts[key],
              std::ranges::count_if(keys, [&](std::uint32_t each) { return each < key; }))
        << key;
  }
}

using ExpansionTest = EngineTest;

// These lengths put the end of a message, and of its tag, at every place in a block.
TEST_P(ExpansionTest, ADeviceExpandsMessagesAsTheHostDoes) {
  std::vector<Bytes> messages;
  for (std::size_t length = 0; length <= 64; ++length)
    messages.emplace_back(length, static_cast<std::uint8_t>(0xff - length));
  messages.emplace_back(PB_LONGEST_MESSAGE, 0x80);
  const std::vector<View> views(messages.begin(), messages.end());
  for (const auto& [tag_bytes, width] : {std::pair(1UL, 96UL), {43, 256}, {255, 33}, {256, 32}}) {
    const std::string text(tag_bytes, '\xe7');
    const signature::Tag tag = {text, Hash::sha_256};
    Bytes expected(messages.size() * width);
    signature::expand_messages(tag, views, expected);
    Executor executor(*opened());
    opened()->counts->totals = {};
    const Rows found = executor.download(signature::expanded(executor, tag, views, width));
    EXPECT_EQ(copy_of(found.bytes()), expected) << tag_bytes;
    EXPECT_EQ(opened()->counts->totals.uploaded_bytes, messages.size() * (1 + PB_LONGEST_MESSAGE) +
                                                           signature::Expander(tag).tag().size() +
                                                           PB_SEAL_BYTES);
  }
}

INSTANTIATE_TEST_SUITE_P(
    , ExpansionTest,
    ::testing::ValuesIn(EngineTest::cases({"e2-toy"},
                                          [](const Engine& engine, const pairing::Curve&) {
                                            return engine.variant == "cooperative";
                                          })),
    EngineTest::name);

INSTANTIATE_TEST_SUITE_P(, StepsTest, ::testing::ValuesIn(EngineTest::cases({"e2-toy", "e2-1223"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
