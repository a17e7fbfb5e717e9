// Proof that a launch ran. A driver can drop a kernel or a copy and still report it as done, which
// leaves an earlier launch's results in place: for a forged signature, the last one's "valid".
#pragma once

#include <cstdint>
#include <span>

namespace pairbatch {

// A blank result and a number that no launch has had before. They go to the device behind the
// records, are copied there over the last result and just past it, and come back with the results.
// The number shows that every copy was made. The blank is gone only if the kernel ran.
class Canary {
 public:
  static constexpr std::size_t number_bytes = sizeof(std::uint64_t);

  // Fills the room of one result and a number.
  explicit Canary(std::span<std::uint8_t> sent);

  // Throws Error unless that room has come back as a launch would leave it.
  void check(std::span<const std::uint8_t> returned) const;

 private:
  std::uint64_t number_;
};

}  // namespace pairbatch
