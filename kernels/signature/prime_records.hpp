// The points and values of stages.hpp, over GF(p).
#pragma once

#include "kernels/pairing/sextic/group.hpp"

namespace pairbatch::signature {

// Reads the parts of a record, and writes those of its result, one after another.
class Cursor {
 public:
  template <class F>
  using Point = pairing::prime::Point<F>;

  explicit Cursor(const Field& field) : width_(field.bytes()) {}

  void skip(std::uint32_t bytes) { read_ += bytes; }

  program::Fq take_integer(std::uint32_t bytes) {
    return program::read(std::exchange(read_, read_ + bytes), bytes);
  }

  // The identity's bytes are all 0, but its y must not be.
  template <class F>
  Point<F> take_point() {
    const program::Mask is_identity = program::byte_equals(read_++, 0);
    auto point = take<Point<F>>();
    point.y = point.y + F(is_identity.bit);
    return point;
  }

  pairing::prime::Fp12 take_value() {
    skip(1);
    return take<pairing::prime::Fp12>();
  }

  void put_byte(program::Fq byte) { program::write_byte(written_++, byte); }

  template <class F>
  void put_point(const Point<F>& point, program::Mask is_identity) {
    put_byte((!is_identity).bit);
    put(select(is_identity, Point<F>{0, 0, 0}, point));
  }

  template <class F>
  void put_point(const Point<F>& point) {
    put_point(point, is_zero(point.z));
  }

  void put_value(const pairing::prime::Fp12& value) {
    put_byte(0);
    put(value);
  }

 private:
  template <class Structure>
  Structure take() {
    Structure structure;
    program::for_each_part(structure, [&](program::Fq& part) { part = take_integer(width_); });
    return structure;
  }

  template <class Structure>
  void put(const Structure& structure) {
    for (const program::Fq part : program::parts_of(structure)) {
      write(std::exchange(written_, written_ + width_), width_, part);
    }
  }

  std::uint32_t width_;
  std::uint32_t read_ = 0;
  std::uint32_t written_ = 0;
};

}  // namespace pairbatch::signature
