#include "host/cli/library_powers.hpp"

#include <map>

#include "host/support/bytes.hpp"
#include "host/support/integers.hpp"
#include "host/support/require.hpp"

namespace pairbatch::cli {
namespace {

using ByCurve = std::map<std::string, mpz_class>;

std::map<std::string, ByCurve> powers() {
  const mpz_class z("4965661367192848881");  // bn254's parameter
  const mpz_class fuentes_castaneda = 2 * z * (6 * z * z + 3 * z + 1);
  const ByCurve usual = {{"bls12-381", 3}, {"bn254", fuentes_castaneda}};
  // py_ecc's exponent is exact, but its loop ignores the sign of bls12-381's parameter.
  return {{"arkworks", usual},
          {"blst", {{"bls12-381", 3}}},
          {"mcl", usual},
          {"py_ecc", {{"bls12-381", -1}, {"bn254", 1}}},
          {"snarkjs", usual}};
}

mpz_class power_of(std::string_view library, const CurveInfo& curve, std::string_view pairing) {
  const ByCurve its_own = powers().at(std::string(library));
  require(its_own.contains(curve.name), "--as {} is for {}, not {}", library,
          its_own.size() == 1 ? "bls12-381" : "bls12-381 and bn254", curve.name);
  require(pairing == "opt-ate", "{} has only the pairing opt-ate; leave out --pairing", library);
  return its_own.at(curve.name);
}

}  // namespace

std::vector<std::string> names_of_libraries() {
  std::vector<std::string> names;
  for (const auto& [name, its_own] : powers()) names.push_back(name);
  return names;
}

LibraryPower::LibraryPower(Context& context, std::string_view library, const CurveInfo& curve,
                           std::string_view pairing)
    : g1_(context, curve.name) {
  const mpz_class r = integer_of(g1_.info().r);
  power_ = big_endian((power_of(library, curve, pairing) + r) % r, g1_.info().scalar_bytes);
}

void LibraryPower::apply(std::span<std::uint8_t> records) {
  const std::size_t width = g1_.info().element_bytes;
  Bytes points;
  for (std::size_t at = 0; at < records.size(); at += 2 * width)
    append(points, records.subspan(at, width));
  const Elements multiples = g1_.multiply(points, power_);
  for (std::size_t i = 0; i < multiples.statuses.size(); ++i) {
    if (multiples.statuses[i] == Status::ok)
      copy_into(records.subspan(2 * i * width), View(multiples.bytes).subspan(i * width, width));
  }
}

}  // namespace pairbatch::cli
