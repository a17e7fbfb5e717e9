#pragma once

#include <cstdint>
#include <span>

#include <openssl/rand.h>
#include <pairbatch/error.hpp>

namespace pairbatch::signature {

// From the system's generator. No seed reaches it.
inline void draw_secret(std::span<std::uint8_t> bytes) {
  if (RAND_priv_bytes_ex(nullptr, bytes.data(), bytes.size(), 0) != 1) {
    throw Error(ErrorCode::device_failed, "the system's random generator failed");
  }
}

inline std::vector<std::uint64_t> secret_numbers(std::size_t count) {
  std::vector<std::uint64_t> numbers(count);
  draw_secret({reinterpret_cast<std::uint8_t*>(numbers.data()), std::span(numbers).size_bytes()});
  return numbers;
}

}  // namespace pairbatch::signature
