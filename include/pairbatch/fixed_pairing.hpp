#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <pairbatch/context.hpp>

namespace pairbatch {

// Pairings that all have the same element on one side. Whatever depends on that element alone is
// computed once.
// The element is kept as a secret, and wiped, unless the reference is a device or checks results.
//
// Threads may share it. The context must outlive it. Every member function may
// throw Error, and the constructor does so if the pairing refuses the element.
class FixedPairing {
 public:
  // The side is "p" or "q", and the element is half of a raw record.
  FixedPairing(Context& context, std::string_view curve, std::string_view pairing,
               std::string_view side, std::span<const std::uint8_t> element);
  FixedPairing(FixedPairing&& other) noexcept;
  FixedPairing& operator=(FixedPairing&& other) noexcept;
  ~FixedPairing();

  // For each element of the other side, the result that Context::pair would give.
  std::vector<std::uint8_t> pair(std::span<const std::uint8_t> elements);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
