// The parts of a device whose memory is the host's, so that it has nothing to upload or download.
#pragma once

#include "host/devices/common/device.hpp"

namespace pairbatch {

class HostBuffer final : public Buffer {
 public:
  explicit HostBuffer(std::size_t bytes, Secrecy secrecy = Secrecy::none)
      : bytes_(bytes, secrecy) {}
  std::span<std::uint8_t> host() override { return bytes_; }

 private:
  Storage<std::uint8_t> bytes_;
};

class HostQueue : public Queue {
 public:
  void upload(Buffer& /*buffer*/, std::size_t /*bytes*/) override {}
  void download(Buffer& /*buffer*/, std::size_t /*bytes*/) override {}

  void copy(Place from, Place to, std::size_t bytes) override {
    wait();
    std::copy_n(&from.buffer.host()[from.offset], bytes, &to.buffer.host()[to.offset]);
  }
};

}  // namespace pairbatch
