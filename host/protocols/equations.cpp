#include "host/protocols/equations.hpp"

#include <tuple>

#include "host/protocols/randomness.hpp"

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

// A term of an equation, in the range that it is tested with.
struct Use {
  std::size_t range;
  Term term;
  std::uint32_t equation = 0;
};

// Behind a driver, every test has two more products, e(G, G) and e(G, G) e(-G, G). A device that
// calls the first 1, or the second not, is caught and retired.
struct Canaries {
  Canaries(const groups::PairingSteps& steps, Points& points) {
    const Array generator = steps.points(Side::p).generator();
    const std::uint32_t g = points.add(Side::p, generator);
    p = {g, g,
         points.add(Side::p, steps.points(Side::p).map(groups::Operation::negate, generator))};
    q.assign(3, points.add(Side::q, steps.points(Side::q).generator()));
  }

  static constexpr std::array<std::size_t, 2> lengths = {1, 2};
  static constexpr std::array<std::uint8_t, 2> are_one = {0, 1};
  Indices p;
  Indices q;
};

class Search {
 public:
  Search(const groups::PairingSteps& steps, const Equations& equations)
      : steps_(steps),
        executor_(steps.executor),
        bases_(equations.bases),
        plain_(equations.terms),
        points_(equations.points),
        holds_(plain_.size(), false) {
    if (executor_.engine().traits.has_driver) canaries_.emplace(steps_, points_);
  }

  std::vector<bool> run() && {
    const Range whole = {0, plain_.size()};
    if (whole.size() > 1) compute_blocks();
    std::vector<Range> tested = {whole};
    std::vector<Range> failing = failing_among(tested);
    const std::size_t range_size = range_size_for(whole.size());
    if (whole.size() > range_size) failing = failing_among(tested = split(failing, range_size));
    if (blocks_pay(failing.size(), tested.size()))
      failing = failing_among(split(failing, block_size));
    failing_among(split(failing, 1));
    return std::move(holds_);
  }

 private:
  // Sums the points that go with one base in one range, so that each range has a term for each
  // base.
  Terms merge(std::vector<Use> uses, std::size_t ranges, Points& points,
              const std::optional<Array>& weights = {}) const {
    const auto place_of = [](const Use& use) { return std::pair(use.range, use.term.base); };
    std::ranges::stable_sort(uses, {}, place_of);
    Terms merged(ranges);
    for (const Side side : {Side::p, Side::q}) {
      Indices addends;
      Indices equations;
      Segments segments;
      std::vector<Use> leaders;
      for (const Use& use : uses) {
        if (bases_[use.term.base].side == side) continue;
        if (leaders.empty() || place_of(leaders.back()) != place_of(use)) {
          leaders.push_back(use);
          segments.push_back(0);
        }
        ++segments.back();
        addends.push_back(use.term.point);
        equations.push_back(use.equation);
      }
      if (leaders.empty()) continue;
      const groups::GroupSteps group = steps_.points(side);
      const Array members = points.gather(executor_, side, addends);
      std::uint32_t sum = points.add(
          side, weights
                    ? group.weighted_sums(executor_.gather(*weights, equations), members, segments)
                    : group.sums(members, segments));
      for (const Use& use : leaders) merged[use.range].push_back({sum++, use.term.base});
    }
    return merged;
  }

  // The weights are drawn only now, when nobody can change the equations.
  Terms weighted_blocks() {
    Bytes weights(plain_.size() * groups::weight_bytes);
    draw_secret(weights);
    std::vector<Use> uses;
    for (std::uint32_t i = 0; i < plain_.size(); ++i) {
      for (const Term& term : plain_[i]) uses.push_back({i / block_size, term, i});
    }
    return merge(std::move(uses), (plain_.size() + block_size - 1) / block_size, points_,
                 steps_.points(Side::p).upload_weights(weights));
  }

  // A term whose base is in no other block merges with nothing, so its loop serves every range.
  void compute_blocks() {
    const Terms blocks = weighted_blocks();
    std::vector<std::size_t> uses(bases_.size());
    for (const std::vector<Term>& terms : blocks) {
      for (const Term& term : terms) ++uses[term.base];
    }
    own_.resize(blocks.size());
    shared_.resize(blocks.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      for (const Term& term : blocks[i]) (uses[term.base] == 1 ? own_ : shared_)[i].push_back(term);
    }
    block_values_ = {values_of(own_, points_, {})};
  }

