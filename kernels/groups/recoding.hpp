// A scalar as a program reads it: split into short parts, each written in signed digits.
//
// A part is laid out as planes of equal length, one for each bit of a digit's size and then one for
// its sign. A plane is encoded like a field element whose coefficient of x^i tells of digit i, or
// over GF(p) like an integer whose bit i does.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "kernels/groups/description.hpp"

namespace pairbatch::groups {

// `digits` digits in base radix^window, of sizes up to half the base.
struct DigitPlan {
  int window = 0;
  std::uint32_t base = 0;
  std::uint32_t digits = 0;

  [[nodiscard]] std::uint32_t largest_size() const { return base / 2; }
  [[nodiscard]] std::uint32_t largest_negative_size() const { return (base - 1) / 2; }
  [[nodiscard]] std::uint32_t planes() const;
};

class Recoding {
 public:
  explicit Recoding(const Description& group) : Recoding(group, group.decomposition()) {}
  Recoding(const Description& group, Decomposition decomposition);

  [[nodiscard]] const Decomposition& decomposition() const { return decomposition_; }
  [[nodiscard]] const DigitPlan& plan() const { return plan_; }
  // Of a plane, up to the end of so many digits.
  [[nodiscard]] std::uint32_t bytes_for(std::uint32_t digits) const {
    return (digits * digit_bits_ + 7) / 8;
  }
  [[nodiscard]] std::uint32_t plane_bytes() const { return bytes_for(plan_.digits); }
  [[nodiscard]] std::uint32_t bytes() const {
    return static_cast<std::uint32_t>(decomposition_.parts) * plan_.planes() * plane_bytes();
  }

  // Takes any big-endian integer of the group's scalar_bytes(). No branch or address depends on its
  // value, and no copy of it is left behind.
  void lay_out(std::span<const std::uint8_t> scalar, std::span<std::uint8_t> planes) const;

  // The same parts, of a public scalar on a sextic curve. It is the sum of part i times the
  // eigenvalue to the i.
  struct Part {
    bool is_negative = false;
    std::array<mp_limb_t, 4> size = {};  // its highest limb is 0
  };
  void split_in_variable_time(std::span<const std::uint8_t> scalar, std::span<Part> parts) const;

 private:
  using Limbs = std::vector<mp_limb_t>;

  // A short relation, and how many of it lie nearest to the scalar 1, as a binary fraction.
  struct Step {
    std::vector<Limbs> negated_relation;
    Limbs weight;
  };

  void split(std::span<const mp_limb_t> scalar, std::span<mp_limb_t> parts,
             std::span<mp_limb_t> product) const;
  void write_digits(std::span<mp_limb_t> fraction, std::span<std::uint8_t> planes) const;

  Decomposition decomposition_;
  std::uint32_t digit_bits_;
  std::size_t scalar_limbs_;
  DigitPlan plan_;
  std::vector<Step> steps_;
  Limbs offset_;      // added to a part, it makes every digit run from 0 to base - 1
  Limbs reciprocal_;  // of base^digits, as a binary fraction
};

}  // namespace pairbatch::groups
