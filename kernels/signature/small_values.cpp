#include "kernels/signature/small_values.hpp"

#include <functional>

#include "kernels/pairing/common/results.hpp"
#include "kernels/pairing/supersingular/tower12.hpp"
#include "kernels/pairing/supersingular/tower4.hpp"
#include "kernels/pairing/supersingular/tower6.hpp"
#include "kernels/signature/stages.hpp"

namespace pairbatch::signature {
namespace {

using pairing::Curve;
using program::Fq;

// The coefficients, in the stated basis, of one of the record's values.
template <class Value>
Value read_value(const Curve& curve, std::uint32_t index, Value value = {}) {
  std::uint32_t offset = index * curve.result_bytes() + 1;
  program::for_each_part(value, [&](Fq& coefficient) {
    coefficient = program::read(offset, curve.field.bytes(), curve.field.top_bits());
    offset += curve.field.bytes();
  });
  return value;
}

template <class Read, class Multiply = std::multiplies<>>
auto product_of_all(const Read& read, const Multiply& multiply = {}) {
  auto product = read(0);
  for (std::uint32_t i = 1; i < fan; ++i) product = multiply(product, read(i));
  return product;
}

// In genus 1, the towers are in the stated basis already.
std::vector<Fq> product_of_record(const Curve& curve) {
  if (curve.family == pairing::Family::e2) {
    return program::parts_of(
        product_of_all([&](std::uint32_t i) { return read_value<pairing::Fq4>(curve, i); }));
  }
  if (curve.family == pairing::Family::e3) {
    using Fq6 = pairing::ternary::Tower6<Fq>::Fq6;
    const pairing::ternary::Tower6<Fq> tower(curve.field.degree(), curve.b);
    return program::parts_of(
        product_of_all([&](std::uint32_t i) { return read_value<Fq6>(curve, i); },
                       [&](const Fq6& x, const Fq6& y) { return tower.product(x, y); }));
  }
  return program::parts_of(in_stated_basis(product_of_all([&](std::uint32_t i) {
    return pairing::from_stated_basis(read_value<std::array<Fq, 12>>(curve, i));
  })));
}

}  // namespace

program::Program small_product_program(const Curve& curve) {
  return program::trace(curve.field, fan * curve.result_bytes(), curve.result_bytes(),
                        [&] { write_result(curve, 0, {}, product_of_record(curve)); });
}

program::Program small_is_one_program(const Curve& curve) {
  return program::trace(curve.field, curve.result_bytes(), 1, [&] {
    std::vector<Fq> less_one = read_value(curve, 0, std::vector<Fq>(curve.embedding_degree()));
    less_one.front() = less_one.front() - 1;
    program::Mask is_one = {1};
    for (const Fq coefficient : less_one) is_one = is_one & is_zero(coefficient);
    program::write_byte(0, is_one.bit);
  });
}

}  // namespace pairbatch::signature