  // The canaries' values follow those of the lists.
  [[nodiscard]] Array values_of(const Terms& lists, Points& points,
                                const std::optional<Canaries>& canaries) const {
    Indices p;
    Indices q;
    Segments segments;
    for (const std::vector<Term>& terms : lists) {
      segments.push_back(terms.size());
      for (const auto& [point, base] : terms) {
        const bool base_is_p = bases_[base].side == Side::p;
        p.push_back(base_is_p ? bases_[base].point : point);
        q.push_back(base_is_p ? point : bases_[base].point);
      }
    }
    if (canaries) {
      std::ranges::copy(canaries->p, std::back_inserter(p));
      std::ranges::copy(canaries->q, std::back_inserter(q));
      std::ranges::copy(Canaries::lengths, std::back_inserter(segments));
    }
    return steps_.miller(points.gather(executor_, Side::p, p), points.gather(executor_, Side::q, q),
                         segments);
  }

  // A range is one equation, which needs no weight, or is whole blocks.
  [[nodiscard]] Bytes test(const std::vector<Range>& ranges) const {
    const std::size_t tests = ranges.size() + (canaries_ ? Canaries::lengths.size() : 0);
    std::vector<Use> uses;
    Indices factors;  // among the blocks' values, and then those of the tests' merged terms
    Segments segments(tests, 1);
    for (std::size_t i = 0; i < tests; ++i) {
      const Range range = i < ranges.size() ? ranges[i] : Range{};
      const bool is_alone = range.size() == 1;
      for (std::size_t first = range.first; first < range.end; first += block_size) {
        const std::size_t block = first / block_size;
        for (const Term& term : is_alone ? plain_[first] : shared_[block])
          uses.push_back({i, term});
        if (is_alone || own_[block].empty()) continue;
        factors.push_back(static_cast<std::uint32_t>(block));
        ++segments[i];
      }
      factors.push_back(static_cast<std::uint32_t>(own_.size() + i));
    }
    Points points = points_;
    const Terms merged = merge(std::move(uses), ranges.size(), points);
    std::vector<Array> values = block_values_;
    values.push_back(values_of(merged, points, canaries_));
    const Array products =
        steps_.gt.sums(executor_.gather(executor_.join(values), factors), segments);

    const Bytes are_one = copy_of(executor_.download(steps_.is_one(products)).bytes());
    if (canaries_ && !std::ranges::equal(View(are_one).subspan(ranges.size()), Canaries::are_one)) {
      throw Error(ErrorCode::wrong_result, "it got the canary of a launch wrong");
    }
    return are_one;
  }

  // An equation holds only once a range with it has passed. Single ones are settled either way.
  std::vector<Range> failing_among(const std::vector<Range>& ranges) {
    if (ranges.empty()) return {};
    const Bytes are_one = test(ranges);
    std::vector<Range> failing;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      if (are_one[i] == 1) {
        for (std::size_t k = ranges[i].first; k < ranges[i].end; ++k) holds_[k] = true;
      } else if (ranges[i].size() > 1) {
        failing.push_back(ranges[i]);
      }
    }
    return failing;
  }

  const groups::PairingSteps& steps_;
  Executor& executor_;
  const std::vector<Base>& bases_;
  const Terms& plain_;
  Points points_;
  std::optional<Canaries> canaries_;
  Terms own_;  // of each block, weighted, as is the next
  Terms shared_;
  std::vector<Array> block_values_;  // of its own terms, once there are blocks
  std::vector<bool> holds_;
};

}  // namespace

std::uint32_t Points::add(Side side, const Array& members) {
  std::vector<Array>& parts = parts_.at(static_cast<std::size_t>(side));
  std::size_t first = 0;
  for (const Array& part : parts) first += part.count;
  parts.push_back(members);
  return static_cast<std::uint32_t>(first);
}

Array Points::gather(Executor& executor, Side side, const Indices& indices) {
  std::vector<Array>& parts = parts_.at(static_cast<std::size_t>(side));
  parts = {executor.settle(executor.join(parts))};
  return executor.gather(parts.front(), indices);
}

std::vector<bool> which_hold(const groups::PairingSteps& steps, const Equations& equations) {
  return equations.terms.empty() ? std::vector<bool>() : Search(steps, equations).run();
}

}  // namespace pairbatch::signature
