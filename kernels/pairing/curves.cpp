#include "kernels/pairing/curves.hpp"

#include <algorithm>
#include <array>

namespace pairbatch::pairing {

std::string_view name_of(Pairing pairing) {
  constexpr std::array names = {"eta-t", "r-ate", "eta", "tate"};
  return names.at(static_cast<std::size_t>(pairing));
}

int Curve::mu() const {
  const int residue = field.degree() % 8;
  return (residue == 1 || residue == 7) == (b == 0) ? 1 : -1;
}

std::string Curve::equation() const {
  return b == 0 ? "y^2 + y = x^3 + x" : "y^2 + y = x^3 + x + 1";
}

std::vector<Pairing> Curve::pairings() {
  return {Pairing::eta_t, Pairing::r_ate, Pairing::eta, Pairing::tate};
}

const std::vector<Curve>& named_curves() {
  constexpr const char* small =
      "logarithms have been computed in binary fields far larger than its values' field";
  static const std::vector<Curve> curves = {
      {"e2-toy", {13, {7, 3, 1}}, 0, "a toy for tests, with 8,065 points"},
      {"e2-239", {239, {81}}, 1, small},
      {"e2-271", {271, {207, 175, 111}}, 0, small},
      {"e2-307", {307, {113, 81, 25}}, 0, small},
      {"e2-457", {457, {61}}, 1, small},
      {"e2-1223", {1223, {255}}, 0, "about 59 bits, not 128 (Granger, Kleinjung, Zumbraegel 2014)"},
  };
  return curves;
}

const Curve* find_curve(std::string_view name) {
  const auto found = std::ranges::find(named_curves(), name, &Curve::name);
  return found == named_curves().end() ? nullptr : &*found;
}

}  // namespace pairbatch::pairing
