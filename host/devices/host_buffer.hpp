#pragma once

#include "host/devices/device.hpp"

namespace pairbatch {

// For a device whose memory is the host's, so that there is nothing to copy.
class HostBuffer final : public Buffer {
 public:
  explicit HostBuffer(std::size_t bytes) : bytes_(bytes) {}
  std::span<std::uint8_t> host() override { return bytes_; }

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace pairbatch
