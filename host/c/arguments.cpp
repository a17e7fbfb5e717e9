#include "host/c/arguments.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <sstream>

namespace pairbatch::c {
namespace {

static_assert(PAIRBATCH_AGGREGATE == static_cast<int>(Claim::Kind::aggregate) &&
              PAIRBATCH_FAST_AGGREGATE == static_cast<int>(Claim::Kind::fast_aggregate) &&
              PAIRBATCH_POSSESSION == static_cast<int>(Claim::Kind::possession) &&
              PAIRBATCH_SYNC_AGGREGATE == static_cast<int>(Claim::Kind::sync_aggregate));

template <class String>
String string_from(pairbatch_bytes given, const char* name) {
  const std::span bytes = array_at(given.data, given.size, name);
  return {bytes.begin(), bytes.end()};
}

Claim claim_from(const pairbatch_claim& given) {
  require(given.kind <= PAIRBATCH_SYNC_AGGREGATE, "a claim has an unknown kind");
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

Priority priority_from(std::uint32_t given) {
  constexpr std::array priorities = {Priority::ordinary, Priority::urgent, Priority::background};
  require(given < priorities.size(), "{} is not a priority", given);
  return priorities.at(given);
}

Options options_from(const pairbatch_options* given) {
  const pairbatch_options known = in_this_version(given);
  const std::uint64_t longest = std::numeric_limits<std::chrono::nanoseconds::rep>::max();
  Options options = {
      .engine = or_empty(known.engine),
      .threads = known.threads,
      .batch = known.batch,
      .check_rate = known.check_rate,
      .longest_wait = std::chrono::nanoseconds(std::min(known.longest_wait_ns, longest)),
      .fpga_image = or_empty(known.fpga_image),
      .algorithm = or_empty(known.algorithm),
      .opencl_queue = known.opencl_queue};
  if (known.most_queued > 0) options.most_queued = known.most_queued;
  std::istringstream devices(or_empty(known.devices));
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

std::vector<Bytes> strings_from(pairbatch_strings strings, const char* name) {
  if (strings.count == 0) return {};
  const auto start_of = [&](std::size_t i) {
    return strings.offsets == nullptr ? i * strings.width : strings.offsets[i];
  };
  require(strings.offsets == nullptr ||
              (start_of(0) == 0 &&
               std::is_sorted(strings.offsets, strings.offsets + strings.count + 1)),
          "the offsets of {} must start at 0, and never fall", name);
  const View bytes = array_at(strings.data, start_of(strings.count), name);
  std::vector<Bytes> all(strings.count);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = copy_of(bytes.subspan(start_of(i), start_of(i + 1) - start_of(i)));
  return all;
}

std::vector<Claim> claims_from(const pairbatch_claim* claims, std::size_t count) {
  std::vector<Claim> all(count);
  std::ranges::transform(array_at(claims, count, "claims"), all.begin(), claim_from);
  return all;
}

ClaimsAndPriority arrays_from(const pairbatch_claim_arrays* given, std::size_t count) {
  const pairbatch_claim_arrays known = in_this_version(required(given, "claims"));
  require(known.flags < 2 * PAIRBATCH_REQUIRE_PROOFS, "the claims have an unknown flag");
  return {{.count = count,
           .keys = known.keys,
           .key_bytes = known.key_bytes,
           .key_indices = known.key_indices,
           .messages = known.messages,
           .message_bytes = known.message_bytes,
           .signatures = known.signatures,
           .signature_bytes = known.signature_bytes,
           .kinds = reinterpret_cast<const Claim::Kind*>(known.kinds),
           .key_offsets = known.key_offsets,
           .message_offsets = known.message_offsets,
           .keys_are_points = (known.flags & PAIRBATCH_KEYS_ARE_POINTS) != 0,
           .signatures_are_points = (known.flags & PAIRBATCH_SIGNATURES_ARE_POINTS) != 0,
           .proofs = known.proofs,
           .proof_bytes = known.proof_bytes,
           .vouched = (known.flags & PAIRBATCH_REQUIRE_PROOFS) == 0},
          priority_from(known.priority)};
}

}  // namespace pairbatch::c
