#include "host/protocols/affine_sums.hpp"

namespace pairbatch::groups {
namespace {

constexpr std::size_t lane_size = affine_lane_size;

// A round is small enough for the cache, and large enough to repay its inversion.
constexpr std::size_t most_addends_in_a_round = 8192;
std::size_t least_pairs_in_a_round(const GroupSteps& steps) {
  return steps.group.kind == Kind::g1 ? 256 : 128;
}

// Column k has row `rows[n * columns + k]` in its lane n.
std::vector<Array> in_columns(Executor& executor, const Array& from, const Indices& rows,
                              std::size_t columns) {
  const std::size_t lanes = rows.size() / columns;
  const Rows staged = executor.stage(rows.size(), sizeof(std::uint32_t));
  const std::span transposed = staged.as<std::uint32_t>();
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t k = 0; k < columns; ++k)
      transposed[k * lanes + lane] = rows[lane * columns + k];
  }
  const Array indices = executor.upload(staged);
  std::vector<Array> all;
  while (all.size() < columns)
    all.push_back(executor.gather(from, indices.slice(all.size() * lanes, lanes)));
  return all;
}

// Of elements of GF(p) that are not 0. A last lane is filled up with the first of them.
Array inverses(const GroupSteps& steps, const Array& elements) {
  Executor& executor = steps.executor;
  if (elements.count == 1)
    return executor.map(steps.programs.program(AffineStep::invert), elements);
  Indices rows = counting(elements.count);
  rows.resize((rows.size() + lane_size - 1) / lane_size * lane_size);
  std::vector<Array> columns = in_columns(executor, elements, rows, lane_size);
  columns.push_back(
      inverses(steps, executor.map(steps.programs.program(AffineStep::multiply_all), columns)));
  return executor.map(steps.programs.program(AffineStep::invert_each), columns)
      .reshaped(elements.width)
      .slice(0, elements.count);
}

// Each round adds neighbours in pairs, and takes in more of the given points. Whatever it cannot
// pair is set aside, for the complete formulas.
class AffineSums {
 public:
  AffineSums(const GroupSteps& steps, const Selection& given, const Segments& segments,
             View are_affine)
      : steps_(steps),
        executor_(steps.executor),
        given_(given),
        segments_(segments),
        are_affine_(are_affine) {}

  Array run() && {
    for (;;) {
      take_more();
      const Indices pairs = pair_up();
      if (pairs.size() < 2 * least_pairs_in_a_round(steps_) && taken_ == given_.rows.size()) break;
      add(pairs);
    }
    set_aside(open_);
    return complete_sums();
  }

 private:
  struct Addend {
    std::uint32_t segment;
    std::uint32_t row;
  };

  struct Aside {
    std::vector<Array> parts;
    Indices segments;
  };

  void take_more() {
    std::uint32_t row = 0;
    for (const Array& part : next_level_) row += static_cast<std::uint32_t>(part.count);
    Indices rows;
    std::vector<Addend> projective;
    for (; taken_ < given_.rows.size() && open_.size() < most_addends_in_a_round; ++taken_) {
      while (taken_ == segment_end_) segment_end_ += segments_[segments_begun_++];
      const Addend addend = {segments_begun_ - 1, given_.rows[taken_]};
      if (!are_affine_.empty() && are_affine_[addend.row] == 0) {
        projective.push_back(addend);
      } else {
        rows.push_back(addend.row);
        open_.push_back({addend.segment, row++});
      }
    }
    set_aside(given_.gather, projective, projective_);
    next_level_.push_back(given_.gather(rows).column(0, 2 * coordinate_));
    level_ = executor_.settle(executor_.join(std::exchange(next_level_, {})));
  }

  // The rows of the pairs, in whole lanes.
  [[nodiscard]] Indices pair_up() const {
    Indices rows;
    rows.reserve(open_.size());
    for (std::size_t i = 0; i + 1 < open_.size(); ++i) {
      if (open_[i].segment != open_[i + 1].segment) continue;
      rows.push_back(open_[i].row);
      rows.push_back(open_[++i].row);
    }
    rows.resize(rows.size() - rows.size() % (2 * lane_size));
    return rows;
  }

