#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bench/peers/wheel.hpp"

namespace pairbatch::bench {

// mcl's optimal ate pairing on Ethereum's BN254, which it calls BN_SNARK1, from the pymcl wheel.
class MclPairings {
 public:
  static constexpr const char* module = "pymcl/_pymcl";

  // Takes raw records of bn254, without identities. Throws std::runtime_error if mcl refuses a
  // point, as it would on another curve.
  MclPairings(const Wheel& wheel, std::span<const std::uint8_t> records);

  // Of points that are already decoded and tested, which ours are not.
  void pair();

  // Of every q. On this curve, every p has order r.
  [[nodiscard]] bool test_subgroups() const;

 private:
  // The wheel is built for fields of up to six words.
  using G1 = std::array<std::uint64_t, 18>;
  using G2 = std::array<std::uint64_t, 36>;
  using Gt = std::array<std::uint64_t, 72>;

  struct Item {
    G1 p;
    G2 q;
    Gt value;
  };

  void (*pairing_)(Gt*, const G1*, const G2*);
  int (*is_in_subgroup_)(const G2*);
  std::vector<Item> items_;
};

}  // namespace pairbatch::bench
