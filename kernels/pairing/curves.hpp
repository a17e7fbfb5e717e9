// The named curves. vectors/<name>.params.json describes each one in full.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/gf2m/field.hpp"

namespace pairbatch::pairing {

enum class Pairing { eta_t, r_ate, eta, tate };

std::string_view name_of(Pairing pairing);

// The supersingular curve y^2 + y = x^3 + x + b over GF(q), q = 2^m, with embedding degree 4.
struct Curve {
  std::string name;
  gf2m::BinaryField field;
  int b;
  std::string security_note;

  // The sign in the group order q + 1 + mu 2^((m+1)/2).
  [[nodiscard]] int mu() const;
  [[nodiscard]] std::string equation() const;

  // The default comes first.
  [[nodiscard]] static std::vector<Pairing> pairings();

  // The raw layout. A point is a tag (0 for the identity, else 1), x and y. A record is two
  // points. A result is a status and the coefficients of 1, s, t and st.
  static constexpr std::uint32_t coordinates = 2;
  static constexpr std::uint32_t embedding_degree = 4;
  [[nodiscard]] std::uint32_t point_bytes() const { return 1 + coordinates * field.bytes(); }
  [[nodiscard]] std::uint32_t record_bytes() const { return 2 * point_bytes(); }
  [[nodiscard]] std::uint32_t result_bytes() const { return 1 + embedding_degree * field.bytes(); }
};

const std::vector<Curve>& named_curves();

// Null if no curve has that name.
const Curve* find_curve(std::string_view name);

}  // namespace pairbatch::pairing
