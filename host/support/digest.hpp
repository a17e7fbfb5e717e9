#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>

#include "host/support/bytes.hpp"

namespace pairbatch {

// Keccak-256 is Ethereum's, whose padding is not SHA-3's.
enum class Hash : std::uint8_t { sha_256, keccak_256 };

inline constexpr std::array<std::string_view, 2> hash_names = {"sha-256", "keccak-256"};

inline std::string_view name_of(Hash hash) { return hash_names.at(static_cast<std::size_t>(hash)); }

using Digest = std::array<std::uint8_t, 32>;

// Hashes one input after another, on one thread.
class Hasher {
 public:
  explicit Hasher(Hash hash);
  Hasher(Hasher&& other) noexcept;
  Hasher& operator=(Hasher&& other) noexcept;
  ~Hasher();

  [[nodiscard]] std::size_t block_bytes() const;

  // The input is all the parts of all the lists, in order.
  Digest of_lists(std::initializer_list<std::initializer_list<View>> lists);
  Digest of(std::initializer_list<View> parts) { return of_lists({parts}); }

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
