#include "kernels/algebra/windows.hpp"

#include <algorithm>
#include <cstdlib>

namespace pairbatch::pairing {
namespace {

// A digit is a residue modulo the base, which is a power of the radix.
std::vector<Window> sliding_windows(mpz_class n, int radix, int base, bool is_signed) {
  std::vector<Window> windows;
  while (n != 0) {
    int zeros = 0;
    for (; n % radix == 0; n /= radix) ++zeros;
    auto digit = static_cast<int>(mpz_class(n % base).get_si());
    if (is_signed && 2 * digit > base) digit -= base;
    n -= digit;
    windows.push_back({digit, zeros});
  }
  std::ranges::reverse(windows);
  return windows;
}

double cost_of(const std::vector<Window>& windows, const WindowRules& rules) {
  double cost = 0;
  int table = 0;
  for (const auto& [digit, shifts] : windows) {
    cost += rules.addition + shifts;
    table = std::max(table, std::abs(digit) - std::abs(digit) / rules.radix - 1);
  }
  return cost + table * rules.addition + std::min(table, 1);
}

}  // namespace

std::vector<Window> windows_of(const mpz_class& n, const WindowRules& rules) {
  std::vector<std::vector<Window>> choices;
  for (int width = 1, base = rules.radix; width <= rules.widest; ++width, base *= rules.radix) {
    choices.push_back(sliding_windows(n, rules.radix, base, false));
    if (rules.can_negate)
      choices.push_back(sliding_windows(n, rules.radix, base * rules.radix, true));
  }
  return std::ranges::min(choices, {}, [&](const auto& each) { return cost_of(each, rules); });
}

}  // namespace pairbatch::pairing
