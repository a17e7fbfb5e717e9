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

}  // namespace pairbatch::signature