  void add(const Indices& pairs) {
    const std::size_t element = program::resident_bytes(steps_.group.curve.field);
    std::vector<Array> columns =
        in_columns(executor_, level_.column(0, coordinate_), pairs, 2 * lane_size);
    const Array runs = executor_.map(steps_.programs.program(AffineStep::multiply_runs), columns);
    const Rows have_no_run = executor_.download(runs.column(element, 1));
    Array sums = level_.slice(0, 0);
    if (!pairs.empty()) {
      for (Array& column : columns) column.width = level_.width;
      const std::size_t partial_bytes = (lane_size - 1) * coordinate_;
      columns.push_back(runs.column(runs.width - partial_bytes, partial_bytes));
      columns.push_back(inverses(steps_, runs.column(0, element)));
      sums = executor_.map(steps_.programs.program(AffineStep::add_affine), columns)
                 .reshaped(level_.width);
    }
    next_level_ = {sums, executor_.gather(level_, advance(pairs, have_no_run.bytes()))};
  }

  // Each sum takes the place of its pair. Gives the rows that wait for a later round.
  Indices advance(const Indices& pairs, View have_no_run) {
    const auto sums = static_cast<std::uint32_t>(pairs.size() / 2);
    std::vector<Addend> next;
    std::vector<Addend> aside;
    Indices waiting;
    next.reserve(most_addends_in_a_round);
    std::uint32_t pair = 0;
    for (std::size_t i = 0; i < open_.size(); ++i) {
      const Addend addend = open_[i];
      const bool is_alone = (next.empty() || next.back().segment != addend.segment) &&
                            (i + 1 == open_.size() || open_[i + 1].segment != addend.segment);
      if (pair < sums && pairs[2UL * pair] == addend.row) {
        if (have_no_run[pair / lane_size] != 0) {
          aside.insert(aside.end(), {addend, open_[i + 1]});
        } else {
          next.push_back({addend.segment, pair});
        }
        ++pair;
        ++i;
      } else if (is_alone) {
        aside.push_back(addend);
      } else {
        next.push_back({addend.segment, sums + static_cast<std::uint32_t>(waiting.size())});
        waiting.push_back(addend.row);
      }
    }
    set_aside(aside);
    open_ = std::move(next);
    return waiting;
  }

  void set_aside(const std::vector<Addend>& of_level) {
    set_aside([&](const Indices& rows) { return executor_.gather(level_, rows); }, of_level,
              affine_);
  }

  void set_aside(const std::function<Array(const Indices&)>& gather,
                 const std::vector<Addend>& addends, Aside& to) {
    Indices rows;
    for (const auto& [segment, row] : addends) {
      rows.push_back(row);
      to.segments.push_back(segment);
    }
    const Array chosen = gather(rows);
    to.parts.push_back(executor_.side_by_side({&chosen, 1}));  // a view would keep the whole level
  }

  Array complete_sums() {
    const Array points = executor_.join(affine_.parts);
    const Array one = steps_.generator().column(2 * coordinate_, coordinate_);
    projective_.parts.push_back(executor_.side_by_side(
        std::array{points, executor_.gather(one, Indices(points.count, 0))}));
    std::ranges::copy(affine_.segments, std::back_inserter(projective_.segments));
    const auto [order, lengths] = group_by(projective_.segments, segments_.size());
    return steps_.sums(executor_.gather(executor_.join(projective_.parts), order), lengths);
  }

  const GroupSteps& steps_;
  Executor& executor_;
  const Selection& given_;
  const Segments& segments_;
  View are_affine_;
  std::size_t coordinate_ = given_.gather({}).width / 3;  // in bytes
  std::size_t taken_ = 0;
  std::uint32_t segments_begun_ = 0;
  std::size_t segment_end_ = 0;

  Array level_;  // of x and y alone
  std::vector<Array> next_level_;
  std::vector<Addend> open_;  // by segment
  Aside affine_;
  Aside projective_;
};

}  // namespace

Array affine_sums(const GroupSteps& steps, const Selection& members, const Segments& segments,
                  View are_affine) {
  if (can_steer(steps) &&
      members.rows.size() >= segments.size() + 4 * least_pairs_in_a_round(steps))
    return AffineSums(steps, members, segments, are_affine).run();
  return steps.sums(members.gather(members.rows), segments);
}

}  // namespace pairbatch::groups
