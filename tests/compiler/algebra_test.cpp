// What the formulas of the other papers' curves rest on, checked as integers.

#include <gtest/gtest.h>
#include <simdjson.h>

#include "kernels/algebra/bilinear_rule.hpp"
#include "kernels/algebra/windows.hpp"
#include "kernels/compiler/graph.hpp"
#include "kernels/pairing/weierstrass/model.hpp"

namespace pairbatch::pairing {
namespace {

TEST(BilinearRule, GivesEachProductOfTwoCoefficientsToItsPlaceAlone) {
  for (const int p : {2, 3, 5, 7}) {
    for (std::size_t size = 0; size < 36; ++size) {
      const std::size_t first = 2 + size / 6;
      const std::size_t second = 2 + size % 6;
      const BilinearRule& rule = bilinear_rule(p, first, second);
      for (std::size_t k = 0; k < rule.result.size(); ++k) {
        for (std::size_t i = 0; i < first * second; ++i) {
          int weight = 0;
          for (std::size_t j = 0; j < rule.first.size(); ++j) {
            weight += rule.result[k][j] * rule.first[j][i / second] * rule.second[j][i % second];
          }
          ASSERT_EQ(program::balanced(weight, p), k == i / second + i % second ? 1 : 0)
              << first << " by " << second << " in characteristic " << p;
        }
      }
    }
  }
}

TEST(BilinearRule, TheFieldsOfTheCurvesTakeFewProducts) {
  EXPECT_EQ(bilinear_rule(2, 3, 3).first.size(), 6U);
  EXPECT_EQ(bilinear_rule(3, 5, 5).first.size(), 12U);
  EXPECT_EQ(bilinear_rule(5, 5, 5).first.size(), 11U);
  EXPECT_EQ(bilinear_rule(7, 7, 7).first.size(), 16U);
}

TEST(Windows, SpellTheirIntegerInEitherRadix) {
  for (const int radix : {2, 3}) {
    for (mpz_class n = 1; n < mpz_class(1) << 200; n = n * 11 / 7 + 1) {
      mpz_class sum;
      for (const auto& [digit, shifts] : windows_of(n, {.addition = 3, .radix = radix})) {
        ASSERT_NE(digit % radix, 0);
        sum += digit;
        for (int i = 0; i < shifts; ++i) sum *= radix;
      }
      ASSERT_EQ(sum, n) << "radix " << radix;
    }
  }
}

// The endomorphisms Z[phi] are a lattice of rank 2, where phi^2 = t phi - q. If the relations
// generate an ideal of index r, it holds r, and so every point that satisfies them has order r.
mpz_class index_of_ideal(const std::vector<weierstrass::Relation>& relations, const mpz_class& t,
                         const mpz_class& q) {
  std::vector<std::pair<mpz_class, mpz_class>> generators;
  for (const weierstrass::Relation& relation : relations) {
    for (const int shift : {0, 1}) {
      auto& [constant, of_phi] = generators.emplace_back();
      for (const auto& [multiple, power] : relation) {
        std::pair<mpz_class, mpz_class> term = {multiple, 0};
        for (int i = 0; i < power + shift; ++i)
          term = {-q * term.second, term.first + t * term.second};
        constant += term.first;
        of_phi += term.second;
      }
    }
  }
  mpz_class index;
  for (const auto& [a, b] : generators) {
    for (const auto& [c, d] : generators) index = gcd(index, a * d - b * c);
  }
  return index;
}

TEST(SubgroupRelations, OnlyPointsOfOrderRSatisfyThem) {
  for (const char* name : {"k7", "k8", "k10", "freeman10"}) {
    const Curve& curve = *find_curve(name);
    simdjson::dom::parser parser;
    const mpz_class t(parser.load(SOURCE_DIR "/vectors/" + curve.name + ".params.json")["trace"]
                          .get_c_str()
                          .value());
    const mpz_class q(curve.field.prime_modulus());
    std::vector<weierstrass::Relation> relations = weierstrass::relations_of_q(curve);
    // Every point of a twist has phi^(k/2) = -1.
    if (curve.embedding_degree() % 2 == 0)
      relations.push_back({{1, 0}, {1, static_cast<int>(curve.embedding_degree()) / 2}});
    EXPECT_EQ(index_of_ideal(relations, t, q), mpz_class(curve.as<pairing::PrimeOrder>().r))
        << name;

    relations.erase(relations.begin());
    EXPECT_GT(index_of_ideal(relations, t, q), mpz_class(curve.as<pairing::PrimeOrder>().r))
        << name;
  }
  // A rotation has phi^2 = -phi - 1.
  const Curve& nss = *find_curve("nss-512");
  EXPECT_EQ(index_of_ideal(weierstrass::relations_of_q(nss), -1, 1),
            mpz_class(nss.as<pairing::PrimeOrder>().r));
}

}  // namespace
}  // namespace pairbatch::pairing
