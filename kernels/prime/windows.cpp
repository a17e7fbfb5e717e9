#include "kernels/prime/windows.hpp"

#include <algorithm>

namespace pairbatch::pairing::prime {
namespace {

// Digits are below 2^width in size.
std::vector<Window> sliding_windows(mpz_class n, int width, bool is_signed) {
  std::vector<Window> windows;
  const long base = 1L << (is_signed ? width + 1 : width);
  while (n != 0) {
    const mp_bitcnt_t zeros = mpz_scan1(n.get_mpz_t(), 0);
    n >>= zeros;
    long digit = mpz_class(n % base).get_si();
    if (digit >= 1L << width) digit -= base;
    n -= digit;
    windows.push_back({static_cast<int>(digit), static_cast<int>(zeros)});
  }
  std::ranges::reverse(windows);
  return windows;
}

double cost_of(const std::vector<Window>& windows, const WindowRules& rules) {
  double cost = 0;
  int table = 0;
  for (const auto& [digit, doublings] : windows) {
    cost += rules.addition + doublings;
    table = std::max(table, std::abs(digit) / 2);
  }
  return cost + table * rules.addition + std::min(table, 1);
}

}  // namespace

std::vector<Window> windows_of(const mpz_class& n, const WindowRules& rules) {
  std::vector<std::vector<Window>> choices;
  for (int width = 1; width <= rules.widest; ++width) {
    choices.push_back(sliding_windows(n, width, false));
    if (rules.can_negate) choices.push_back(sliding_windows(n, width, true));
  }
  return std::ranges::min(choices, {}, [&](const auto& each) { return cost_of(each, rules); });
}

}  // namespace pairbatch::pairing::prime
