// Each part of the C API gives what the C++ API does.

#include <filesystem>
#include <fstream>
#include <future>

#include <gmock/gmock.h>
#include <pairbatch/pairbatch.h>
#include <pairbatch/pairbatch.hpp>

namespace pairbatch {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

#define ASSERT_OK(function, ...) \
  ASSERT_EQ(function(__VA_ARGS__, &error), PAIRBATCH_OK) << error.message

pairbatch_bytes in(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }
pairbatch_buffer out(Bytes& bytes) { return {bytes.data(), bytes.size()}; }
Bytes copy(pairbatch_bytes bytes) { return {bytes.data, bytes.data + bytes.size}; }
pairbatch_strings rows(const Bytes& bytes, std::size_t width) {
  return {bytes.data(), bytes.size() / width, width};
}

class CParityTest : public ::testing::Test {
 protected:
  void SetUp() override {
    const pairbatch_options options = {.struct_size = sizeof(options), .devices = "cpu"};
    ASSERT_OK(pairbatch_context_new, &options, &context);
    ASSERT_OK(pairbatch_verifier_new_with_cache, context, nullptr, 0, &verifier);
    ASSERT_OK(pairbatch_sample_claims, nullptr, 1, 3, 1, out(keys), out(messages), out(signatures));
  }
  void TearDown() override {
    pairbatch_context_free(context);
    pairbatch_verifier_free(verifier);
  }

  [[nodiscard]] pairbatch_claim_arrays three_claims() const {
    return {sizeof(pairbatch_claim_arrays),
            keys.data(),
            48,
            nullptr,
            messages.data(),
            32,
            signatures.data(),
            96};
  }

