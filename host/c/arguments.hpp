// From what a C caller passes to what the C++ API takes. A pointer that must not be null is an
// Error.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "host/c/handles.hpp"
#include "host/support/bytes.hpp"
#include "host/support/require.hpp"

namespace pairbatch::c {

template <class Target>
Target* required(Target* pointer, const char* name) {
  if (pointer == nullptr) throw Error(ErrorCode::invalid_argument, std::string(name) + " is NULL");
  return pointer;
}

template <class Item>
std::span<Item> array_at(Item* items, std::size_t count, const char* name) {
  return count == 0 ? std::span<Item>() : std::span(required(items, name), count);
}

inline View view_of(pairbatch_bytes given, const char* name) {
  return array_at(given.data, given.size, name);
}

inline std::string_view text_of(pairbatch_bytes given, const char* name) {
  return {reinterpret_cast<const char*>(view_of(given, name).data()), given.size};
}

inline const char* or_empty(const char* text) { return text == nullptr ? "" : text; }

template <class Struct>
std::size_t size_of(const Struct* given) {
  require(given->struct_size >= sizeof(std::size_t) && given->struct_size <= 4096,
          "struct_size must be the struct's sizeof");
  return given->struct_size;
}

// An older caller's struct is shorter, and the rest takes its defaults. A newer caller's is longer,
// which is harmless only if it asks for nothing there.
template <class Struct>
Struct in_this_version(const Struct* given) {
  Struct known{};
  if (given == nullptr) return known;
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(given), size_of(given));
  const std::size_t shared = std::min(bytes.size(), sizeof(Struct));
  require(std::ranges::none_of(bytes.subspan(shared), std::identity()),
          "a struct sets a member that this version of the library does not have");
  std::memcpy(&known, given, shared);
  return known;
}

inline Context& context_of(pairbatch_context* handle) {
  return *required(handle, "context")->shared;
}
inline Verifier& verifier_of(pairbatch_verifier* handle) {
  return required(handle, "verifier")->verifier;
}

Priority priority_from(std::uint32_t given);
Options options_from(const pairbatch_options* given);
Suite suite_from(const pairbatch_suite* given);
std::vector<Bytes> strings_from(const pairbatch_bytes* strings, std::size_t count,
                                const char* name);
std::vector<Bytes> strings_from(pairbatch_strings strings, const char* name);
std::vector<Claim> claims_from(const pairbatch_claim* claims, std::size_t count);
std::vector<Groth16Proof> proofs_from(pairbatch_strings proofs, pairbatch_strings inputs);
std::vector<KzgOpenings> openings_from(const pairbatch_kzg_arrays& records);

struct ClaimsAndPriority {
  ClaimArrays claims;
  Priority priority;
};
ClaimsAndPriority arrays_from(const pairbatch_claim_arrays* given, std::size_t count);

}  // namespace pairbatch::c
