#include "tests/support/public_data.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include <openssl/sha.h>
#include <simdjson.h>

#include "host/support/hex.hpp"

namespace pairbatch::testing {
namespace {

namespace fs = std::filesystem;
using simdjson::dom::element;

constexpr Expected any_fault = {Verdict::wrong_counts, Verdict::mismatch};

Bytes bytes_of(element hex) {
  Bytes bytes;
  if (decode_hex_bytes(std::string_view(hex), bytes) != HexResult::ok) {
    throw std::runtime_error("the public data has bytes that are not hex");
  }
  return bytes;
}

// Under a key in the singular or in the plural.
std::vector<Bytes> all_under(element input, const std::string& key) {
  if (input[key].error() == simdjson::SUCCESS) return {bytes_of(input[key])};
  std::vector<Bytes> all;
  for (const element hex : input[key + "s"].get_array()) all.push_back(bytes_of(hex));
  return all;
}

// visit(name, input, output), in the order of the names.
template <class Visit>
void for_each_ethereum_case(const std::string& operation, const Visit& visit) {
  std::vector<fs::path> files(fs::directory_iterator(public_path("eth-bls/" + operation)), {});
  std::sort(files.begin(), files.end());
  simdjson::dom::parser parser;
  for (const fs::path& file : files) {
    const element root = parser.load(file);
    visit(operation + "/" + file.stem().string(), root["input"].value(), bool{root["output"]});
  }
}

void add_verifications(PublicBatch& batch, const std::string& operation, Claim::Kind kind) {
  for_each_ethereum_case(operation, [&](const std::string& name, element input, bool valid) {
    const std::vector<Bytes> keys = all_under(input, "pubkey");
    batch.cases.push_back({name,
                           {kind,
                            {keys.begin(), keys.end()},
                            all_under(input, "message"),
                            bytes_of(input["signature"])},
                           valid ? Expected{} : any_fault});
  });
}

// Each point replaces one of a valid claim. If it decodes, the claim fails for a later reason.
void add_decodings(PublicBatch& batch) {
  const auto is_valid = [](const PublicClaim& each) {
    return each.expected.admits(Verdict::valid);
  };
  const Claim valid = std::ranges::find_if(batch.cases, is_valid)->claim;
  for_each_ethereum_case(
      "deserialization_G1", [&](const std::string& name, element input, bool decodes) {
        Claim claim = valid;
        claim.keys = {bytes_of(input["pubkey"])};
        const Verdict later = name.find("infinity") == std::string::npos ? Verdict::mismatch
                                                                         : Verdict::key_is_identity;
        batch.cases.push_back(
            {name, claim,
             decodes ? Expected{later}
                     : Expected{Verdict::key_malformed, Verdict::key_outside_subgroup}});
      });
  for_each_ethereum_case("deserialization_G2", [&](const std::string& name, element input,
                                                   bool decodes) {
    Claim claim = valid;
    claim.messages = {{}};  // which none of these signatures is on
    claim.signature = bytes_of(input["signature"]);
    batch.cases.push_back(
        {name, claim,
         decodes ? Expected{Verdict::mismatch}
                 : Expected{Verdict::signature_malformed, Verdict::signature_outside_subgroup}});
  });
}

// In the one batch that fails, every signature is forged.
void add_ethereum_batches(std::vector<PublicBatch>& batches) {
  for_each_ethereum_case("batch_verify", [&](const std::string& name, element input, bool valid) {
    const std::vector<Bytes> keys = all_under(input, "pubkey");
    const std::vector<Bytes> messages = all_under(input, "message");
    const std::vector<Bytes> signatures = all_under(input, "signature");
    PublicBatch& batch = batches.emplace_back();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      batch.cases.push_back(
          {name + "/" + std::to_string(i),
           {.keys = {keys[i]}, .messages = {messages.at(i)}, .signature = signatures.at(i)},
           {valid ? Verdict::valid : Verdict::mismatch}});
    }
  });
}

PublicBatch beacons(const std::string& chain, const std::string& keys_in) {
  simdjson::dom::parser parser;
  const element root = parser.load(public_path("drand/" + chain + ".json"));
  PublicBatch batch{{.scheme = "basic", .keys_in = keys_in, .tag = std::string(root["dst"])}};
  for (const element beacon : root["beacons"].get_array()) {
    const std::uint64_t round = beacon["round"];
    const auto previous = beacon["previous_signature"];
    Bytes hashed =
        previous.error() == simdjson::SUCCESS ? bytes_of(previous.value_unsafe()) : Bytes{};
    for (int shift = 56; shift >= 0; shift -= 8)
      hashed.push_back(static_cast<std::uint8_t>(round >> shift));
    Bytes message(SHA256_DIGEST_LENGTH);
    SHA256(hashed.data(), hashed.size(), message.data());
    batch.cases.push_back({"drand/" + chain + "/" + std::to_string(round),
                           {.keys = {bytes_of(root["public_key"])},
                            .messages = {message},
                            .signature = bytes_of(beacon["signature"])}});
  }
  return batch;
}

Verdict verdict_of(element entry) {
  if (entry["Expected"].error() == simdjson::SUCCESS) {
    return bytes_of(entry["Expected"]).back() == 1 ? Verdict::valid : Verdict::mismatch;
  }
  const std::string_view error = entry["ExpectedError"];
  if (error.ends_with("input length")) return Verdict::wrong_length;
  if (error.ends_with("top bytes") || error.ends_with("encoding"))
    return Verdict::point_outside_field;
  if (error.ends_with("not on curve")) return Verdict::point_off_curve;
  if (error.ends_with("subgroup")) return Verdict::point_outside_subgroup;
  throw std::runtime_error("the public data has an unknown error: " + std::string(error));
}

}  // namespace

std::vector<PublicBatch> public_batches() {
  PublicBatch ethereum;
  add_verifications(ethereum, "verify", Claim::Kind::single);
  add_verifications(ethereum, "aggregate_verify", Claim::Kind::aggregate);
  add_verifications(ethereum, "fast_aggregate_verify", Claim::Kind::fast_aggregate);
  add_decodings(ethereum);
  std::vector<PublicBatch> batches = {ethereum, beacons("default", "g1"),
                                      beacons("quicknet", "g2")};
  add_ethereum_batches(batches);
  return batches;
}

std::vector<PublicCheck> public_checks(const std::string& curve) {
  std::vector<std::string> files = {"eip2537/pairing_check_bls.json",
                                    "eip2537/fail-pairing_check_bls.json"};
  if (curve == "bn254") files = {"eip197/bn256Pairing.json"};
  std::vector<PublicCheck> checks;
  simdjson::dom::parser parser;
  for (const std::string& file : files) {
    for (const element entry : parser.load(public_path(file)).get_array()) {
      checks.push_back({std::string(entry["Name"]), bytes_of(entry["Input"]), verdict_of(entry)});
    }
  }
  return checks;
}

}  // namespace pairbatch::testing
