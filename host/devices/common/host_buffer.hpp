// The parts of a device whose memory is the host's, so that it has nothing to upload or download.
#pragma once

#include <array>
#include <cstring>

#include "host/devices/common/device.hpp"

namespace pairbatch {

struct alignas(64) CacheLine {
  std::array<std::uint8_t, 64> bytes;
};

class HostBuffer final : public Buffer {
 public:
  HostBuffer(std::size_t bytes, Memory memory)
      : lines_(bytes / sizeof(CacheLine) + 1,
               memory == Memory::secret ? Secrecy::secret : Secrecy::none),
        bytes_(bytes) {}
  std::span<std::uint8_t> host() override {
    return {reinterpret_cast<std::uint8_t*>(lines_.data()), bytes_};
  }

 private:
  Storage<CacheLine> lines_;
  std::size_t bytes_;
};

// So many of a gather's rows, from the first that is given, to the start of `to`.
inline void gather_on_host(const Gather& gather, std::size_t first, std::size_t count,
                           std::uint8_t* to) {
  const pb_gather& step = gather.step;
  const std::uint8_t* const from = gather.from->host().data() + step.from_offset;
  const auto* const indices = reinterpret_cast<const pb_u32*>(gather.indices->host().data());
  to += step.to_offset;
  for (std::size_t row = first; row < first + count; ++row, to += step.to_stride) {
    const std::size_t index = step.first_index == PB_ABSENT ? row : indices[step.first_index + row];
    if (index == PB_NO_ROW) {
      std::memset(to, 0, step.width);
    } else {
      std::memcpy(to, from + index * step.from_stride, step.width);
    }
  }
}

class HostQueue : public Queue {
 public:
  void upload(Buffer& /*buffer*/, std::size_t /*bytes*/) override {}
  void download(Buffer& /*buffer*/, std::size_t /*bytes*/) override {}

  void gather(const Gather& gather) override {
    wait();
    gather_on_host(gather, 0, gather.step.count, gather.to->host().data());
  }
};

}  // namespace pairbatch
