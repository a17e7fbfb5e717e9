#pragma once

#include <span>

#include <pairbatch/catalogue.hpp>

#include "host/encoding/numbers.hpp"
#include "host/encoding/object_reader.hpp"

namespace pairbatch {

// Reads lists of hex strings into the raw layout. Whether they are on the curve is left to the
// device. The first two keys must be "p" and "q", if they hold elements.
class ElementReader : public ObjectReader {
 protected:
  ElementReader(CurveInfo curve, std::vector<std::string> keys, std::string example,
                Numbers numbers)
      : ObjectReader(std::move(keys), std::move(example), {curve.name}),
        curve_(std::move(curve)),
        numbers_(numbers) {}

  [[nodiscard]] const CurveInfo& curve() const { return curve_; }
  [[nodiscard]] Numbers numbers() const { return numbers_; }

  // A point of so many coordinates, a general divisor, or the identity.
  void read_points(std::size_t key, Value value, std::size_t in_a_point,
                   std::span<std::uint8_t> element);
  void read_pairing_value(std::size_t key, Value value, std::span<std::uint8_t> result);

 private:
  // Fills the bytes after the first with as many as fit, and gives the length of the list.
  std::size_t read_list(std::size_t key, Value value, std::span<std::uint8_t> bytes);
  void read_coordinate(std::size_t key, Value item, std::span<std::uint8_t> bytes);
  [[nodiscard]] std::string forms() const;

  CurveInfo curve_;
  Numbers numbers_;
};

}  // namespace pairbatch
