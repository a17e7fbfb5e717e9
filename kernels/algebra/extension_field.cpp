#include "kernels/algebra/extension_field.hpp"

#include "kernels/algebra/prime_constants.hpp"

namespace pairbatch::pairing {
namespace {

// An element of GF(p^k), in a ring's basis, and a linear map as the images of that basis.
using Constant = std::vector<mpz_class>;
using Map = std::vector<Constant>;

// The ring's own products, on numbers that are known now.
class ConstantField {
 public:
  explicit ConstantField(const Ring& ring) : size_(Ring::size_of(&ring)) {
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t j = 0; j < size_; ++j) {
        const Fqk product = basis(ring, i) * basis(ring, j);
        Constant& entry = basis_products_.emplace_back();
        for (const Fq each : product.coefficients())
          entry.emplace_back(each.multiple().coefficient);
      }
    }
  }

  // The first basis element above each level is the next level's X. The rest are products.
  [[nodiscard]] Map frobenius_map(const Ring* level) const {
    if (level == nullptr) return {basis_products_.front()};
    Map images = frobenius_map(level->base());
    const std::size_t below = images.size();
    const Constant image_of_x = to_the_p(basis_products_[below]);
    while (images.size() < Ring::size_of(level)) {
      images.push_back(product(images[images.size() - below], image_of_x));
    }
    return images;
  }

  static Constant combination(const Constant& weights, const Map& terms) {
    const mpz_class p = characteristic();
    Constant sum(terms.front().size());
    for (std::size_t k = 0; k < sum.size(); ++k) {
      for (std::size_t i = 0; i < weights.size(); ++i) {
        if (terms[i][k] != 0) sum[k] += weights[i] * terms[i][k];
      }
      sum[k] %= p;
    }
    return sum;
  }

 private:
  static mpz_class characteristic() {
    return program::current_field().is_prime()
               ? prime::modulus()
               : mpz_class(program::current_field().characteristic());
  }

  static Fqk basis(const Ring& ring, std::size_t index) {
    std::vector<Fq> coefficients(index);
    coefficients.emplace_back(1);
    return {&ring, coefficients};
  }

  [[nodiscard]] Constant product(const Constant& a, const Constant& b) const {
    Constant weights(size_ * size_);
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = a[i / size_] * b[i % size_];
    return combination(weights, basis_products_);
  }

  [[nodiscard]] Constant to_the_p(const Constant& a) const {
    const mpz_class p = characteristic();
    Constant power = a;
    for (auto bit = mpz_sizeinbase(p.get_mpz_t(), 2) - 1; bit-- > 0;) {
      power = product(power, power);
      if (mpz_tstbit(p.get_mpz_t(), bit) != 0) power = product(power, a);
    }
    return power;
  }

  std::size_t size_;
  Map basis_products_;
};

// For n from 1 to k - 1.
const Map& frobenius_map(const Ring& ring, std::size_t n) {
  std::vector<Map>& maps = ring.frobenius_maps;
  if (maps.empty()) maps.push_back(ConstantField(ring).frobenius_map(&ring));
  while (maps.size() < n) {
    Map next = maps.back();
    for (Constant& image : next) image = ConstantField::combination(image, maps.front());
    maps.push_back(std::move(next));
  }
  return maps[n - 1];
}

Fq traced(const mpz_class& integer) {
  return program::current_field().is_prime() ? prime::Constant{integer}.as<Fq>()
                                             : static_cast<int>(integer.get_si());
}

// The product of a's images under the powers 1 to `count` of a map, by the chain of Itoh and
// Tsujii.
Fqk product_of_images(const Fqk& a, int step, int count) {
  if (count == 1) return power_q(a, step);
  if (count % 2 == 1) return product_of_images(a, step, count - 1) * power_q(a, step * count);
  const Fqk half = product_of_images(a, step, count / 2);
  return half * power_q(half, step * count / 2);
}

}  // namespace

Fqk frobenius(const Fqk& a, int n) {
  std::vector<Fq> powers = a.coefficients();
  for (Fq& each : powers) each = frobenius(each, n % program::current_field().degree());
  const auto k = static_cast<int>(powers.size());
  if (n % k == 0) return {a.ring(), powers};

  const Map& map = frobenius_map(*a.ring(), static_cast<std::size_t>((n % k + k) % k));
  std::vector<Fq> image(powers.size());
  for (std::size_t j = 0; j < image.size(); ++j) {
    for (std::size_t i = 0; i < powers.size(); ++i) {
      if (map[i][j] != 0) image[j] = image[j] + powers[i] * traced(map[i][j]);
    }
  }
  return {a.ring(), image};
}

Fqk power_q(const Fqk& a, int n) { return frobenius(a, n * program::current_field().degree()); }

Fqk conjugate(const Fqk& a) {
  const std::vector<Fqk> halves = a.over_base();
  return a.ring()->reduce({halves[0] + a.ring()->top_power()[1] * halves[1], -halves[1]});
}

Fqk other_conjugates(const Fqk& a) {
  const Ring& ring = *a.ring();
  if (ring.degree() == 2) return conjugate(a);
  return product_of_images(a, static_cast<int>(Ring::size_of(ring.base())),
                           static_cast<int>(ring.degree()) - 1);
}

Fqk inverse(const Fqk& a) {
  if (a.ring() == nullptr)
    return program::current_field().is_prime() ? prime::inverse(a[0]) : inverse(a[0]);
  const Fqk others = other_conjugates(a);
  return others * inverse((a * others).in(a.ring()->base()));
}

}  // namespace pairbatch::pairing
