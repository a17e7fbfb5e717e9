// The two commands that say whether each record is valid.

#include <pairbatch/pairbatch.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/key_table.hpp"
#include "host/cli/line_job.hpp"
#include "host/cli/suite_options.hpp"
#include "host/cli/verdict_lines.hpp"
#include "host/encoding/bytes_parser.hpp"
#include "host/encoding/claim_parser.hpp"

namespace pairbatch::cli {

ExitStatus write_verdicts(const Arguments& arguments, Input& input, const Context* context,
                          const Judge& judge) {
  Output output(arguments);
  FailureLog failures(input);
  ClaimParser parser(Labels::of(suite_of(arguments)),
                     {.has_key_table = arguments.key_table || context == nullptr,
                      .trusts_keys = arguments.trust_keys,
                      .allows_no_keys = arguments.allow_no_keys});
  const LineJob<Claim, std::optional<Verdict>> job{
      .records_in_a_batch = records_in_a_batch(arguments.options),
      .compute = judge,
      .answer = [&](std::string& text, std::string_view id, const Claim&,
                    std::optional<Verdict> verdict) -> std::string_view {
        if (!verdict) return "the record is too large for this server; verify it without --server";
        const bool valid = verdict == Verdict::valid;
        json::append_validity(text, id, valid, valid ? "" : describe(*verdict));
        if (!valid) failures.add_invalid();
        return {};
      },
      .further_bytes =
          [](const Claim& claim) {
            const std::size_t parts = std::max(claim.keys.size(), claim.messages.size());
            return 512 * ((parts > 1 ? parts : 0) + claim.proofs.size());
          },
      .context = context,
      .needs_records = !arguments.allow_empty};
  return job.run(parser, input, output, failures);
}

ExitStatus verify(const Arguments& arguments) {
  if (arguments.on_server) return verify_on_server(arguments);
  require_one_reader_of_standard_input(arguments);
  const Suite suite = suite_of(arguments);
  Input input(arguments.input);
  Context context(arguments.options);
  Verifier verifier(context, suite);
  if (arguments.key_table) load_key_table(*arguments.key_table, suite, verifier);
  return write_verdicts(arguments, input, &context, [&](std::span<const Claim> claims) {
    const std::vector<Verdict> verdicts = verifier.verify(claims);
    return std::vector<std::optional<Verdict>>(verdicts.begin(), verdicts.end());
  });
}

ExitStatus check(const Arguments& arguments) {
  Input input(arguments.input);
  Context context(arguments.options);
  context.check(arguments.curve, {});  // refuses a curve that has no EIP before any input is read
  Output output(arguments);
  FailureLog failures(input);
  BytesParser parser("input", {arguments.curve});
  const LineJob<Bytes, Verdict> job{
      .records_in_a_batch = records_in_a_batch(arguments.options),
      .compute =
          [&](std::span<const Bytes> inputs) { return context.check(arguments.curve, inputs); },
      .answer =
          [&](std::string& text, std::string_view id, const Bytes&, Verdict verdict) {
            if (verdict != Verdict::valid && verdict != Verdict::mismatch) return describe(verdict);
            json::append_validity(text, id, verdict == Verdict::valid);
            if (verdict == Verdict::mismatch) failures.add_invalid();
            return std::string_view();
          },
      .context = &context,
      .needs_records = !arguments.allow_empty};
  return job.run(parser, input, output, failures);
}

}  // namespace pairbatch::cli
