#pragma once

#include <functional>

#include "host/protocols/rows.hpp"
#include "host/protocols/stage_programs.hpp"

namespace pairbatch::signature {

// Runs a step's program on one or more records.
using Runner = std::function<Rows(Step step, const Rows& records)>;

inline bool is_identity(View point) { return point.front() == 0; }

// Points, each after the first fault that was found in it.
struct CheckedPoints {
  Rows rows;

  [[nodiscard]] Fault fault(std::size_t i) const { return static_cast<Fault>(rows[i].front()); }
  [[nodiscard]] View point(std::size_t i) const { return rows[i].subspan(1); }
};

struct Weighted {
  View weight;
  View point;
};

struct PointPair {
  View p;
  View q;
};

// A curve's operations, on whole batches of the points and values that stages.hpp describes.
class Arithmetic {
 public:
  Arithmetic(const StagePrograms& toolkit, Runner runner)
      : toolkit_(toolkit), runner_(std::move(runner)) {}

  [[nodiscard]] const StagePrograms& toolkit() const { return toolkit_; }

  // Of any length.
  [[nodiscard]] CheckedPoints decode(Side side, std::span<const View> compressed) const;
  [[nodiscard]] std::vector<Bytes> encode(Side side, std::span<const View> points) const;

  // From and to the raw layout, over GF(p).
  [[nodiscard]] CheckedPoints validate(Side side, const Rows& elements) const;
  [[nodiscard]] Rows to_raw(Side side, std::span<const View> points) const;

  [[nodiscard]] Bytes generator(Side side) const;
  [[nodiscard]] Rows hash(Side side, std::string_view tag, std::span<const View> messages) const;

  // Each point has its own big-endian scalar. The copies that are made of them here are wiped.
  [[nodiscard]] Rows multiply(Side side, std::span<const View> scalars,
                              std::span<const View> points) const;

  // All by one integer, which is no secret.
  [[nodiscard]] Rows multiply(Side side, const mpz_class& scalar,
                              std::span<const View> points) const;

  // One result for each list, which may be empty.
  [[nodiscard]] Rows sums(Side side, std::vector<std::vector<View>> lists) const;
  [[nodiscard]] Rows weighted_sums(Side side,
                                   const std::vector<std::vector<Weighted>>& lists) const;
  [[nodiscard]] Rows products(std::vector<std::vector<View>> lists) const;

  // For each list, the value that stands for the product of its pairings.
  [[nodiscard]] Rows miller(std::vector<std::vector<PointPair>> lists) const;
  [[nodiscard]] std::vector<bool> are_one(const Rows& values) const;

 private:
  [[nodiscard]] bool is_prime() const { return toolkit_.curve.field.is_prime(); }
  [[nodiscard]] Widths widths(Side side) const { return toolkit_.stages->widths(side); }
  [[nodiscard]] Rows run(Step step, const Rows& records) const;
  [[nodiscard]] Rows run(Step step, std::span<const View> parts) const;
  [[nodiscard]] Rows fold(Step step, View neutral, std::vector<std::vector<View>> lists) const;

  const StagePrograms& toolkit_;
  Runner runner_;
};

}  // namespace pairbatch::signature
