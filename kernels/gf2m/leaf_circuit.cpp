#include "kernels/gf2m/leaf_circuit.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

namespace pairbatch::gf2m {
namespace {

// The name of a word, or nothing for zero.
using Wire = std::string;
using Polynomial = std::vector<Wire>;

Wire coefficient(const Polynomial& a, std::ptrdiff_t exponent) {
  return exponent >= 0 && exponent < std::ssize(a) ? *(a.begin() + exponent) : Wire();
}

class Circuit {
 public:
  explicit Circuit(int schoolbook_words) : schoolbook_words_(schoolbook_words) {}

  Polynomial load(char array, int words) {
    Polynomial loaded;
    for (int i = 0; i < words; ++i) loaded.push_back(define(fmt::format("{}[{}]", array, i)));
    return loaded;
  }

  void store(char array, const Polynomial& a) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      text_ += fmt::format("  {}[{}] = {};\n", array, i, a[i]);
    }
    text_ += fmt::format("  {}[{}] = pb_broadcast(0);\n", array, a.size());
  }

  // With y = x^split: (a0 + a1 y)(b0 + b1 y) = (1 + y)(a0 b0 + a1 b1 y) + (a0 + a1)(b0 + b1) y.
  Polynomial multiply(const Polynomial& a, const Polynomial& b) {
    const std::ptrdiff_t words = std::ssize(a);
    if (words <= schoolbook_words_) return schoolbook(a, b);
    const std::ptrdiff_t split = (words + 1) / 2;
    const Polynomial a0(a.begin(), a.begin() + split);
    const Polynomial b0(b.begin(), b.begin() + split);
    const Polynomial a1(a.begin() + split, a.end());
    const Polynomial b1(b.begin() + split, b.end());
    const Polynomial low = multiply(a0, b0);
    const Polynomial ends = add(low, multiply(a1, b1), split);
    const Polynomial a_sum = add(a0, a1, 0);
    const Polynomial middle = multiply(a_sum, add(b0, b1, 0));
    Polynomial product;
    for (std::ptrdiff_t i = 0; i < 2 * words - 1; ++i) {
      product.push_back(sum(
          {coefficient(ends, i), coefficient(ends, i - split), coefficient(middle, i - split)}));
    }
    return product;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Polynomial schoolbook(const Polynomial& a, const Polynomial& b) {
    Polynomial product(2 * a.size() - 1);
    for (std::size_t exponent = 0; exponent < product.size(); ++exponent) {
      Wire& total = product[exponent];
      for (std::size_t i = 0; i < a.size(); ++i) {
        if (i > exponent || exponent - i >= b.size()) continue;
        const Wire& factor = b[exponent - i];
        total = define(total.empty() ? fmt::format("{} & {}", a[i], factor)
                                     : fmt::format("pb_xor_and({}, {}, {})", total, a[i], factor));
      }
    }
    return product;
  }

  // a + b x^shift.
  Polynomial add(const Polynomial& a, const Polynomial& b, std::ptrdiff_t shift) {
    Polynomial total;
    for (std::ptrdiff_t i = 0; i < std::max(std::ssize(a), shift + std::ssize(b)); ++i) {
      total.push_back(sum({coefficient(a, i), coefficient(b, i - shift)}));
    }
    return total;
  }

  Wire sum(std::vector<Wire> terms) {
    std::erase(terms, Wire());
    if (terms.size() == 3) return define(fmt::format("pb_xor3({})", fmt::join(terms, ", ")));
    if (terms.size() == 2) return define(fmt::format("{}", fmt::join(terms, " ^ ")));
    return terms.empty() ? Wire() : terms.front();
  }

  Wire define(const std::string& expression) {
    Wire name = fmt::format("w{}", wires_++);
    text_ += fmt::format("  const pb_word {} = {};\n", name, expression);
    return name;
  }

  int schoolbook_words_;
  int wires_ = 0;
  std::string text_;
};

}  // namespace

std::string print_leaf_circuit(int words, int schoolbook_words) {
  Circuit circuit(schoolbook_words);
  const Polynomial a = circuit.load('a', words);
  const Polynomial b = circuit.load('b', words);
  circuit.store('c', circuit.multiply(a, b));
  return circuit.text();
}

}  // namespace pairbatch::gf2m
