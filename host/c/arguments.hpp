// From what a C caller passes to what the C++ API takes. A pointer that must not be null is an
// Error.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <pairbatch/pairbatch.h>
#include <pairbatch/pairbatch.hpp>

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

Options options_from(const pairbatch_options* given);
Suite suite_from(const pairbatch_suite* given);
std::vector<Bytes> strings_from(const pairbatch_bytes* strings, std::size_t count,
                                const char* name);
std::vector<Claim> claims_from(const pairbatch_claim* claims, std::size_t count);
ClaimArrays arrays_from(const pairbatch_claim_arrays* given, std::size_t count);

}  // namespace pairbatch::c
