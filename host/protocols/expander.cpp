#include "host/protocols/expander.hpp"

#include <pairbatch/error.hpp>

#include "host/support/interruption_point.hpp"

namespace pairbatch::signature {

Expander::Expander(std::string_view tag)
    : sha256_(EVP_MD_fetch(nullptr, "SHA256", nullptr), EVP_MD_free),
      state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  tag_ = tag.size() <= 255 ? copy_of(bytes_of(tag))
                           : copy_of(digest_of({{bytes_of("H2C-OVERSIZE-DST-"), bytes_of(tag)}}));
  tag_.push_back(static_cast<std::uint8_t>(tag_.size()));
}

void Expander::expand(std::initializer_list<View> message, std::span<std::uint8_t> output) {
  interruption_point();
  constexpr std::array<std::uint8_t, 64> blank_block = {};
  const std::array<std::uint8_t, 3> length = {static_cast<std::uint8_t>(output.size() >> 8),
                                              static_cast<std::uint8_t>(output.size()), 0};
  const Digest seed = digest_of({{blank_block}, message, {length, tag_}});
  Digest block = {};
  for (std::array<std::uint8_t, 1> number = {1}; !output.empty(); ++number[0]) {
    std::ranges::transform(block, seed, block.begin(), std::bit_xor<std::uint8_t>());
    block = digest_of({{block, number, tag_}});
    const std::size_t taken = std::min(block.size(), output.size());
    std::copy_n(block.begin(), taken, output.begin());
    output = output.subspan(taken);
  }
}

Expander::Digest Expander::digest_of(std::initializer_list<std::initializer_list<View>> parts) {
  Digest digest{};
  bool works = state_ && EVP_DigestInit_ex2(state_.get(), sha256_.get(), nullptr) == 1;
  for (const std::initializer_list<View> list : parts) {
    for (const View part : list) {
      works = works && EVP_DigestUpdate(state_.get(), part.data(), part.size()) == 1;
    }
  }
  if (works && EVP_DigestFinal_ex(state_.get(), digest.data(), nullptr) == 1) return digest;
  throw Error(ErrorCode::device_failed, "OpenSSL cannot compute SHA-256");
}

}  // namespace pairbatch::signature
