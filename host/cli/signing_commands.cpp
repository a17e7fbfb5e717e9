// The two commands that hold a secret key.

#include <filesystem>
#include <stdexcept>

#include <pairbatch/signer.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/line_job.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/bytes_parser.hpp"

namespace pairbatch::cli {

ExitStatus keygen(const Arguments& arguments) {
  if (arguments.output == "-") {
    throw std::invalid_argument("a secret key never goes to standard output; give -o a new file");
  }
  const Suite suite = suite_of(arguments);
  Signer signer(suite);
  const SecretKey key = SecretKey::generate(suite.curve);
  const Bytes public_key = signer.public_key(key);
  std::string text;
  if (suite.scheme == "pop") {
    json::append_hex_members(text, {},
                             {{"pk", public_key}, {"proof", signer.prove_possession(key)}});
  } else {
    json::append_hex_members(text, {}, {{"pk", public_key}});
  }
  key.save(arguments.output);
  write_text("-", text);
  return all_computed;
}

ExitStatus sign(const Arguments& arguments) {
  std::error_code absent;
  if (std::filesystem::equivalent(arguments.key_file, arguments.output, absent)) {
    throw std::invalid_argument("-o names the key file, which would be lost; name another");
  }
  Signer signer(suite_of(arguments));
  const SecretKey key = SecretKey::load(arguments.key_file);
  const Bytes public_key = signer.public_key(key);
  Input input(arguments.input);
  Output output(arguments.output);
  FailureLog failures(input);
  BytesParser parser("msg");
  const LineJob<Bytes, Bytes> job{
      .records_in_a_batch = 1024,
      .compute = [&](std::span<const Bytes> messages) { return signer.sign(key, messages); },
      .answer =
          [&](std::string& text, std::string_view id, const Bytes& message,
              const Bytes& signature) {
            json::append_hex_members(text, id,
                                     {{"pk", public_key}, {"msg", message}, {"sig", signature}});
            return std::string_view();
          }};
  job.run(parser, input, output, failures);
  return failures.conclude();
}

}  // namespace pairbatch::cli
