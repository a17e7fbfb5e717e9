// Between the API's types and the messages of pairbatch.proto.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "pairbatch.pb.h"

namespace pairbatch::server {

// Parsing can make a message fifty times larger, so this is small.
inline constexpr std::size_t largest_request_bytes = std::size_t{1} << 20;

// A request costs at least 1 for each of these, so that a bound on cost is also one on memory.
inline constexpr std::size_t bytes_for_a_cost_of_1 = 1024;

// Of pairbatch.proto.
inline constexpr std::uint32_t revision = 3;

v1::Suite to_wire(const Suite& suite);
v1::Claim to_wire(const Claim& claim);
v1::Verdict to_wire(Verdict verdict);

Suite from_wire(const v1::Suite& suite);

// One of an unknown kind, or with both keys and indices, is given no key, and so fails alone.
Claim from_wire(const v1::Claim& claim, bool trusts_table);

// In single signatures, roughly.
std::size_t cost_of(const v1::Claim& claim);

}  // namespace pairbatch::server
