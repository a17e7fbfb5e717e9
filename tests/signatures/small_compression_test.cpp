// Compression in small characteristic, and each fault of decoding.

#include "tests/signatures/small_fixture.hpp"

namespace pairbatch::testing::small {
namespace {

Bytes ending_in(Status status, const Bytes& element) {
  return joined({element, {static_cast<std::uint8_t>(status)}});
}

std::vector<Bytes> encoded(const GroupSteps& steps, const Rows& elements) {
  return steps.encode(steps.read(elements.bytes()));
}

// As `decompress`, with the test for order r.
std::vector<Bytes> decoded(const GroupSteps& steps, const Rows& records) {
  const std::vector<Bytes> compressed = each_of(records);
  signature::Decoding decoding(steps, std::vector<View>(compressed.begin(), compressed.end()),
                               signature::Decoding::Wanted::elements_too);
  std::vector<Bytes> results;
  for (const Status status : decoding.statuses()) {
    Bytes element = status == Status::ok ? copy_of(decoding.elements()[results.size()]) : Bytes();
    element.resize(steps.group.element_bytes());
    results.push_back(ending_in(status, element));
  }
  return results;
}

Bytes with_byte(Bytes bytes, std::size_t place, int byte) {
  bytes.at(place) = static_cast<std::uint8_t>(byte);
  return bytes;
}

template <class F>
std::vector<reference::Divisor<F>> elements_of_every_form(Judge<F>& judge, int rounds) {
  std::vector<reference::Divisor<F>> elements = {{}};
  for (int i = 0; i < rounds; ++i) {
    const auto p = judge.random_point();
    elements.insert(elements.end(), {p, judge.add(p, p), judge.random_element()});
  }
  return elements;
}

class SmallCompression : public SmallStagesTest {
 protected:
  [[nodiscard]] Trial refused(const Bytes& record, Status fault) const {
    return {record, ending_in(fault, Bytes(curve_.element_bytes()))};
  }
  [[nodiscard]] bool is_point_flag(int flag) const {
    return flag >= 1 && flag <= curve_.field.characteristic();
  }
  [[nodiscard]] bool is_general_flag(int flag) const {
    return curve_.genus() == 2 && flag >= 4 && flag < 8;
  }
};

TEST_P(SmallCompression, EveryFormOfElementGoesThereAndBack) {
  with_judge([&](auto& judge) {
    std::vector<Trial> there;
    std::vector<Trial> back;
    for (const auto& element : elements_of_every_form(judge, 100)) {
      there.push_back({judge.raw(element), judge.compressed(element)});
      back.push_back({judge.compressed(element), ending_in(Status::ok, judge.raw(element))});
    }
    expect(encoded, there);
    expect(by_plan(Operation::decompress), back);
  });
}

TEST_P(SmallCompression, DecodingAdmitsOnlyOrderRAndTheIdentity) {
  with_judge([&](auto& judge) {
    auto elements = elements_of_every_form(judge, curve_.is_toy() ? 100 : 1);
    const auto inside = judge.times(facts_.order / facts_.r, judge.random_element());
    const auto of_small_order = judge.times(facts_.r, judge.random_element());
    elements.insert(elements.end(), {inside, of_small_order, judge.add(inside, of_small_order)});

    std::vector<Trial> trials;
    bool any_is_outside = false;
    for (const auto& element : elements) {
      const Bytes record = judge.compressed(element);
      const bool is_outside = deg(judge.times(facts_.r, element).u) > 0;
      any_is_outside |= is_outside;
      trials.push_back(is_outside ? refused(record, Status::p_outside_subgroup)
                                  : Trial{record, ending_in(Status::ok, judge.raw(element))});
    }
    EXPECT_EQ(any_is_outside, facts_.order != facts_.r);
    expect(decoded, trials);
  });
}

TEST_P(SmallCompression, BadBytesGiveTheirFirstFault) {
  const std::size_t width = curve_.field.bytes();
  const Bytes blank(programs_.group.compressed_bytes());
  // Each way to leave the field, in the element that begins at an offset.
  const auto outside_field = [&](const Bytes& record, std::size_t offset) {
    std::vector<Bytes> records = {with_byte(record, offset, curve_.field.top_bits() + 1),
                                  with_byte(record, offset, 0x80)};
    if (curve_.field.characteristic() == 3) records.push_back(with_byte(record, width, 0x0c));
    return records;
  };

  std::vector<Trial> trials;
  for (int flag = 0; flag < 256; ++flag) {
    const Bytes record = with_byte(blank, 0, flag);
    const std::size_t used = is_general_flag(flag) ? 2 : is_point_flag(flag) ? 1 : 0;
    if (flag != 0 && used == 0) trials.push_back(refused(record, Status::p_malformed));
    for (std::size_t offset = 1; offset < blank.size(); offset += width) {
      const bool is_used = offset < 1 + used * width;
      for (const Bytes& bad : outside_field(record, offset)) {
        trials.push_back(refused(bad, is_used ? Status::p_outside_field : Status::p_malformed));
        if (!is_used) trials.push_back(refused(with_byte(bad, 1, 0xff), Status::p_malformed));
      }
      if (!is_used) {
        trials.push_back(refused(with_byte(record, offset + width - 1, 1), Status::p_malformed));
      }
    }
  }
  expect(decoded, trials);
  expect(by_plan(Operation::decompress), trials);
}

// With the round trip above, this shows that each element has exactly one encoding.
TEST_P(SmallCompression, ACandidateIsOffTheCurveOrTheEncodingOfWhatItGives) {
  with_judge([&]<class F>(Judge<F>& judge) {
    std::mt19937_64 random(1);
    std::vector<Bytes> candidates;
    for (int i = 0; i < 200; ++i) {
      Bytes body;
      for (int k = 0; k < curve_.genus(); ++k) Raw<F>::append(body, skewed_element<F>(random));
      for (std::uint8_t flag = 1; flag < 8; ++flag) {
        Bytes candidate = joined({{flag}, body});
        if (is_point_flag(flag)) candidate.resize(1 + curve_.field.bytes());
        candidate.resize(programs_.group.compressed_bytes());
        if (is_point_flag(flag) || is_general_flag(flag)) candidates.push_back(candidate);
      }
    }

    const std::vector<Bytes> results = run(by_plan(Operation::decompress), candidates);
    std::size_t off_curve = 0;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (results[i] == refused({}, Status::p_off_curve).result) {
        ++off_curve;
        continue;
      }
      const auto element = judge.from_raw(results[i]);
      ASSERT_EQ(results[i], ending_in(Status::ok, judge.raw(element))) << i;
      ASSERT_TRUE(judge.contains(element)) << i;
      ASSERT_EQ(judge.compressed(element), candidates[i]) << i;
    }
    EXPECT_GT(off_curve, 0U);
    EXPECT_LT(off_curve, candidates.size());
  });
}

INSTANTIATE_TEST_SUITE_P(, SmallCompression, SmallStagesTest::curves(), SmallStagesTest::name);

using SmallToyCompression = SmallCompression;

TEST_P(SmallToyCompression, AsManyEncodingsPassAsTheGroupHasElements) {
  with_judge([&]<class F>(Judge<F>& /*judge*/) {
    std::vector<Bytes> candidates = {Bytes(programs_.group.compressed_bytes())};
    for (const auto& drawn : reference::polynomials_below<F>(curve_.field.degree())) {
      for (std::uint8_t flag = 1; is_point_flag(flag); ++flag) {
        Raw<F>::append(candidates.emplace_back(1, flag), NTL::conv<typename F::Element>(drawn));
      }
    }
    const auto passing = [&](const Steps& steps) {
      return std::ranges::count(run(steps, candidates), 0, [](const Bytes& r) { return r.back(); });
    };
    EXPECT_EQ(passing(by_plan(Operation::decompress)), facts_.order.get_si());
    EXPECT_EQ(passing(decoded), facts_.r.get_si());
  });
}

INSTANTIATE_TEST_SUITE_P(, SmallToyCompression, ::testing::Values("e2-toy", "e3-toy"),
                         SmallStagesTest::name);

}  // namespace
}  // namespace pairbatch::testing::small
