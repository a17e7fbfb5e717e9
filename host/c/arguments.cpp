#include "host/c/arguments.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <sstream>

#include "host/support/require.hpp"

namespace pairbatch::c {
namespace {

// An older caller's struct is shorter, and the rest takes its defaults. A newer caller's is longer,
// which is harmless only if it asks for nothing there.
template <class Struct>
Struct in_this_version(const Struct* given) {
  Struct known{};
  if (given == nullptr) return known;
  const std::size_t size = given->struct_size;
  require(size >= sizeof(std::size_t) && size <= 4096, "struct_size must be the struct's sizeof");
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(given), size);
  const std::size_t shared = std::min(size, sizeof(Struct));
  require(std::ranges::all_of(bytes.subspan(shared), [](std::uint8_t byte) { return byte == 0; }),
          "a struct sets a member that this version of the library does not have");
  std::memcpy(&known, given, shared);
  return known;
}

template <class String>
String string_from(pairbatch_bytes given, const char* name) {
  const std::span bytes = array_at(given.data, given.size, name);
  return {bytes.begin(), bytes.end()};
}

Claim claim_from(const pairbatch_claim& given) {
  require(given.kind <= PAIRBATCH_POSSESSION, "a claim has an unknown kind");
  require(given.keys == nullptr || given.key_indices == nullptr,
          "a claim has both keys and key_indices");
  Claim claim = {.kind = static_cast<Claim::Kind>(given.kind),
                 .messages = strings_from(given.messages, given.message_count, "a message"),
                 .signature = string_from<Bytes>(given.signature, "a signature")};
  if (given.key_indices != nullptr) {
    claim.keys.assign(given.key_indices, given.key_indices + given.key_count);
  } else {
    for (Bytes& key : strings_from(given.keys, given.key_count, "a key")) {
      claim.keys.emplace_back(std::move(key));
    }
  }
  return claim;
}

}  // namespace

Options options_from(const pairbatch_options* given) {
  const pairbatch_options known = in_this_version(given);
  const std::uint64_t longest = std::numeric_limits<std::chrono::nanoseconds::rep>::max();
  Options options = {
      .engine = known.engine == nullptr ? "" : known.engine,
      .threads = known.threads,
      .batch = known.batch,
      .check_rate = known.check_rate,
      .longest_wait = std::chrono::nanoseconds(std::min(known.longest_wait_ns, longest)),
      .algorithm = known.algorithm == nullptr ? "" : known.algorithm,
      .opencl_queue = known.opencl_queue};
  std::istringstream devices(known.devices == nullptr ? "" : known.devices);
  for (std::string name; std::getline(devices >> std::ws, name, ',');) {
    options.devices.push_back(name);
  }
  if (known.on_notice != nullptr) {
    options.on_notice = [known](std::string_view notice) {
      known.on_notice(std::string(notice).c_str(), known.user_data);
    };
  }
  return options;
}

Suite suite_from(const pairbatch_suite* given) {
  const pairbatch_suite known = in_this_version(given);
  Suite suite = {.tag = string_from<std::string>(known.tag, "tag"),
                 .proof_tag = string_from<std::string>(known.proof_tag, "proof_tag"),
                 .allow_insecure = known.allow_insecure != 0};
  if (known.curve != nullptr) suite.curve = known.curve;
  if (known.scheme != nullptr) suite.scheme = known.scheme;
  if (known.keys_in != nullptr) suite.keys_in = known.keys_in;
  if (known.hash != nullptr) suite.hash = known.hash;
  return suite;
}

std::vector<Bytes> strings_from(const pairbatch_bytes* strings, std::size_t count,
                                const char* name) {
  std::vector<Bytes> all;
  for (const pairbatch_bytes each : array_at(strings, count, name)) {
    all.push_back(string_from<Bytes>(each, name));
  }
  return all;
}

std::vector<Claim> claims_from(const pairbatch_claim* claims, std::size_t count) {
  std::vector<Claim> all(count);
  std::ranges::transform(array_at(claims, count, "claims"), all.begin(), claim_from);
  return all;
}

ClaimArrays arrays_from(const pairbatch_claim_arrays* given, std::size_t count) {
  const pairbatch_claim_arrays known = in_this_version(required(given, "claims"));
  return {count,          known.keys,          known.key_bytes,  known.key_indices,
          known.messages, known.message_bytes, known.signatures, known.signature_bytes};
}

}  // namespace pairbatch::c
