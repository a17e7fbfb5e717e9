#include <algorithm>

#include "kernels/compiler/fq.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

class QueueTest : public EngineTest {};

TEST_P(QueueTest, OneLaunchFeedsTheNextOnTheDeviceAndWritesOnlyItsOwnResults) {
  const Field& field = curve().field;
  const std::uint32_t width = field.bytes();
  const auto cubing = program::trace(field, width, width, [&] {
    const program::Fq a = program::read(0, width);
    program::write(0, width, square(a) * a);
  });
  const auto kernel = device().load(field, cubing, engine().variant);
  const std::size_t count = kernel->shape.lanes + 3;

  std::mt19937_64 random(count);
  Bytes given;
  Bytes expected;
  in_field(field, [&]<class F>(F) {
    for (std::size_t i = 0; i < count + 5; ++i) {
      const auto a = skewed_element<F>(random);
      Raw<F>::append(given, a);
      Raw<F>::append(expected, i < count ? power(a, 9) : a);
    }
  });

  const auto first = device().allocate(given.size());
  const auto second = device().allocate(given.size());
  const auto queue = device().make_queue();
  std::ranges::copy(given, first->host().begin());
  queue->upload(*first, given.size());
  queue->launch(*kernel, *first, *second, count);
  queue->launch(*kernel, *second, *first, count);
  queue->download(*first, given.size());
  queue->wait();
  EXPECT_EQ(Bytes(first->host().begin(), first->host().end()), expected);
}

INSTANTIATE_TEST_SUITE_P(, QueueTest,
                         ::testing::ValuesIn(EngineTest::cases({"e2-239", "e2-1223", "e3-97"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
