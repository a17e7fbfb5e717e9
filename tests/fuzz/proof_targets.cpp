// Records of Groth16, KZG and MSM, and Groth16's keys. The engine must agree with the reference.

#include <pairbatch/pairbatch.hpp>

#include "host/encoding/parsers.hpp"
#include "host/protocols/groth16_files.hpp"
#include "tests/fuzz/targets.hpp"

namespace pairbatch::fuzz {
namespace {

// Every point of the key is a generator, so A and B of generators are a proof of the input r - 1.
const std::string g1 = R"(["1", "2", "1"])";
const std::string g2 =
    R"([["10857046999023057135944570762232829481370756359578518086990519993285655852781",)"
    R"("11559732032986387107991004021392285783925812861821192530917403151452391805634"],)"
    R"(["8495653923123431417604973247489272438418190587263600148770280649306958101930",)"
    R"("4082367875863433681332203403145435568316851327593401208105741076214120093531"]])";
const std::string key = R"({"curve": "bn128", "alpha": )" + g1 + R"(, "beta": )" + g2 +
                        R"(, "gamma": )" + g2 + R"(, "delta": )" + g2 + R"(, "IC": [)" + g1 + ", " +
                        g1 + "]}";

struct Judge {
  explicit Judge(const char* device) : context({.devices = {device}, .threads = 1}) {}

  Context context;
  Groth16Verifier groth16{context, bytes_of(key), {}, /*allow_insecure=*/true};
  KzgVerifier kzg{context};
  Group group{context, "bn254"};
};

struct Proofs {
  void test(std::string_view bytes) {
    try {
      groth16::read_key(bytes_of(bytes), {});
    } catch (const Error& error) {
      insist(error.code() == ErrorCode::invalid_argument, "a refusal blames the key");
    }
    const std::string padded = std::string(bytes) + std::string(record_padding, '}');
    const std::string_view text(padded.data(), bytes.size());
    Groth16Proof proof;
    if (!of_proofs->parse(text, proof).error.empty()) proof = {copy_of(bytes_of(bytes)), Bytes(32)};
    const Verdict verdict = engine.groth16.verify({&proof, 1}).front();
    count_outcome(0, static_cast<std::uint8_t>(verdict));
    insist(verdict == reference.groth16.verify({&proof, 1}).front(),
           "the reference agrees on a proof");
    if (KzgOpenings openings; of_openings->parse(text, openings).error.empty())
      insist(engine.kzg.verify({&openings, 1}) == reference.kzg.verify({&openings, 1}),
             "the reference agrees on openings");
    if (Operands terms; of_sums->parse(text, terms).error.empty()) {
      const std::array lengths = {terms.second.size() / 32};
      const auto [sum, statuses] = engine.group.msm(terms.first, terms.second, lengths);
      const Elements expected = reference.group.msm(terms.first, terms.second, lengths);
      insist(sum == expected.bytes && statuses == expected.statuses,
             "the reference agrees on a sum");
    }
  }

  Judge engine{"cpu"};
  Judge reference{"reference"};
  OwnedParser<Groth16Proof> of_proofs = groth16_parser({"bn254", {}, Bytes(32), Bytes(32)});
  OwnedParser<KzgOpenings> of_openings = kzg_parser(ByteText::hex);
  OwnedParser<Operands> of_sums = multiples_parser(engine.group.info(), Numbers::hex);
};

}  // namespace

Target proofs() {
  const auto test = [state = std::make_shared<Proofs>()](std::string_view bytes) {
    if (bytes.find_first_not_of(" \t\r\n") != std::string_view::npos) state->test(bytes);
  };
  const std::string identity = "\"c0" + std::string(94, '0') + '"';
  const std::string zero = '"' + std::string(64, '0') + '"';
  const std::string counted_key =
      std::string(288, '\x40') + std::string("\0\0\0\1", 4) + std::string(40, '\0');
  return {
      test,
      {key, counted_key, std::string(256, '\0'),
       R"({"proof": {"pi_a": )" + g1 + R"(, "pi_b": )" + g2 +
           R"(, "pi_c": [0, 0]}, "public": ["21888242871839275222246405745257275088548364400416034343698204186575808495616"]})",
       R"({"seal": "0x00", "image_id": )" + zero + R"(, "journal": [1], "public": {"x": [7]}})",
       R"({"commitment": )" + identity + R"(, "proof": )" + identity + R"(, "z": )" + zero +
           R"(, "y": )" + zero + "}",
       R"({"p": [["1", "2"], [], ["1", "2", "1"]], "n": ["ff", "1", "0"]})"}};
}

}  // namespace pairbatch::fuzz
