#include "kernels/groups/lattice.hpp"

#include <algorithm>

namespace pairbatch::groups {
namespace {

// Lenstra, Lenstra and Lovasz, in de Weger's form that needs only integers: volume[i] is the Gram
// determinant of the first i rows, and shadow[i][j] is volume[j + 1] times the usual mu.
class Reduction {
 public:
  explicit Reduction(std::vector<Relation> rows)
      : rows_(std::move(rows)), shadow_(rows_), volume_(rows_.size() + 1, 1) {}

  std::vector<Relation> run() && {
    for (std::size_t k = 0; k < rows_.size();) {
      orthogonalise(k);
      for (std::size_t j = k; j-- > 0;) shorten(k, j);
      if (k > 0 && is_out_of_order(k)) {
        std::swap(rows_[k], rows_[k - 1]);
        --k;
      } else {
        ++k;
      }
    }
    return std::move(rows_);
  }

 private:
  void orthogonalise(std::size_t k) {
    for (std::size_t j = 0; j <= k; ++j) {
      mpz_class product;
      for (std::size_t i = 0; i < rows_.size(); ++i) product += rows_[k][i] * rows_[j][i];
      for (std::size_t i = 0; i < j; ++i) {
        product = (volume_[i + 1] * product - shadow_[k][i] * shadow_[j][i]) / volume_[i];
      }
      (j < k ? shadow_[k][j] : volume_[k + 1]) = product;
    }
  }

  void shorten(std::size_t k, std::size_t j) {
    const mpz_class& volume = volume_[j + 1];
    const mpz_class nearest = (2 * shadow_[k][j] + sgn(shadow_[k][j]) * volume) / (2 * volume);
    for (std::size_t i = 0; i < rows_.size(); ++i) rows_[k][i] -= nearest * rows_[j][i];
    for (std::size_t i = 0; i < j; ++i) shadow_[k][i] -= nearest * shadow_[j][i];
    shadow_[k][j] -= nearest * volume;
  }

  [[nodiscard]] bool is_out_of_order(std::size_t k) const {
    const mpz_class& shadow = shadow_[k][k - 1];
    return 100 * (volume_[k + 1] * volume_[k - 1] + shadow * shadow) < 99 * volume_[k] * volume_[k];
  }

  std::vector<Relation> rows_;
  std::vector<Relation> shadow_;
  std::vector<mpz_class> volume_;
};

}  // namespace

std::vector<Relation> short_relations(const mpz_class& order, const mpz_class& eigenvalue,
                                      std::size_t length) {
  std::vector<Relation> rows(length, Relation(length));
  rows[0][0] = order;
  mpz_class power = 1;
  for (std::size_t i = 1; i < length; ++i) {
    power = power * eigenvalue % order;
    rows[i][0] = -power;
    rows[i][i] = 1;
  }
  return Reduction(std::move(rows)).run();
}

// Gauss and Jordan, on one equation for each place.
std::vector<mpq_class> weights_of_one(const std::vector<Relation>& basis) {
  const std::size_t n = basis.size();
  std::vector<std::vector<mpq_class>> equations(n);
  for (std::size_t place = 0; place < n; ++place) {
    for (const Relation& row : basis) equations[place].emplace_back(row[place]);
    equations[place].emplace_back(place == 0 ? 1 : 0);
  }
  for (std::size_t j = 0; j < n; ++j) {
    std::size_t pivot = j;
    while (equations[pivot][j] == 0) ++pivot;
    std::swap(equations[j], equations[pivot]);
    for (std::size_t i = 0; i < n; ++i) {
      if (i == j) continue;
      const mpq_class factor = equations[i][j] / equations[j][j];
      for (std::size_t k = j; k <= n; ++k) equations[i][k] -= factor * equations[j][k];
    }
  }
  std::vector<mpq_class> weights(n);
  for (std::size_t j = 0; j < n; ++j) weights[j] = equations[j][n] / equations[j][j];
  return weights;
}

}  // namespace pairbatch::groups
