#pragma once

#include <gmpxx.h>

#include <span>

#include <pairbatch/catalogue.hpp>

#include "host/encoding/object_reader.hpp"

namespace pairbatch {

// Reads lists of coordinates into the raw layout. Whether they are on the curve is left to the
// device. The first two fields must be "p" and "q", if they hold elements.
class ElementReader : public ObjectReader {
 protected:
  ElementReader(CurveInfo curve, std::vector<FieldName> fields, std::string example,
                Numbers numbers)
      : ObjectReader(std::move(fields), std::move(example), {curve.name}),
        curve_(std::move(curve)),
        numbers_(numbers) {}

  [[nodiscard]] const CurveInfo& curve() const { return curve_; }

  // A point of so many coordinates, a general divisor, or the identity.
  void read_points(std::size_t field, Value value, std::size_t in_a_point,
                   std::span<std::uint8_t> element);
  void read_gt_element(std::size_t field, Value value, std::span<std::uint8_t> result);

  // Modulo the order, and big-endian.
  Bytes read_scalar(std::size_t field, Value value, const mpz_class& order, std::size_t width);

 private:
  // An integer as it is written. JSON's own numbers are decimal, and have no leading zero.
  struct Digits {
    std::string_view text;
    bool is_a_number = false;
  };
  Digits read_digits(std::size_t field, Value value);

  // Of a list, whose items may be lists too.
  struct Shape {
    std::size_t items = 0;
    std::size_t leaves = 0;
    bool is_nested = false;
    bool is_regular = true;  // its items have equally many leaves
  };

  Shape read_list(std::size_t field, Value list, int levels);
  [[nodiscard]] bool is_identity(std::size_t field, std::size_t degree);
  void decode(std::size_t field, std::size_t count, bool is_snarkjs, std::span<std::uint8_t> bytes);
  [[nodiscard]] std::string forms() const;

  CurveInfo curve_;
  Numbers numbers_;
  std::vector<Digits> leaves_;  // the first few of the list that is being read
};

}  // namespace pairbatch
