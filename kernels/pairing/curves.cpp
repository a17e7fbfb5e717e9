#include "kernels/pairing/curves.hpp"

#include <algorithm>
#include <array>

namespace pairbatch::pairing {

std::string_view name_of(Pairing pairing) {
  constexpr std::array names = {"opt-ate", "opt-eta", "eta-t", "r-ate", "eta", "tate"};
  return names.at(static_cast<std::size_t>(pairing));
}

std::string_view name_of(Security security) {
  constexpr std::array names = {"secure", "reduced", "broken"};
  return names.at(static_cast<std::size_t>(security));
}

int Curve::mu() const {
  const int period = family == Family::e3 ? 12 : 8;
  const int residue = field.degree() % period;
  const int sign_of_b = family == Family::e3 ? b : 1 - 2 * b;
  return residue == 1 || residue == period - 1 ? sign_of_b : -sign_of_b;
}

std::string Curve::equation() const {
  if (field.is_prime()) return "y^2 = x^3 + " + std::to_string(b);
  constexpr std::array forms = {"y^2 + y = x^3 + x", "y^2 = x^3 - x", "y^2 + y = x^5 + x^3"};
  return std::string(forms.at(static_cast<std::size_t>(family))) + (b == 0   ? ""
                                                                    : b == 1 ? " + 1"
                                                                             : " - 1");
}

std::vector<Pairing> Curve::pairings() const {
  if (family == Family::bls12) return {Pairing::opt_ate, Pairing::tate};
  if (family == Family::bn) return {Pairing::opt_ate, Pairing::r_ate, Pairing::tate};
  if (genus() == 1) return {Pairing::eta_t, Pairing::r_ate, Pairing::eta, Pairing::tate};
  return {Pairing::opt_eta, Pairing::eta_t, Pairing::eta, Pairing::tate};
}

std::vector<Shape> Curve::shapes() const {
  if (genus() == 1) return {Shape::dd};
  return {Shape::dd, Shape::dg, Shape::gd, Shape::gg};
}

const std::vector<Curve>& named_curves() {
  constexpr const char* small =
      "logarithms have been computed in binary fields larger than its values' field";
  static const std::vector<Curve> curves = {
      {"bls12-381", Family::bls12,
       Field::prime(
           "4002409555221667393417789825735904156556882819939007885332058136124031650490837864"
           "442687629129015664037894272559787"),
       4, "about 120 bits (Barbulescu, Duquesne 2019)", Security::secure, "-15132376222941642752",
       1},
      {"bn254", Family::bn,
       Field::prime(
           "21888242871839275222246405745257275088696311157297823662689037894645226208583"),
       3,
       "about 100 bits, not 128 (Barbulescu, Duquesne 2019); use it only where a protocol names it",
       Security::reduced, "4965661367192848881", 9},
      {"e2-toy", Family::e2, Field::binary(13, {7, 3, 1}), 0, "a toy for tests, with 8,065 points"},
      {"e2-239", Family::e2, Field::binary(239, {81}), 1, small},
      {"e2-271", Family::e2, Field::binary(271, {207, 175, 111}), 0, small},
      {"e2-307", Family::e2, Field::binary(307, {113, 81, 25}), 0, small},
      {"e2-457", Family::e2, Field::binary(457, {61}), 1, small},
      {"e2-1223", Family::e2, Field::binary(1223, {255}), 0,
       "about 59 bits, not 128 (Granger, Kleinjung, Zumbraegel 2014)"},
      {"e3-toy", Family::e3, Field::ternary(11, {{2, 1}, {0, -1}}), 1,
       "a toy for tests, with 177,877 points"},
      {"e3-97", Family::e3, Field::ternary(97, {{12, 1}, {0, -1}}), 1,
       "a logarithm was computed (Hayashi, Shimoyama, Shinohara, Takagi 2012)"},
      {"e3-127", Family::e3, Field::ternary(127, {{8, 1}, {0, -1}}), -1,
       "its largest prime subgroup has only 83 bits"},
      {"e3-193", Family::e3, Field::ternary(193, {{64, 1}, {0, -1}}), -1,
       "logarithms have been computed in a ternary field larger than its values' field"},
      {"e3-509", Family::e3, Field::ternary(509, {{318, -1}, {191, -1}, {127, 1}, {0, 1}}), 1,
       "a logarithm was computed (Adj and others 2016)"},
      {"h2-toy", Family::h2, Field::binary(19, {9, 3, 1}), 0,
       "a toy for tests, with an 18-bit subgroup"},
      {"h2-79", Family::h2, Field::binary(79, {9}), 1, small},
      {"h2-103", Family::h2, Field::binary(103, {9}), 0, small},
      {"h2-239", Family::h2, Field::binary(239, {81}), 1, small},
      {"h2-367", Family::h2, Field::binary(367, {21}), 0,
       "a logarithm was computed (Granger, Kleinjung, Zumbraegel 2014)"},
  };
  return curves;
}

const Curve* find_curve(std::string_view name) {
  const auto found = std::ranges::find(named_curves(), name, &Curve::name);
  return found == named_curves().end() ? nullptr : &*found;
}

}  // namespace pairbatch::pairing
