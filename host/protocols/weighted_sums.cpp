#include "host/protocols/weighted_sums.hpp"

#include <array>

#include "host/protocols/affine_sums.hpp"
#include "host/protocols/buckets.hpp"

namespace pairbatch::groups {
namespace {

// Its last steps are on a few rows, which leave more of a wider vector idle.
std::size_t least_length_for_pippenger(const GroupSteps& steps) {
  const Kernel& adder = steps.executor.engine().kernel(steps.programs.program(Operation::combine));
  return adder.shape.lanes > 4 ? 96 : 48;
}

// The segments that take one of the two methods.
struct Share {
  Indices which;
  Indices rows;
  Segments segments;
};

}  // namespace

BatchWeights::BatchWeights(const GroupSteps& steps, std::vector<WeightNumber> numbers)
    : numbers_(std::move(numbers)) {
  const Weights form(steps.group);
  const Rows digits = steps.executor.stage(numbers_.size(), form.bytes());
  for (std::size_t i = 0; i < digits.size(); ++i) form.lay_out(numbers_[i], digits[i]);
  digits_ = steps.executor.upload(digits);
}

Array BatchWeights::sums(const GroupSteps& steps, const Indices& which, const Array& members,
                         const Segments& segments) const {
  if (!can_steer(steps)) return in_lanes(steps, which, members, segments);
  const auto is_long = [least = least_length_for_pippenger(steps)](std::size_t length) {
    return length >= least;
  };
  if (std::ranges::none_of(segments, is_long)) return in_lanes(steps, which, members, segments);

  const auto long_ones = static_cast<std::size_t>(std::ranges::count_if(segments, is_long));
  Share large;
  Share small;
  Indices places;
  for (std::uint32_t row = 0; const std::size_t length : segments) {
    Share& share = is_long(length) ? large : small;
    places.push_back(
        static_cast<std::uint32_t>(share.segments.size() + (is_long(length) ? 0 : long_ones)));
    share.segments.push_back(length);
    for (const std::size_t end = row + length; row < end; ++row) {
      share.which.push_back(which[row]);
      share.rows.push_back(row);
    }
  }
  Executor& executor = steps.executor;
  const Array settled = executor.settle(members);
  const std::array parts = {
      by_pippenger(steps, large.which, executor.gather(settled, large.rows), large.segments),
      in_lanes(steps, small.which, executor.gather(settled, small.rows), small.segments)};
  return executor.gather(executor.join(parts), places);
}

Array BatchWeights::in_lanes(const GroupSteps& steps, const Indices& which, const Array& members,
                             const Segments& segments) const {
  SharedLanes lanes = {
      .sizes = {1},
      .program =
          [&](std::size_t size) {
            return steps.programs.program(size == 1 ? Operation::weigh : Operation::weigh_4);
          },
      .shared_cost = 1.3};
  if (steps.group.curve.has_standards) lanes.sizes.push_back(4);
  return map_and_reduce(steps.executor, lanes, steps.programs.program(Operation::combine),
                        std::array{steps.executor.gather(digits_, which), members}, segments);
}

Array BatchWeights::by_pippenger(const GroupSteps& steps, const Indices& which,
                                 const Array& members, const Segments& segments) const {
  std::vector<WeightNumber> numbers(which.size());
  std::ranges::transform(which, numbers.begin(),
                         [&](std::uint32_t each) { return numbers_[each]; });
  const Array by_digit =
      sums_by_digit(steps, members, numbers, segments, {weight_radix, weight_places});
  const Array by_place =
      steps.map(Operation::weigh_place,
                steps.executor.side_by_side({&by_digit, 1}).reshaped(weight_radix * members.width));
  return steps.map(Operation::join_places, by_place.reshaped(weight_places * members.width));
}

}  // namespace pairbatch::groups
