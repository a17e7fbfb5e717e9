#include "host/protocols/terms.hpp"

namespace pairbatch::signature {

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

void Merging::close_list() {
  const auto base_of = [](const Use& use) { return use.term.base; };
  if (!std::ranges::is_sorted(open_, {}, base_of)) std::ranges::sort(open_, {}, base_of);
  for (const Use* previous = nullptr; const Use& use : open_) {
    Sums& sums = sums_.at(side_of_points(use.term));
    if (previous == nullptr || base_of(*previous) != base_of(use)) {
      merged_.add({static_cast<std::uint32_t>(sums.segments.size()), use.term.base});
      sums.segments.push_back(0);
    }
    ++sums.segments.back();
    sums.addends.push_back(use.term.point);
    sums.equations.push_back(use.equation);
    previous = &use;
  }
  merged_.close_list();
  open_.clear();
}

Terms Merging::finish(const groups::PairingSteps& steps, Points& points,
                      const groups::BatchWeights* weights) && {
  std::array<std::uint32_t, 2> first_sums = {};
  for (const Side side : {Side::p, Side::q}) {
    const auto& [addends, equations, segments] = sums_.at(static_cast<std::size_t>(side));
    if (segments.empty()) continue;
    const groups::GroupSteps group = steps.points(side);
    const Array members = points.gather(steps.executor, side, addends);
    first_sums.at(static_cast<std::size_t>(side)) =
        points.add(side, weights != nullptr ? weights->sums(group, equations, members, segments)
                                            : group.sums(members, segments));
  }
  for (Term& term : merged_.all()) term.point += first_sums.at(side_of_points(term));
  return std::move(merged_);
}

}  // namespace pairbatch::signature
