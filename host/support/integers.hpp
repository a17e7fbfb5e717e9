// Integers as the big-endian bytes of our formats.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <span>
#include <vector>

namespace pairbatch {

// Throws std::out_of_range if it needs more bytes.
inline std::vector<std::uint8_t> big_endian(const mpz_class& integer, std::size_t count) {
  std::vector<std::uint8_t> bytes(count);
  const std::size_t used = mpz_sizeinbase(integer.get_mpz_t(), 256);
  mpz_export(&bytes.at(count - used), nullptr, 1, 1, 0, 0, integer.get_mpz_t());
  return bytes;
}

inline mpz_class integer_of(std::span<const std::uint8_t> bytes) {
  mpz_class integer;
  mpz_import(integer.get_mpz_t(), bytes.size(), 1, 1, 0, 0, bytes.data());
  return integer;
}

}  // namespace pairbatch
