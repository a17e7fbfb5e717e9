#include "host/protocols/arithmetic.hpp"

#include <array>
#include <numeric>
#include <set>

#include "host/protocols/expander.hpp"
#include "host/protocols/secrets.hpp"
#include "host/support/integers.hpp"

namespace pairbatch::signature {
namespace {

// The compressed point that try-and-increment offers for one counter. docs/signatures.md defines
// it.
void draw_candidate(Expander& expander, const Field& field, View message, std::uint8_t counter,
                    std::span<std::uint8_t> candidate) {
  const bool is_binary = field.characteristic() == 2;
  const auto digits = static_cast<std::size_t>(field.degree());
  Bytes uniform(1 + (is_binary ? field.bytes() : digits));
  expander.expand({message, {&counter, 1}}, uniform);
  candidate.front() = static_cast<std::uint8_t>(1 + uniform.front() % field.characteristic());
  const std::span<std::uint8_t> coordinate = candidate.subspan(1, field.bytes());
  if (is_binary) {
    std::copy(uniform.begin() + 1, uniform.end(), coordinate.begin());
    coordinate.front() &= field.top_bits();
    return;
  }
  for (std::size_t i = 0; i < digits; ++i) {
    coordinate[coordinate.size() - 1 - i / 4] |=
        static_cast<std::uint8_t>(uniform[1 + i] % 3 << 2 * (i % 4));
  }
}

template <class Item>
struct Lane {
  std::size_t owner;
  std::span<const Item> items;
};

// Cuts lists into lanes, by the size of lane. One gap in a lane costs less than a further lane.
template <class Item>
std::map<std::size_t, std::vector<Lane<Item>>> in_lanes(const std::vector<std::vector<Item>>& lists,
                                                        const std::set<std::uint32_t>& sizes) {
  std::map<std::size_t, std::vector<Lane<Item>>> lanes;
  for (std::size_t owner = 0; owner < lists.size(); ++owner) {
    for (std::span<const Item> rest = lists[owner]; !rest.empty();) {
      const std::size_t most = rest.size() == 1 ? 1 : rest.size() + 1;
      const std::size_t size = *std::find_if(sizes.rbegin(), sizes.rend(),
                                             [&](std::size_t each) { return each <= most; });
      const std::span<const Item> taken = rest.first(std::min(size, rest.size()));
      lanes[size].push_back({owner, taken});
      rest = rest.subspan(taken.size());
    }
  }
  return lanes;
}

}  // namespace

Rows Arithmetic::run(Step step, const Rows& records) const {
  return records.size() == 0 ? Rows() : runner_(step, records);
}

Rows Arithmetic::run(Step step, std::span<const View> parts) const {
  if (parts.empty()) return {};
  return run(step, Rows::joined(parts, toolkit_.programs(step).front().record_bytes));
}

CheckedPoints Arithmetic::decode(Side side, std::span<const View> compressed) const {
  const std::size_t width = widths(side).compressed;
  Rows records(compressed.size(), width);
  for (std::size_t i = 0; i < compressed.size(); ++i) {
    if (compressed[i].size() == width) std::ranges::copy(compressed[i], records[i].begin());
  }
  Rows results = run({Stage::decode, side}, records);
  for (std::size_t i = 0; i < compressed.size(); ++i) {
    if (compressed[i].size() != width) results[i][0] = static_cast<std::uint8_t>(Fault::malformed);
  }
  return {std::move(results)};
}

std::vector<Bytes> Arithmetic::encode(Side side, std::span<const View> points) const {
  const Rows results = run({Stage::encode, side}, points);
  std::vector<Bytes> compressed;
  for (const View result : results.views()) {
    compressed.push_back(copy_of(result.first(widths(side).compressed)));
    if (is_prime()) compressed.back().front() |= result.back();
  }
  return compressed;
}

CheckedPoints Arithmetic::validate(Side side, const Rows& elements) const {
  return {run({Stage::validate, side}, elements)};
}

Rows Arithmetic::to_raw(Side side, std::span<const View> points) const {
  return run({Stage::to_raw, side}, points);
}

Bytes Arithmetic::generator(Side side) const {
  const Bytes& raw = toolkit_.facts.generators.at(static_cast<std::size_t>(side));
  if (!is_prime()) return raw;
  return copy_of(validate(side, Rows::joined(std::array{View(raw)}, raw.size())).point(0));
}

// A candidate is a point at least one time in three, so all 256 fail one time in 2^149.
Rows Arithmetic::hash(Side side, std::string_view tag, std::span<const View> messages) const {
  Expander expander(tag);
  Rows points(messages.size(), widths(side).point);
  std::vector<std::size_t> pending(messages.size());
  std::iota(pending.begin(), pending.end(), 0);
  for (int counter = 0; !pending.empty(); ++counter) {
    if (counter == 256) throw Error(ErrorCode::wrong_result, "a message hashes to no point");
    Rows records(pending.size(), widths(side).hashed);
    for (std::size_t i = 0; i < pending.size(); ++i) {
      if (is_prime()) {
        expander.expand({messages[pending[i]]}, records[i]);
      } else {
        draw_candidate(expander, toolkit_.curve.field, messages[pending[i]],
                       static_cast<std::uint8_t>(counter), records[i]);
      }
    }
    const CheckedPoints hashed = {run({Stage::hash, side}, records)};
    const std::vector<std::size_t> tried = std::exchange(pending, {});
    for (std::size_t i = 0; i < tried.size(); ++i) {
      std::ranges::copy(hashed.point(i), points[tried[i]].begin());
      if (hashed.fault(i) != Fault::none) pending.push_back(tried[i]);
    }
  }
  return points;
}

Rows Arithmetic::multiply(Side side, std::span<const View> scalars,
                          std::span<const View> points) const {
  const std::size_t width = widths(side).scalar;
  Rows records(points.size(), width + widths(side).point, Secrecy::secret);
  for (std::size_t i = 0; i < points.size(); ++i) {
    toolkit_.stages->recode(scalars[i], records[i].first(width));
    std::ranges::copy(points[i], records[i].subspan(width).begin());
  }
  return run({Stage::multiply, side}, records);
}

Rows Arithmetic::multiply(Side side, const mpz_class& scalar, std::span<const View> points) const {
  const Bytes bytes = big_endian(scalar, mpz_sizeinbase(scalar.get_mpz_t(), 256));
  return multiply(side, std::vector<View>(points.size(), bytes), points);
}

// Each round shortens every list by the stage's fan, in one launch for them all.
Rows Arithmetic::fold(Step step, View neutral, std::vector<std::vector<View>> lists) const {
  std::vector<Rows> rounds;
  for (;;) {
    std::vector<View> parts;
    for (std::vector<View>& list : lists) {
      if (list.size() < 2) continue;
      list.resize((list.size() + fan - 1) / fan * fan, neutral);
      parts.insert(parts.end(), list.begin(), list.end());
    }
    if (parts.empty()) break;
    const Rows& folded = rounds.emplace_back(run(step, parts));
    std::size_t next = 0;
    for (std::vector<View>& list : lists) {
      if (list.size() < 2) continue;
      list.resize(list.size() / fan);
      for (View& item : list) item = folded[next++];
    }
  }
  std::vector<View> totals(lists.size());
  std::ranges::transform(lists, totals.begin(),
                         [&](const auto& list) { return list.empty() ? neutral : list.front(); });
  return Rows::joined(totals, neutral.size());
}

Rows Arithmetic::sums(Side side, std::vector<std::vector<View>> lists) const {
  return fold({Stage::sum, side}, Bytes(widths(side).point), std::move(lists));
}

// Up to four points share a lane, and with it their doublings.
Rows Arithmetic::weighted_sums(Side side, const std::vector<std::vector<Weighted>>& lists) const {
  const std::size_t weight = widths(side).weight;
  const std::size_t point = widths(side).point;
  std::vector<Rows> kept;
  std::vector<std::vector<View>> addends(lists.size());
  for (const auto& [size, lanes] : in_lanes(lists, is_prime() ? std::set{1U, fan} : std::set{1U})) {
    Rows records(lanes.size(), size * (weight + point));
    const Wiper wiper(records.bytes());
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      for (std::size_t k = 0; k < lanes[i].items.size(); ++k) {
        const Weighted& item = lanes[i].items[k];
        toolkit_.stages->recode(item.weight, records[i].subspan(k * weight, weight));
        std::ranges::copy(item.point, &records[i][size * weight + k * point]);
      }
    }
    const Rows& results =
        kept.emplace_back(run({size == 1 ? Stage::weigh : Stage::weigh_4, side}, records));
    for (std::size_t i = 0; i < lanes.size(); ++i) addends[lanes[i].owner].push_back(results[i]);
  }
  return sums(side, std::move(addends));
}

