#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "host/support/bytes.hpp"

namespace pairbatch {

// XXH3, which finds damage. It does not stop someone who means to alter the bytes.
inline std::uint64_t checksum(View bytes, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace pairbatch
