#include "host/protocols/equations.hpp"

#include "host/protocols/randomness.hpp"

namespace pairbatch::signature {
namespace {

// Testing a range costs about as much as testing one equation. So ranges add little even if all is
// false, and the fewest tests find one false equation when a range has as many blocks as there are
// ranges. Longer ones would all fail at a modest share of false equations.
constexpr std::size_t block_size = 8;
constexpr std::size_t range_size_for(std::size_t equations) { return equations < 1024 ? 32 : 64; }

// If every block fails, testing them adds an eighth. This keeps that below the cost of all false.
constexpr bool blocks_pay(std::size_t failing_ranges, std::size_t ranges) {
  return (block_size + 1) * failing_ranges < block_size * ranges;
}

std::vector<Range> split(const std::vector<Range>& ranges, std::size_t size) {
  std::vector<Range> parts;
  for (const auto& [first, end] : ranges) {
    for (std::size_t start = first; start < end; start += size) {
      parts.push_back({start, std::min(start + size, end)});
    }
  }
  return parts;
}

Terms together(const Terms& first, const Terms& second) {
  Terms both;
  for (std::size_t list = 0; list < first.size(); ++list) {
    for (const Terms* terms : {&first, &second}) {
      for (const Term& term : (*terms)[list]) both.add(term);
    }
    both.close_list();
  }
  return both;
}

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
        scaled_terms_(equations.scaled_terms),
        points_(equations.points),
        is_shared_(bases_.size()),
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
  // The weights are drawn only now, when nobody can change the equations. A term whose base is in
  // no other block merges with nothing there, so its loop serves every range.
  void compute_blocks() {
    weights_.emplace(steps_.points(Side::p), secret_numbers(plain_.size()));
    Indices block_of(bases_.size(), no_row);
    for (std::uint32_t i = 0; i < plain_.size(); ++i) {
      for (const Term& term : plain_[i]) {
        const auto block = static_cast<std::uint32_t>(i / block_size);
        if (const std::uint32_t last = std::exchange(block_of[term.base], block);
            last != no_row && last != block)
          is_shared_[term.base] = true;
      }
    }
    Merging blocks(bases_);
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      for (const Term& term : plain_[i]) {
        if (!is_shared_[term.base]) blocks.add(term, i);
      }
      if ((i + 1) % block_size == 0 || i + 1 == plain_.size()) blocks.close_list();
    }
    own_ = std::move(blocks).finish(steps_, points_, &*weights_);
    block_values_ = {values_of(own_, points_, {})};
  }

  // The canaries' values follow those of the lists.
  [[nodiscard]] Array values_of(const Terms& lists, Points& points,
                                const std::optional<Canaries>& canaries) const {
    Indices p;
    Indices q;
    Segments segments;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      segments.push_back(lists[i].size());
      for (const auto& [point, base] : lists[i]) {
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

  // The ranges are single equations, which need no weights, or are whole blocks.
  [[nodiscard]] Bytes test(const std::vector<Range>& ranges) const {
    const bool are_single = std::ranges::max(ranges, {}, &Range::size).size() == 1;
    const std::size_t tests = ranges.size() + (canaries_ ? Canaries::lengths.size() : 0);
    Merging merging(bases_);
    Indices factors;  // among the blocks' values, and then those of the tests' merged terms
    Segments segments(tests, 1);
    for (std::size_t i = 0; i < tests; ++i) {
      const Range range = i < ranges.size() ? ranges[i] : Range{};
      for (std::size_t k = range.first; k < range.end; ++k) {
        for (const Term& term : plain_[k]) {
          if (are_single || is_shared_[term.base]) merging.add(term, k);
        }
        if (are_single || k % block_size != 0 || own_[k / block_size].empty()) continue;
        factors.push_back(static_cast<std::uint32_t>(k / block_size));
        ++segments[i];
      }
      if (i < ranges.size()) merging.close_list();
      factors.push_back(static_cast<std::uint32_t>(own_.size() + i));
    }
    Points points = points_;
    const groups::BatchWeights* const weights = are_single ? nullptr : &*weights_;
    Terms merged = std::move(merging).finish(steps_, points, weights);
    if (scaled_terms_) merged = together(merged, scaled_terms_(ranges, weights, points));
    std::vector<Array> values = block_values_;
    values.push_back(values_of(merged, points, canaries_));
    const Array products =
        steps_.gt.sums(executor_.gather(executor_.join(values), factors), segments);

    const Bytes are_one = steps_.are_one(products);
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
  const decltype(Equations::scaled_terms)& scaled_terms_;
  Points points_;
  std::optional<Canaries> canaries_;
  std::optional<groups::BatchWeights> weights_;
  std::vector<bool> is_shared_;      // for each base, whether several blocks have it
  Terms own_;                        // of each block, weighted
  std::vector<Array> block_values_;  // of its own terms, once there are blocks
  std::vector<bool> holds_;
};

}  // namespace

std::vector<bool> which_hold(const groups::PairingSteps& steps, const Equations& equations) {
  return equations.terms.size() == 0 ? std::vector<bool>() : Search(steps, equations).run();
}

void decide(const groups::PairingSteps& steps, const Equations& equations,
            std::span<Verdict> verdicts) {
  const std::vector<bool> holds = which_hold(steps, equations);
  auto next = holds.begin();
  for (Verdict& verdict : verdicts) {
    if (verdict == Verdict::valid && !*next++) verdict = Verdict::mismatch;
  }
}

}  // namespace pairbatch::signature