Rows Arithmetic::products(std::vector<std::vector<View>> lists) const {
  Bytes one(toolkit_.curve.result_bytes());
  one[toolkit_.curve.field.bytes()] = 1;
  return fold({Stage::product}, one, std::move(lists));
}

// Up to four pairs share a lane, and with it their squarings.
Rows Arithmetic::miller(std::vector<std::vector<PointPair>> lists) const {
  for (std::vector<PointPair>& pairs : lists) {
    std::erase_if(pairs,
                  [](const auto& pair) { return is_identity(pair.p) || is_identity(pair.q); });
  }
  const Bytes identity(widths(Side::p).point);
  std::vector<Rows> kept;
  std::vector<std::vector<View>> factors(lists.size());
  for (const auto& [size, lanes] :
       in_lanes(lists, is_prime() ? std::set{1U, 2U, 4U} : std::set{1U})) {
    std::vector<View> parts;
    for (const auto& [owner, pairs] : lanes) {
      for (std::size_t k = 0; k < size; ++k) {
        const auto [p, q] = k < pairs.size() ? pairs[k] : PointPair{identity, pairs.front().q};
        parts.insert(parts.end(), {p, q});
      }
    }
    const Stage stage = size == 4 ? Stage::miller_4 : size == 2 ? Stage::miller_2 : Stage::miller_1;
    const Rows& values = kept.emplace_back(run({stage}, parts));
    for (std::size_t i = 0; i < lanes.size(); ++i) factors[lanes[i].owner].push_back(values[i]);
  }
  return products(std::move(factors));
}

std::vector<bool> Arithmetic::are_one(const Rows& values) const {
  const Rows answers = run({Stage::is_one}, values);
  std::vector<bool> are(values.size());
  for (std::size_t i = 0; i < are.size(); ++i) are[i] = answers[i].front() == 1;
  return are;
}

}  // namespace pairbatch::signature
