#include "host/support/byte_index.hpp"

#include <bit>
#include <cstring>
#include <random>
#include <utility>

namespace pairbatch {
namespace {

__extension__ using Wide = unsigned __int128;
constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

std::uint64_t random_word() {
  std::random_device source;
  return std::uniform_int_distribution<std::uint64_t>()(source);
}

}  // namespace

// The length and then each 7 bytes are the coefficients of a polynomial, which is evaluated at a
// random point modulo the prime. The top half of a random odd multiple of that is the hash.
std::uint32_t ByteIndex::hash_of(View bytes) {
  static const std::uint64_t point =
      random_word() >> 4;  // small enough to keep the value below 2^63
  static const std::uint64_t multiplier = random_word() | 1;
  std::uint64_t value = bytes.size();
  const auto add = [&](std::uint64_t coefficient) {
    const Wide sum = Wide{value} * point + coefficient;
    value = (static_cast<std::uint64_t>(sum) & prime) + static_cast<std::uint64_t>(sum >> 61);
  };
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof(word); bytes = bytes.subspan(7)) {
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(&word, bytes.data(), sizeof(word));
    add(word << 8 >> 8);
  }
  word = 0;
  for (const std::uint8_t byte : bytes) word = word << 8 | byte;
  add(word);
  return static_cast<std::uint32_t>(value * multiplier >> 32);
}

// Most buckets stay empty, so that most misses end at once.
void ByteIndex::reserve(std::size_t strings) {
  if (2 * strings <= heads_.size()) return;
  heads_.assign(std::bit_ceil(2 * strings), none);
  entries_.reserve(heads_.size() / 2);
  for (std::uint32_t number = 0; number < size(); ++number) link(number);
}

void ByteIndex::put(std::uint32_t number, std::uint32_t hash) {
  if (number == size()) {
    reserve(size() + 1);
    entries_.emplace_back();
  } else {
    std::uint32_t* to_it = &heads_[bucket_of(entries_[number].hash)];
    while (*to_it != number) to_it = &entries_[*to_it].next;
    *to_it = entries_[number].next;
  }
  entries_[number].hash = hash;
  link(number);
}

void ByteIndex::link(std::uint32_t number) {
  entries_[number].next = std::exchange(heads_[bucket_of(entries_[number].hash)], number);
}

}  // namespace pairbatch
