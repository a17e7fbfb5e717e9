#include "kernels/signature/small_stages.hpp"

#include <stdexcept>

#include "kernels/pairing/supersingular/elliptic_group.hpp"
#include "kernels/pairing/supersingular/jacobian_group.hpp"
#include "kernels/signature/multiples.hpp"
#include "kernels/signature/small_compression.hpp"
#include "kernels/signature/small_values.hpp"

namespace pairbatch::signature {
namespace {

using pairing::Curve;
using pairing::DigitLayout;
using pairing::Element;
using program::Mask;
using program::Program;

template <class Group>
class SmallStages final : public Stages {
 public:
  SmallStages(const Curve& curve, const Group& group, const mpz_class& order, const mpz_class& r)
      : curve_(curve),
        group_(group),
        r_(r),
        has_cofactor_(order != r),
        weights_(curve.field, mpz_class(1) << 8UL * weight_bytes),
        scalars_(curve.field, order) {}

  [[nodiscard]] Widths widths(Side /*side*/) const override {
    return {.compressed = compressed_bytes(curve_),
            .point = curve_.element_bytes(),
            .hashed = compressed_bytes(curve_),
            .weight = weights_.bytes(),
            .scalar = scalars_.bytes()};
  }

  [[nodiscard]] Program program_for(Step step) const override {
    switch (step.stage) {
      case Stage::decode:
        return decode(has_cofactor_);
      case Stage::encode:
        return encode();
      case Stage::hash:
        return decode(false);
      case Stage::weigh:
        return weigh();
      case Stage::multiply:
        return multiply();
      case Stage::sum:
        return sum();
      case Stage::product:
        return small_product_program(curve_);
      case Stage::is_one:
        return small_is_one_program(curve_);
      default:
        throw std::logic_error("only curves over GF(p) have this stage");
    }
  }

  void recode(std::span<const std::uint8_t> integer,
              std::span<std::uint8_t> weight_or_scalar) const override {
    pairing::recode_digits(curve_.field, integer, weight_or_scalar);
  }

 private:
  using Member = typename Group::Member;

  [[nodiscard]] Member read_member(std::uint32_t offset) const {
    return Group::from_element(read_element(curve_, offset));
  }

  [[nodiscard]] Program giving_member(std::uint32_t record_bytes,
                                      const std::function<Member()>& formula) const {
    return program::trace(curve_.field, record_bytes, curve_.element_bytes(),
                          [&] { write_element(curve_, 0, Group::to_element(formula())); });
  }

  [[nodiscard]] Mask is_in_subgroup(const Element& element) const {
    const pairing::Scalar r = DigitLayout(curve_.field, r_).constant(r_);
    return Group::to_element(multiple(group_, r, Group::from_element(element))).is_identity();
  }

  // The identity stands beside a fault, so that later stages are given only valid points.
  [[nodiscard]] Program decode(bool tests_subgroup) const {
    return program::trace(curve_.field, compressed_bytes(curve_), 1 + curve_.element_bytes(), [&] {
      const Decompressed found = read_compressed(curve_);
      const program::Fq fault = program::first_failure<Fault>(
          {{found.is_well_formed, Fault::malformed},
           {found.is_in_field, Fault::outside_field},
           {found.is_on_curve, Fault::off_curve},
           {tests_subgroup ? is_in_subgroup(found.element) : Mask{1}, Fault::outside_subgroup}});
      program::write_byte(0, fault);
      write_element(curve_, 1, choose(is_zero(fault), found.element, Element()));
    });
  }

  [[nodiscard]] Program encode() const {
    return program::trace(curve_.field, curve_.element_bytes(), compressed_bytes(curve_), [&] {
      write(curve_.field, compressed_bytes(curve_), compressed(curve_, read_element(curve_, 0)));
    });
  }

  // Starting from the point puts a digit 1 above those of the bytes w. The weight is then 8^22 + w,
  // or 9^21 + w in characteristic 3, which is neither 0 nor as large as r, on any curve but a toy.
  [[nodiscard]] Program weigh() const {
    return giving_member(weights_.bytes() + curve_.element_bytes(), [&] {
      const Member point = read_member(weights_.bytes());
      return multiple(group_, weights_.read(0), point, point);
    });
  }

  [[nodiscard]] Program multiply() const {
    return giving_member(scalars_.bytes() + curve_.element_bytes(), [&] {
      return multiple(group_, scalars_.read(0), read_member(scalars_.bytes()));
    });
  }

  [[nodiscard]] Program sum() const {
    return giving_member(fan * curve_.element_bytes(), [&] {
      Member total = read_member(0);
      for (std::uint32_t i = 1; i < fan; ++i) {
        total = group_.add(total, read_member(i * curve_.element_bytes()));
      }
      return total;
    });
  }

  Curve curve_;
  Group group_;
  mpz_class r_;
  bool has_cofactor_;
  DigitLayout weights_;
  DigitLayout scalars_;
};

template <class Group>
std::unique_ptr<Stages> stages_in(const Group& group, const Curve& curve, const mpz_class& order,
                                  const mpz_class& r) {
  return std::make_unique<SmallStages<Group>>(curve, group, order, r);
}

}  // namespace

std::unique_ptr<Stages> small_stages(const Curve& curve, const mpz_class& order,
                                     const mpz_class& r) {
  if (curve.genus() == 2) return stages_in(pairing::JacobianGroup(), curve, order, r);
  return stages_in(pairing::EllipticGroup(curve), curve, order, r);
}

}  // namespace pairbatch::signature
