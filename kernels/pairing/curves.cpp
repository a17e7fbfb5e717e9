#include "kernels/pairing/curves.hpp"

#include <algorithm>
#include <array>

namespace pairbatch::pairing {

std::string_view name_of(Pairing pairing) {
  constexpr std::array names = {"opt-eta", "eta-t", "r-ate", "eta", "tate"};
  return names.at(static_cast<std::size_t>(pairing));
}

int Curve::mu() const {
  const int residue = field.degree() % 8;
  return (residue == 1 || residue == 7) == (b == 0) ? 1 : -1;
}

std::string Curve::equation() const {
  return std::string(genus == 1 ? "y^2 + y = x^3 + x" : "y^2 + y = x^5 + x^3") +
         (b == 0 ? "" : " + 1");
}

std::vector<Pairing> Curve::pairings() const {
  if (genus == 1) return {Pairing::eta_t, Pairing::r_ate, Pairing::eta, Pairing::tate};
  return {Pairing::opt_eta, Pairing::eta_t, Pairing::eta, Pairing::tate};
}

std::vector<Shape> Curve::shapes() const {
  if (genus == 1) return {Shape::dd};
  return {Shape::dd, Shape::dg, Shape::gd, Shape::gg};
}

const std::vector<Curve>& named_curves() {
  constexpr const char* small =
      "logarithms have been computed in binary fields larger than its values' field";
  static const std::vector<Curve> curves = {
      {"e2-toy", 1, {13, {7, 3, 1}}, 0, "a toy for tests, with 8,065 points"},
      {"e2-239", 1, {239, {81}}, 1, small},
      {"e2-271", 1, {271, {207, 175, 111}}, 0, small},
      {"e2-307", 1, {307, {113, 81, 25}}, 0, small},
      {"e2-457", 1, {457, {61}}, 1, small},
      {"e2-1223",
       1,
       {1223, {255}},
       0,
       "about 59 bits, not 128 (Granger, Kleinjung, Zumbraegel 2014)"},
      {"h2-toy", 2, {19, {9, 3, 1}}, 0, "a toy for tests, with an 18-bit subgroup"},
      {"h2-79", 2, {79, {9}}, 1, small},
      {"h2-103", 2, {103, {9}}, 0, small},
      {"h2-239", 2, {239, {81}}, 1, small},
      {"h2-367",
       2,
       {367, {21}},
       0,
       "a logarithm was computed (Granger, Kleinjung, Zumbraegel 2014)"},
  };
  return curves;
}

const Curve* find_curve(std::string_view name) {
  const auto found = std::ranges::find(named_curves(), name, &Curve::name);
  return found == named_curves().end() ? nullptr : &*found;
}

}  // namespace pairbatch::pairing
