// The two commands that hold a secret key.

#include <sys/prctl.h>

#include <stdexcept>

#include <pairbatch/signer.hpp>

#include "host/api/secret_files.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/line_job.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/claim_codec.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch::cli {
namespace {

// The key's own pages are never dumped, but the stack and the registers would be.
void forbid_core_files() { prctl(PR_SET_DUMPABLE, 0); }

std::unique_ptr<SecretFile> read_private(const std::string& path, std::string_view what) {
  auto file = std::make_unique<SecretFile>(path, what, 4096);
  if (file->is_too_long())
    throw std::invalid_argument(
        fmt::format("{} is over 4,096 bytes, which is too long for {}", path, what));
  file->require_private();
  return file;
}

SecretKey new_key(const Arguments& arguments, const Suite& suite) {
  if (arguments.seed_file.empty()) return SecretKey::generate(suite.curve);
  const Storage<std::uint8_t> seed =
      secret_from_hex(read_private(arguments.seed_file, "a seed")->text());
  if (seed.empty()) {
    throw std::invalid_argument(arguments.seed_file +
                                " is not a seed in hex; the words of a mnemonic are not one");
  }
  return SecretKey::from_seed(seed, arguments.key_path);
}

SecretKey saved_key(const Arguments& arguments) {
  if (arguments.password_file.empty()) return SecretKey::load(arguments.key_file);
  return SecretKey::load_keystore(arguments.key_file,
                                  read_private(arguments.password_file, "a password")->text());
}

void save(const SecretKey& key, const Arguments& arguments) {
  if (arguments.password_file.empty()) return key.save(arguments.output);
  key.save_keystore(arguments.output, read_private(arguments.password_file, "a password")->text());
}

}  // namespace

ExitStatus keygen(const Arguments& arguments) {
  if (arguments.output == "-") {
    throw std::invalid_argument("a secret key never goes to standard output; give -o a new file");
  }
  const Suite suite = suite_of(arguments);
  if (!arguments.suite.proof_tag.empty() && suite.scheme != "pop") {
    throw std::invalid_argument("--proof-dst needs --scheme pop, as no other scheme makes proofs");
  }
  forbid_core_files();
  Output output("-", {});  // before a key is saved whose public half could not be shown
  Context context({.devices = {"cpu"}});
  ClaimCodec codec(context, suite, arguments.notation.encoding);
  Signer signer(suite);
  const SecretKey key = new_key(arguments, suite);
  Claim claim = {.keys = {signer.public_key(key)}};
  if (suite.scheme == "pop") claim.signature = signer.prove_possession(key);
  codec.from_compressed({&claim, 1});
  const json::BytesMember public_key = {"pk", std::get<Bytes>(claim.keys.front())};
  std::string text;
  if (suite.scheme == "pop") {
    json::append_byte_members(text, {}, {public_key, {"proof", claim.signature}},
                              arguments.notation.bytes);
  } else {
    json::append_byte_members(text, {}, {public_key}, arguments.notation.bytes);
  }
  save(key, arguments);
  output.write(text);
  output.finish();
  return all_computed;
}

ExitStatus sign(const Arguments& arguments) {
  forbid_core_files();
  const Suite suite = suite_of(arguments);
  Signer signer(suite);
  const SecretKey key = saved_key(arguments);
  Context context({.devices = {"cpu"}});
  ClaimCodec codec(context, suite, arguments.notation.encoding);
  Claim of_the_key = {.keys = {signer.public_key(key)}};
  codec.from_compressed({&of_the_key, 1});
  const Bytes& public_key = std::get<Bytes>(of_the_key.keys.front());
  Input input(arguments.input);
  Output output(arguments);
  FailureLog failures(input);
  const ByteText form = arguments.notation.bytes;
  const LineJob<Bytes, Claim> job{
      .records_in_a_batch = 1024,
      .compute =
          [&](std::span<const Bytes> messages) {
            std::vector<Claim> claims;
            for (Bytes& signature : signer.sign(key, messages))
              claims.push_back({.signature = std::move(signature)});
            codec.from_compressed(claims);
            return claims;
          },
      .answer =
          [&](std::string& text, Echo echo, const Bytes& message, const Claim& claim) {
            json::append_byte_members(
                text, echo, {{"pk", public_key}, {"msg", message}, {"sig", claim.signature}}, form);
            return std::string_view();
          }};
  return job.run(*bytes_parser("msg", Labels::of(suite), form), input, output, failures);
}

}  // namespace pairbatch::cli
