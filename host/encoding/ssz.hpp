// The hash tree roots of Ethereum's Simple Serialize, for the few types that it signs outside
// blocks.
#pragma once

#include <bit>
#include <vector>

#include "host/support/digest.hpp"

namespace pairbatch::ethereum {

class TreeHasher {
 public:
  // Of a container, from its members' roots.
  Digest container(std::vector<Digest> chunks) {
    chunks.resize(std::bit_ceil(chunks.size()));
    for (std::size_t count = chunks.size(); count > 1; count /= 2) {
      for (std::size_t i = 0; i < count / 2; ++i)
        chunks[i] = sha256_.of({chunks[2 * i], chunks[2 * i + 1]});
    }
    return chunks.front();
  }

  // Of bytes whose length their type fixes.
  Digest vector(View bytes) {
    constexpr std::size_t width = sizeof(Digest);
    std::vector<Digest> chunks((bytes.size() + width - 1) / width);
    for (std::size_t i = 0; i < bytes.size(); ++i) chunks[i / width].at(i % width) = bytes[i];
    return container(std::move(chunks));
  }

  static Digest integer(std::uint64_t value) {
    Digest chunk = {};
    for (std::size_t i = 0; i < sizeof(value); ++i)
      chunk.at(i) = static_cast<std::uint8_t>(value >> 8 * i);
    return chunk;
  }

 private:
  Hasher sha256_{Hash::sha_256};
};

}  // namespace pairbatch::ethereum