  pairbatch_error error{};
  pairbatch_context* context = nullptr;
  pairbatch_verifier* verifier = nullptr;
  Context in_cpp{{.devices = {"cpu"}}};
  Bytes keys = Bytes(144);
  Bytes messages = Bytes(96);
  Bytes signatures = Bytes(288);
  Bytes verdicts = Bytes(3);
};

TEST(CConstants, AreTheNumbersOfTheEnums) {
  for (const auto& [number, verdict] : std::initializer_list<std::pair<int, Verdict>>{
           {PAIRBATCH_KEY_UNKNOWN, Verdict::key_unknown},
           {PAIRBATCH_KEYS_CANCEL, Verdict::keys_cancel},
           {PAIRBATCH_WRONG_LENGTH, Verdict::wrong_length},
           {PAIRBATCH_PROOF_INVALID, Verdict::proof_invalid},
           {PAIRBATCH_CELL_INDEX_TOO_LARGE, Verdict::cell_index_too_large}}) {
    EXPECT_EQ(pairbatch_name_of_verdict(static_cast<std::uint8_t>(number)), name_of(verdict));
  }
  EXPECT_STREQ(pairbatch_name_of_verdict(PAIRBATCH_CELL_INDEX_TOO_LARGE + 1), "unknown");
  EXPECT_EQ(pairbatch_describe_status(PAIRBATCH_STATUS_NOT_A_POINT), describe(Status::not_a_point));
}

TEST_F(CParityTest, ListsFitAnOlderCallersShorterStructs) {
  struct Older {
    std::size_t struct_size = sizeof(Older);
    const char* name = nullptr;
  };
  std::array<Older, 3> older;
  std::size_t count = 2;
  ASSERT_OK(pairbatch_list_curves, reinterpret_cast<pairbatch_curve_info*>(older.data()), &count);
  EXPECT_EQ(count, curves().size());
  EXPECT_EQ(older[1].name, curves()[1].name);
  EXPECT_EQ(older[2].name, nullptr);
}

TEST_F(CParityTest, TheCatalogue) {
  pairbatch_curve_info info = {sizeof(info)};
  const char* text = nullptr;
  ASSERT_OK(pairbatch_add_curve,
            R"({"format_version": 1, "family": "e2", "modulus": "x^11 + x^2 + 1", "b": 1})", &text);
  ASSERT_OK(pairbatch_describe_curve, text, &info);
  EXPECT_STREQ(info.security, "unassessed");
  EXPECT_EQ(info.result_bytes, curve(text).result_bytes);
  ASSERT_OK(pairbatch_list_algorithms, "bls12-381", nullptr, &text);
  EXPECT_THAT(text, ::testing::StartsWith(curve("bls12-381").algorithms.at("opt-ate").front()));

  std::vector<pairbatch_device_info> found(32, {sizeof(pairbatch_device_info)});
  std::size_t count = found.size();
  ASSERT_OK(pairbatch_list_devices, found.data(), &count);
  EXPECT_EQ(found.at(count - 1).name, devices().back().name);

  pairbatch_suite suite = {sizeof(suite)};
  ASSERT_OK(pairbatch_suite_with_tags, nullptr, &suite);
  EXPECT_THAT(copy(suite.proof_tag), ::testing::ElementsAreArray(with_tags({}).proof_tag));

  pairbatch_kernel_source kernel = {sizeof(kernel)};
  ASSERT_OK(pairbatch_opencl_kernel, "e2-toy", nullptr, nullptr, nullptr, &kernel);
  EXPECT_EQ(kernel.source, opencl_kernel("e2-toy", {}, {}).source);
  EXPECT_EQ(copy(kernel.known_results), opencl_kernel("e2-toy", {}, {}).known_results);
}

TEST_F(CParityTest, ProductsFixedArgumentsAndCounters) {
  const CurveInfo info = curve("bn254");
  Bytes records(2 * info.record_bytes);
  Bytes result(info.result_bytes);
  ASSERT_OK(pairbatch_sample_shape, "bn254", "dd", 1, out(records));
  ASSERT_OK(pairbatch_pair_products, context, "bn254", nullptr, in(records), 2, out(result));
  EXPECT_EQ(result, in_cpp.pair_products("bn254", {}, records, 2));

  records.resize(info.record_bytes);
  const std::size_t half = info.record_bytes / 2;
  pairbatch_fixed_pairing* fixed = nullptr;
  ASSERT_OK(pairbatch_fixed_pairing_new, context, "bn254", nullptr, "p", {records.data(), half},
            &fixed);
  ASSERT_OK(pairbatch_pair_fixed, fixed, {&records[half], half}, out(result));
  EXPECT_EQ(result, in_cpp.pair("bn254", {}, records));
  EXPECT_EQ(pairbatch_pair_fixed(fixed, {&records[half], half}, out(keys), &error),
            PAIRBATCH_INVALID_ARGUMENT);
  EXPECT_THAT(error.message, HasSubstr("results must have"));
  pairbatch_fixed_pairing_free(fixed);

  std::size_t count = 1;
  pairbatch_placement placement = {sizeof(placement)};
  ASSERT_OK(pairbatch_prepare, context, "bn254", nullptr, &placement, &count);
  EXPECT_STREQ(placement.device, "cpu");
  pairbatch_statistics all = {sizeof(all)};
  pairbatch_device_statistics device = {sizeof(device)};
  pairbatch_stage_statistics stage = {sizeof(stage)};
  ASSERT_OK(pairbatch_read_statistics, context, &all);
  ASSERT_OK(pairbatch_list_device_statistics, context, &device, &count);
  ASSERT_OK(pairbatch_list_stage_statistics, context, &stage, &count);
  EXPECT_GE(all.records, 2U);
  EXPECT_EQ(device.records, all.records);
  EXPECT_GT(stage.calls, 0U);
}

TEST_F(CParityTest, Groups) {
  Group expected(in_cpp, "bn254", "g2");
  pairbatch_group* group = nullptr;
  pairbatch_group_info info = {sizeof(info)};
  ASSERT_OK(pairbatch_group_new, context, "bn254", "g2", &group);
  ASSERT_OK(pairbatch_describe_group, group, &info);
  Bytes two(info.scalar_bytes);
  two.back() = 2;
  const Bytes twice = expected.multiply(expected.info().generator, two).bytes;
  Bytes status = {9};
  const auto result_of = [&](auto function, auto... arguments) {
    Bytes result(info.element_bytes);
    EXPECT_EQ(function(group, arguments..., out(result), out(status), &error), PAIRBATCH_OK)
        << error.message;
    return result;
  };
  Bytes both = copy(info.generator);
  both.insert(both.end(), expected.info().generator.begin(), expected.info().generator.end());
  EXPECT_EQ(result_of(pairbatch_add, info.generator, info.generator), twice);
  EXPECT_EQ(result_of(pairbatch_sum, in(both), std::size_t{2}), twice);
  EXPECT_EQ(result_of(pairbatch_multiply, info.generator, in(two)), twice);
  EXPECT_EQ(result_of(pairbatch_multiply_secret, info.generator, in(two)), twice);
  Bytes compressed(info.compressed_bytes);
  ASSERT_OK(pairbatch_compress, group, in(twice), out(compressed), out(status));
  EXPECT_EQ(result_of(pairbatch_decompress, in(compressed)), twice);
  EXPECT_THAT(status, ElementsAre(PAIRBATCH_STATUS_OK));

  Bytes hash(info.element_bytes);
  ASSERT_OK(pairbatch_hash, group, rows(two, two.size()), in({'t'}), nullptr, out(hash));
  EXPECT_EQ(hash, expected.hash({&two, 1}, "t").bytes);
  pairbatch_group_free(group);
}

TEST_F(CParityTest, FlatArraysHoldClaimsOfEveryKind) {
  Bytes sum(96);
  pairbatch_claim_arrays claims = three_claims();
  ASSERT_OK(pairbatch_verify_and_aggregate, verifier, &claims, 3, verdicts.data(), out(sum));

  Bytes sums = sum;
  sums.insert(sums.end(), sum.begin(), sum.end());
  sums.resize(288);
  sums[192] = 0xc0;
  Bytes all_keys = keys;
  all_keys.insert(all_keys.end(), keys.begin(), keys.end());
  Bytes texts = messages;
  texts.insert(texts.end(), messages.begin(), messages.begin() + 33);
  const Bytes kinds = {PAIRBATCH_AGGREGATE, PAIRBATCH_FAST_AGGREGATE, PAIRBATCH_SYNC_AGGREGATE};
  std::array<std::uint64_t, 4> key_offsets = {0, 3, 6, 6};
  const std::array<std::uint64_t, 6> message_offsets = {0, 32, 64, 96, 128, 129};
  claims = {sizeof(claims),
            all_keys.data(),
            48,
            nullptr,
            texts.data(),
            0,
            sums.data(),
            96,
            kinds.data(),
            key_offsets.data(),
            message_offsets.data()};
  ASSERT_OK(pairbatch_verify_arrays, verifier, &claims, 3, verdicts.data());
  EXPECT_EQ(verdicts, Bytes(3, PAIRBATCH_VALID));

  Bytes proofs(6UL * 96);
  claims.proofs = proofs.data();
  claims.proof_bytes = 96;
  std::ranges::copy(sum, proofs.begin() + 4L * 96);
  ASSERT_OK(pairbatch_verify_arrays, verifier, &claims, 3, verdicts.data());
  EXPECT_THAT(verdicts, ElementsAre(PAIRBATCH_VALID, PAIRBATCH_PROOF_INVALID, PAIRBATCH_VALID));
  claims.flags = PAIRBATCH_REQUIRE_PROOFS;
  ASSERT_OK(pairbatch_verify_arrays, verifier, &claims, 3, verdicts.data());
  EXPECT_EQ(verdicts[0], PAIRBATCH_PROOF_MISSING);

  key_offsets[2] = 2;
  EXPECT_EQ(pairbatch_verify_arrays(verifier, &claims, 3, verdicts.data(), &error),
            PAIRBATCH_INVALID_ARGUMENT);
  EXPECT_EQ(verdicts, Bytes(3, PAIRBATCH_NO_VERDICT));
}

TEST_F(CParityTest, BytesAreNeverTakenForPointsNorDamagedPointsForGoodOnes) {
  pairbatch_widths widths = {sizeof(widths)};
  ASSERT_OK(pairbatch_suite_widths, nullptr, &widths);
  Bytes points(3 * widths.key_point);
  ASSERT_OK(pairbatch_decode_keys, verifier, rows(keys, 48), PAIRBATCH_URGENT, out(points),
            verdicts.data());
  pairbatch_claim_arrays claims = three_claims();
  claims.keys = points.data();
  claims.key_bytes = widths.key_point;
  ASSERT_OK(pairbatch_verify_arrays, verifier, &claims, 3, verdicts.data());
  EXPECT_EQ(verdicts, Bytes(3, PAIRBATCH_KEY_MALFORMED));

  claims.flags = PAIRBATCH_KEYS_ARE_POINTS;
  std::fill_n(points.begin(), widths.key_point, 0);
  points.back() ^= 1;
  ASSERT_OK(pairbatch_verify_arrays, verifier, &claims, 3, verdicts.data());
  EXPECT_THAT(verdicts,
              ElementsAre(PAIRBATCH_KEY_MALFORMED, PAIRBATCH_VALID, PAIRBATCH_KEY_MALFORMED));
}

TEST_F(CParityTest, ATicketOutlivesItsInputAndTellsWhenItIsDone) {
  std::promise<Bytes> told;
  const auto on_done = [](const pairbatch_ticket* done, void* promise) {
    pairbatch_bytes results = {};
    pairbatch_ticket_wait(done, &results, nullptr);
    static_cast<std::promise<Bytes>*>(promise)->set_value(copy(results));
  };
  const pairbatch_submit_options options = {sizeof(options), 1, 0, on_done, &told};
  const pairbatch_claim_arrays claims = three_claims();
  messages.back() ^= 1;
  pairbatch_ticket* ticket = nullptr;
  ASSERT_OK(pairbatch_submit_verify, verifier, &claims, 3, &options, &ticket);
  std::ranges::fill(signatures, 0);
  EXPECT_THAT(told.get_future().get(),
              ElementsAre(PAIRBATCH_VALID, PAIRBATCH_VALID, PAIRBATCH_MISMATCH));
  int is_done = 0;
  pairbatch_departure departure = {sizeof(departure)};
  ASSERT_OK(pairbatch_ticket_is_done, ticket, &is_done);
  ASSERT_OK(pairbatch_ticket_departure, ticket, &departure);
  EXPECT_TRUE(is_done);
  EXPECT_EQ(departure.records, 3U);
  pairbatch_ticket_free(ticket);
}

TEST_F(CParityTest, AFullQueueRefusesAndAWaitingRequestIsCancelledOrFlushed) {
  const pairbatch_options options = {.struct_size = sizeof(options),
                                     .devices = "cpu",
                                     .longest_wait_ns = 3'600'000'000'000,
                                     .most_queued = 1};
  pairbatch_context_free(context);
  ASSERT_OK(pairbatch_context_new, &options, &context);
  const Bytes record = Sampler("bn254", 1).next(1);
  const Bytes identities(192);
  pairbatch_ticket* ticket = nullptr;
  pairbatch_bytes results = {};
  ASSERT_OK(pairbatch_submit_check, context, "bn254", rows(identities, 192), nullptr, &ticket);
  EXPECT_EQ(pairbatch_submit_pair(context, "bn254", nullptr, in(record), nullptr, nullptr, &error),
            PAIRBATCH_QUEUE_FULL);
  ASSERT_OK(pairbatch_ticket_cancel, ticket, nullptr);
  EXPECT_EQ(pairbatch_ticket_wait(ticket, &results, &error), PAIRBATCH_CANCELLED);
  pairbatch_ticket_free(ticket);

  ASSERT_OK(pairbatch_submit_pair, context, "bn254", nullptr, in(record), nullptr, &ticket);
  ASSERT_OK(pairbatch_flush, context);
  ASSERT_OK(pairbatch_ticket_wait, ticket, &results);
  EXPECT_EQ(copy(results), in_cpp.pair("bn254", {}, record));
  pairbatch_ticket_free(ticket);
}

TEST_F(CParityTest, AChildKeyIsSavedAndSigns) {
  const std::string path = ::testing::TempDir() + "pairbatch-c-key-" + std::to_string(getpid());
  const Bytes seed(32, 7);
  std::array<pairbatch_secret_key*, 3> secrets = {};
  ASSERT_OK(pairbatch_secret_key_from_seed, in(seed), "m/1", secrets.data());
  ASSERT_OK(pairbatch_secret_key_child, secrets[0], 2, &secrets[1]);
  ASSERT_OK(pairbatch_secret_key_save, secrets[1], path.c_str());
  ASSERT_OK(pairbatch_secret_key_load, path.c_str(), &secrets[2]);
  std::filesystem::remove(path);
  EXPECT_STREQ(pairbatch_secret_key_curve(secrets[2]), "bls12-381");

  pairbatch_signer* signer = nullptr;
  Bytes sum(96);
  ASSERT_OK(pairbatch_signer_new, nullptr, &signer);
  ASSERT_OK(pairbatch_sign, signer, secrets[2], rows(keys, 48), out(signatures));
  ASSERT_OK(pairbatch_signer_aggregate, signer, rows(signatures, 96), out(sum));
  Signer expected(Suite{});
  std::vector<Bytes> texts;
  for (auto key = keys.begin(); key != keys.end(); key += 48) texts.emplace_back(key, key + 48);
  EXPECT_EQ(sum, expected.aggregate(expected.sign(SecretKey::from_seed(seed, "m/1/2"), texts)));
  pairbatch_signer_free(signer);
  std::ranges::for_each(secrets, pairbatch_secret_key_free);
}

Bytes example(const char* name) {
  std::ifstream file(std::filesystem::path(SOURCE_DIR) / "tests/data/groth16" / name);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST_F(CParityTest, SumsAndProofsWaitedForOrNot) {
  pairbatch_ticket* ticket = nullptr;
  const auto results_of_the_ticket = [&] {
    pairbatch_bytes results{};
    pairbatch_ticket_wait(ticket, &results, nullptr);
    Bytes kept = copy(results);
    pairbatch_ticket_free(ticket);
    return kept;
  };
  Bytes verdicts(1);
  Bytes number(32);
  number.back() = 33;

  pairbatch_groth16* groth16 = nullptr;
  const Bytes proof = example("proof.json");
  ASSERT_OK(pairbatch_groth16_new, context, in(example("verification_key.json")), nullptr, 0,
            &groth16);
  const char* curve = nullptr;
  std::size_t inputs = 0;
  ASSERT_OK(pairbatch_describe_groth16, groth16, &curve, &inputs);
  EXPECT_EQ(std::pair(std::string(curve), inputs), std::pair(std::string("bn254"), 1UL));
  ASSERT_OK(pairbatch_submit_groth16, groth16, rows(proof, proof.size()), rows(number, 32), nullptr,
            &ticket);
  EXPECT_THAT(results_of_the_ticket(), ElementsAre(PAIRBATCH_VALID));
  EXPECT_EQ(pairbatch_verify_groth16(groth16, rows(proof, proof.size()), rows(number, 16), 0,
                                     verdicts.data(), &error),
            PAIRBATCH_INVALID_ARGUMENT);
  EXPECT_THAT(verdicts, ElementsAre(PAIRBATCH_NO_VERDICT));
  pairbatch_groth16_free(groth16);

  pairbatch_kzg* kzg = nullptr;
  ASSERT_OK(pairbatch_kzg_new, context, &kzg);
  Bytes identity(48);
  identity.front() = 0xc0;
  const std::uint8_t kind = PAIRBATCH_KZG_POINTS;
  const Bytes zero(32);
  pairbatch_kzg_arrays opening = {&kind, rows(identity, 48), rows(identity, 48), rows(number, 32),
                                  rows(zero, 32)};
  ASSERT_OK(pairbatch_verify_kzg, kzg, opening, PAIRBATCH_URGENT, verdicts.data());
  EXPECT_THAT(verdicts, ElementsAre(PAIRBATCH_VALID));
  opening.values = opening.places;
  ASSERT_OK(pairbatch_submit_kzg, kzg, opening, nullptr, &ticket);
  EXPECT_THAT(results_of_the_ticket(), ElementsAre(PAIRBATCH_MISMATCH));
  pairbatch_kzg_free(kzg);

  pairbatch_group* group = nullptr;
  ASSERT_OK(pairbatch_group_new, context, "bn254", "g1", &group);
  Group expected(in_cpp, "bn254");
  const std::size_t length = 1;
  ASSERT_OK(pairbatch_submit_msm, group, in(expected.info().generator), in(number), &length, 1,
            nullptr, &ticket);
  Bytes multiple = expected.multiply(expected.info().generator, number).bytes;
  multiple.push_back(PAIRBATCH_STATUS_OK);
  EXPECT_EQ(results_of_the_ticket(), multiple);
  pairbatch_group_free(group);
}

}  // namespace
}  // namespace pairbatch
