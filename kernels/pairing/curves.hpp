// The named curves. vectors/<name>.params.json describes each one in full.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/pairing/shape.hpp"
#include "kernels/program/field.hpp"

namespace pairbatch::pairing {

enum class Pairing { opt_ate, opt_eta, eta_t, r_ate, eta, tate };

std::string_view name_of(Pairing pairing);

// The supersingular curves over GF(q):
//   e2   y^2 + y = x^3 + x + b       q = 2^m   b = 0 or 1    embedding degree 4
//   e3   y^2 = x^3 - x + b           q = 3^m   b = 1 or -1   embedding degree 6
//   h2   y^2 + y = x^5 + x^3 + b     q = 2^m   b = 0 or 1    embedding degree 12
// and the ordinary curves y^2 = x^3 + b over GF(p), of embedding degree 12:
//   bls12, bn   whose p and r are polynomials in z
enum class Family { e2, e3, h2, bls12, bn };

enum class Security { secure, reduced, broken };

std::string_view name_of(Security security);

struct Curve {
  std::string name;
  Family family;
  Field field;
  int b;
  std::string security_note;
  Security security = Security::broken;

  // In GF(p): z in decimal, and the integer n for which the towers are built on n + u.
  std::string z = {};
  int non_residue = 0;

  [[nodiscard]] bool is_toy() const { return name.ends_with("-toy"); }
  [[nodiscard]] int genus() const { return family == Family::h2 ? 2 : 1; }

  // The sign of the term p^((m+1)/2) in the group order.
  [[nodiscard]] int mu() const;
  [[nodiscard]] std::string equation() const;

  // The default comes first.
  [[nodiscard]] std::vector<Pairing> pairings() const;
  [[nodiscard]] std::vector<Shape> shapes() const;

  // The raw layout. An element is a tag, which is its number of points, and its coordinates,
  // padded with zeros. A record is two elements. A result is a status and a value's coefficients.
  [[nodiscard]] std::uint32_t coordinates() const {
    return genus() == 2 || field.is_prime() ? 4 : 2;
  }
  [[nodiscard]] std::uint32_t coordinates_of_q() const {
    return field.is_prime() ? 4 : 2;
  }  // a point's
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
