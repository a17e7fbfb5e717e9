#pragma once

#include <cstdint>
#include <span>

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <pairbatch/error.hpp>

namespace pairbatch::signature {

// From the system's generator. No seed reaches it.
inline void draw_secret(std::span<std::uint8_t> bytes) {
  if (RAND_priv_bytes_ex(nullptr, bytes.data(), bytes.size(), 0) != 1) {
    throw Error(ErrorCode::device_failed, "the system's random generator failed");
  }
}

// Wipes memory when its scope ends, however it does. The memory must not move before then.
class Wiper {
 public:
  template <class Byte>
  explicit Wiper(std::span<Byte> memory) : memory_(std::as_writable_bytes(memory)) {}
  Wiper(const Wiper&) = delete;
  Wiper& operator=(const Wiper&) = delete;
  ~Wiper() { OPENSSL_cleanse(memory_.data(), memory_.size()); }

 private:
  std::span<std::byte> memory_;
};

}  // namespace pairbatch::signature
