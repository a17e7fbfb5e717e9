#include "host/devices/common/canary.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <random>

#include <pairbatch/error.hpp>

namespace pairbatch {
namespace {

constexpr std::uint8_t blank = 0xff;  // no status, and no first byte of an element, is all ones

// The start is random, since a card's memory may still hold another process's numbers.
std::uint64_t fresh_number() {
  static std::atomic<std::uint64_t> last = std::mt19937_64(std::random_device()())();
  return ++last;
}

}  // namespace

Canary::Canary(std::span<std::uint8_t> sent) : number_(fresh_number()) {
  std::ranges::fill(sent, blank);
  std::memcpy(sent.last(number_bytes).data(), &number_, number_bytes);
}

void Canary::check(std::span<const std::uint8_t> returned) const {
  const auto is_blank = [](std::uint8_t byte) { return byte == blank; };
  if (std::memcmp(returned.last(number_bytes).data(), &number_, number_bytes) != 0 ||
      std::ranges::all_of(returned.first(returned.size() - number_bytes), is_blank)) {
    throw Error(ErrorCode::device_failed, "its driver reported a launch as done that did not run");
  }
}

}  // namespace pairbatch
