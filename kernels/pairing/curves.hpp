// The named curves. vectors/<name>.params.json describes each one in full.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/pairing/shape.hpp"
#include "kernels/program/field.hpp"

namespace pairbatch::pairing {

enum class Pairing { opt_eta, eta_t, r_ate, eta, tate };

std::string_view name_of(Pairing pairing);

// The supersingular curves over GF(q):
//   e2   y^2 + y = x^3 + x + b       q = 2^m   b = 0 or 1    embedding degree 4
//   e3   y^2 = x^3 - x + b           q = 3^m   b = 1 or -1   embedding degree 6
//   h2   y^2 + y = x^5 + x^3 + b     q = 2^m   b = 0 or 1    embedding degree 12
enum class Family { e2, e3, h2 };

struct Curve {
  std::string name;
  Family family;
  Field field;
  int b;
  std::string security_note;

  [[nodiscard]] int genus() const { return family == Family::h2 ? 2 : 1; }

  // The sign of the term p^((m+1)/2) in the group order.
  [[nodiscard]] int mu() const;
  [[nodiscard]] std::string equation() const;

  // The default comes first.
  [[nodiscard]] std::vector<Pairing> pairings() const;
  [[nodiscard]] std::vector<Shape> shapes() const;

  // The raw layout. An element is a tag, which is its number of points, and its coordinates,
  // padded with zeros. A record is two elements. A result is a status and a value's coefficients.
  [[nodiscard]] std::uint32_t coordinates() const { return genus() == 1 ? 2 : 4; }
  [[nodiscard]] std::uint32_t embedding_degree() const {
    return family == Family::e2 ? 4 : family == Family::e3 ? 6 : 12;
  }
  [[nodiscard]] std::uint32_t element_bytes() const { return 1 + coordinates() * field.bytes(); }
  [[nodiscard]] std::uint32_t record_bytes() const { return 2 * element_bytes(); }
  [[nodiscard]] std::uint32_t result_bytes() const {
    return 1 + embedding_degree() * field.bytes();
  }

  [[nodiscard]] Shape shape_of(const std::uint8_t* record) const {
    return genus() == 1 ? Shape::dd : pairing::shape_of(record[0], record[element_bytes()]);
  }
};

const std::vector<Curve>& named_curves();

// Null if no curve has that name.
const Curve* find_curve(std::string_view name);

}  // namespace pairbatch::pairing
