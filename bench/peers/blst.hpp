// The part of blst's C interface that is used here, from the ckzg wheel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "bench/peers/wheel.hpp"

namespace pairbatch::bench::blst {

constexpr const char* module = "ckzg";
constexpr int success = 0;

using Byte = std::uint8_t;
using Scalar = std::array<Byte, 32>;  // little-endian
using Fp12 = std::array<std::uint64_t, 72>;

// Of G1 or G2, whose coordinates are n elements of GF(p).
template <std::size_t n>
struct Affine {
  std::array<std::uint64_t, 12 * n> words;
};
template <std::size_t n>
struct Point {
  std::array<std::uint64_t, 18 * n> words;
};

// A list of one pointer and a null stands for the array that starts there.
template <class Item>
using List = const Item* const*;
template <class Item>
std::array<const Item*, 2> list_from(const Item* first) {
  return {first, nullptr};
}

template <std::size_t n>
struct Group {
  static constexpr std::size_t compressed_bytes = 48 * n;
  using Other = Point<3 - n>;

  Wheel wheel;

  [[nodiscard]] Wheel::Symbol find(std::string_view pattern) const {
    return wheel[fmt::format(fmt::runtime(pattern), n)];
  }

  int (*uncompress)(Affine<n>*, const Byte*) = find("blst_p{}_uncompress");
  void (*compress)(Byte*, const Point<n>*) = find("blst_p{}_compress");
  bool (*in_subgroup)(const Affine<n>*) = find("blst_p{0}_affine_in_g{0}");
  bool (*is_identity)(const Affine<n>*) = find("blst_p{}_affine_is_inf");
  const Affine<n>* (*generator)() = find("blst_p{}_affine_generator");
  void (*from_affine)(Point<n>*, const Affine<n>*) = find("blst_p{}_from_affine");
  void (*to_affine)(Affine<n>*, List<Point<n>>, std::size_t count) = find("blst_p{}s_to_affine");
  void (*negate_if)(Point<n>*, bool) = find("blst_p{}_cneg");
  void (*sum)(Point<n>*, List<Affine<n>>, std::size_t count) = find("blst_p{}s_add");
  std::size_t (*scratch_bytes)(std::size_t count) = find("blst_p{}s_mult_pippenger_scratch_sizeof");
  void (*pippenger)(Point<n>*, List<Affine<n>>, std::size_t count, List<Byte> scalars,
                    std::size_t bits, void* scratch) = find("blst_p{}s_mult_pippenger");
  void (*hash)(Point<n>*, const Byte* message, std::size_t, const char* tag, std::size_t,
               const Byte* prefix, std::size_t) = find("blst_hash_to_g{}");

  // With keys in this group.
  void (*public_key)(Point<n>*, const Scalar*) = find("blst_sk_to_pk_in_g{}");
  void (*sign)(Other* signature, const Other* hash, const Scalar*) = find("blst_sign_pk_in_g{}");
  int (*verify)(const Affine<n>* key, const Affine<3 - n>* signature, bool hash,
                const Byte* message, std::size_t, const char* tag, std::size_t, const Byte* prefix,
                std::size_t) = find("blst_core_verify_pk_in_g{}");
};

struct Library {
  Wheel wheel;
  Group<1> g1{wheel};
  Group<2> g2{wheel};

  void (*keygen)(Scalar*, const Byte* seed, std::size_t, const Byte* info,
                 std::size_t) = wheel["blst_keygen"];
  void (*miller_product)(Fp12*, List<Affine<2>>, List<Affine<1>>,
                         std::size_t count) = wheel["blst_miller_loop_n"];
  void (*final_exponentiation)(Fp12*, const Fp12*) = wheel["blst_final_exp"];
  bool (*is_one)(const Fp12*) = wheel["blst_fp12_is_one"];
};

}  // namespace pairbatch::bench::blst
