#include "host/protocols/expander.hpp"

#include "host/support/interruption_point.hpp"

namespace pairbatch::signature {

Expander::Expander(Tag tag)
    : hasher_(tag.hash), blank_block_(hasher_.block_bytes()), tag_(copy_of(bytes_of(tag.text))) {
  if (tag_.size() > 255) tag_ = copy_of(hasher_.of({bytes_of("H2C-OVERSIZE-DST-"), tag_}));
  tag_.push_back(static_cast<std::uint8_t>(tag_.size()));
}

void Expander::expand(std::initializer_list<View> message, std::span<std::uint8_t> output) {
  interruption_point();
  const std::array<std::uint8_t, 3> length = {static_cast<std::uint8_t>(output.size() >> 8),
                                              static_cast<std::uint8_t>(output.size()), 0};
  const Digest seed = hasher_.of_lists({{blank_block_}, message, {length, tag_}});
  Digest block = {};
  for (std::array<std::uint8_t, 1> number = {1}; !output.empty(); ++number[0]) {
    std::ranges::transform(block, seed, block.begin(), std::bit_xor<std::uint8_t>());
    block = hasher_.of({block, number, tag_});
    const std::size_t taken = std::min(block.size(), output.size());
    std::copy_n(block.begin(), taken, output.begin());
    output = output.subspan(taken);
  }
}

}  // namespace pairbatch::signature
