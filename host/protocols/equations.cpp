#include "host/protocols/equations.hpp"

#include "host/protocols/secrets.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch::signature {
namespace {

using Terms = std::vector<std::vector<Term>>;

// Testing a range costs about as much as testing one equation. So ranges add little even if all is
// false, and the fewest tests find one false equation when a range has as many blocks as there are
// ranges. Longer ones would all fail at a modest share of false equations.
constexpr std::size_t block_size = 4;
constexpr std::size_t range_size_for(std::size_t equations) { return equations < 1024 ? 32 : 64; }

// If every block fails, testing them adds a quarter. This keeps that below the cost of all false.
constexpr bool blocks_pay(std::size_t failing_ranges, std::size_t ranges) {
  return (block_size + 1) * failing_ranges < block_size * ranges;
}

struct Range {
  std::size_t first;
  std::size_t end;

  [[nodiscard]] std::size_t size() const { return end - first; }
};

std::vector<Range> split(const std::vector<Range>& ranges, std::size_t size) {
  std::vector<Range> parts;
  for (const auto& [first, end] : ranges) {
    for (std::size_t start = first; start < end; start += size) {
      parts.push_back({start, std::min(start + size, end)});
    }
  }
  return parts;
}

PointPair pair_of(const Base& base, View point) {
  return base.side == Side::p ? PointPair{base.point, point} : PointPair{point, base.point};
}

// Lists of things that go with one base, in one range. Each list is to become one point.
template <class Item>
class Merges {
 public:
  explicit Merges(const std::vector<Base>& bases) : bases_(bases) {}

  void add(std::size_t range, std::size_t base, Item item) {
    interruption_point();
    lists_[other(bases_[base].side)][{range, base}].push_back(item);
  }

  // The terms of each range, one for each base. They point into `kept`.
  template <class Sum>
  Terms terms(std::size_t ranges, std::vector<Rows>& kept, const Sum& sum) && {
    Terms merged(ranges);
    for (auto& [side, by_place] : lists_) {
      std::vector<std::vector<Item>> lists;
      for (auto& [place, list] : by_place) lists.push_back(std::move(list));
      const Rows& sums = kept.emplace_back(sum(side, std::move(lists)));
      std::size_t next = 0;
      for (const auto& [place, list] : by_place) {
        merged[place.first].push_back({sums[next++], place.second});
      }
    }
    return merged;
  }

 private:
  const std::vector<Base>& bases_;
  std::map<Side, std::map<std::pair<std::size_t, std::size_t>, std::vector<Item>>> lists_;
};

class Search {
 public:
  Search(const Arithmetic& arithmetic, const Equations& equations)
      : arithmetic_(arithmetic),
        bases_(equations.bases),
        plain_(equations.terms),
        holds_(plain_.size(), false) {}

  std::vector<bool> run() && {
    const Range whole = {0, plain_.size()};
    if (whole.size() > 1) compute_blocks();
    std::vector<Range> tested = split({whole}, whole.size());
    std::vector<Range> failing = failing_among(tested);
    const std::size_t range_size = range_size_for(whole.size());
    if (whole.size() > range_size) failing = failing_among(tested = split(failing, range_size));
    if (blocks_pay(failing.size(), tested.size()))
      failing = failing_among(split(failing, block_size));
    failing_among(split(failing, 1));
    return std::move(holds_);
  }

 private:
  // The weights are drawn only now, when nobody can change the equations.
  Terms weighted_blocks() {
    Rows weights(plain_.size(), weight_bytes);
    const Wiper wiper(weights.bytes());
    draw_secret(weights.bytes());
    Merges<Weighted> merges(bases_);
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      for (const auto& [point, base] : plain_[i])
        merges.add(i / block_size, base, {weights[i], point});
    }
    return std::move(merges).terms((plain_.size() + block_size - 1) / block_size, kept_,
                                   std::bind_front(&Arithmetic::weighted_sums, &arithmetic_));
  }

  // A term whose base is in no other block merges with nothing, so its loop serves every range.
  void compute_blocks() {
    const Terms blocks = weighted_blocks();
    std::vector<std::size_t> uses(bases_.size());
    for (const std::vector<Term>& terms : blocks) {
      for (const Term& term : terms) ++uses[term.base];
    }
    Terms own(blocks.size());
    shared_.resize(blocks.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      for (const Term& term : blocks[i]) (uses[term.base] == 1 ? own : shared_)[i].push_back(term);
    }
    const Rows& values = kept_.emplace_back(values_of(own));
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      block_values_.push_back(own[i].empty() ? View() : values[i]);
    }
  }

  [[nodiscard]] Rows values_of(const Terms& lists) const {
    std::vector<std::vector<PointPair>> pairs(lists.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
      for (const auto& [point, base] : lists[i]) pairs[i].push_back(pair_of(bases_[base], point));
    }
    return arithmetic_.miller(std::move(pairs));
  }

  // A range is one equation, which needs no weight, or is whole blocks.
  [[nodiscard]] std::vector<bool> test(const std::vector<Range>& ranges) const {
    Merges<View> merges(bases_);
    std::vector<std::vector<View>> factors(ranges.size());
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      const bool is_alone = ranges[i].size() == 1;
      for (std::size_t first = ranges[i].first; first < ranges[i].end; first += block_size) {
        const std::size_t block = first / block_size;
        for (const auto& [point, base] : is_alone ? plain_[first] : shared_[block]) {
          merges.add(i, base, point);
        }
        if (!is_alone && !block_values_[block].empty()) factors[i].push_back(block_values_[block]);
      }
    }
    std::vector<Rows> sums;
    const Rows merged = values_of(std::move(merges).terms(
        ranges.size(), sums, std::bind_front(&Arithmetic::sums, &arithmetic_)));
    for (std::size_t i = 0; i < ranges.size(); ++i) factors[i].push_back(merged[i]);
    return arithmetic_.are_one(arithmetic_.products(std::move(factors)));
  }

  // An equation holds only once a range with it has passed. Single ones are settled either way.
  std::vector<Range> failing_among(const std::vector<Range>& ranges) {
    const std::vector<bool> are_one = test(ranges);
    std::vector<Range> failing;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      if (are_one[i]) {
        for (std::size_t k = ranges[i].first; k < ranges[i].end; ++k) holds_[k] = true;
      } else if (ranges[i].size() > 1) {
        failing.push_back(ranges[i]);
      }
    }
    return failing;
  }

  const Arithmetic& arithmetic_;
  const std::vector<Base>& bases_;
  const Terms& plain_;
  std::vector<Rows> kept_;          // what the next two point into
  Terms shared_;                    // of each block, weighted
  std::vector<View> block_values_;  // of its other terms, if it has any
  std::vector<bool> holds_;
};

}  // namespace

std::vector<bool> which_hold(const Arithmetic& arithmetic, const Equations& equations) {
  return Search(arithmetic, equations).run();
}

}  // namespace pairbatch::signature
