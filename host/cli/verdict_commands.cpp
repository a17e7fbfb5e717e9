// The two commands that say whether each record is valid.

#include <pairbatch/pairbatch.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/key_table.hpp"
#include "host/cli/line_job.hpp"
#include "host/cli/verdict_lines.hpp"
#include "host/encoding/advice.hpp"
#include "host/encoding/claim_codec.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch::cli {
namespace {

struct Judgement {
  std::optional<Verdict> verdict;
  std::string reason;
};

std::vector<Judgement> judgements_on(std::span<const Claim> given, ClaimCodec& codec,
                                     const Judge& judge) {
  std::vector<Claim> converted;
  if (!codec.changes_nothing()) {
    converted.assign(given.begin(), given.end());
    codec.to_compressed(converted);
  }
  std::vector<Judgement> judgements;
  for (const std::optional<Verdict> verdict : judge(converted.empty() ? given : converted)) {
    const bool has_a_reason = verdict && verdict != Verdict::valid;
    judgements.push_back(
        {verdict, has_a_reason ? codec.explain(given[judgements.size()], *verdict) : ""});
  }
  return judgements;
}

}  // namespace

ExitStatus write_verdicts(const Arguments& arguments, ClaimSource& source, Input& input,
                          Context& context, const Judge& judge) {
  const Suite& suite = source.suite();
  ClaimCodec codec(context, suite, source.encoding());
  Output output(arguments);
  FailureLog failures(input);
  bool has_a_valid_one = false;
  bool has_a_mismatch = false;
  const LineJob<Claim, Judgement> job{
      .records_in_a_batch = records_in_a_batch(arguments.options),
      .compute = [&](std::span<const Claim> claims) { return judgements_on(claims, codec, judge); },
      .answer = [&](std::string& text, Echo echo, const Claim&,
                    const Judgement& judgement) -> std::string_view {
        const auto& [verdict, reason] = judgement;
        if (!verdict) return "the record is too large for this server; verify it without --server";
        json::append_validity(text, echo, verdict == Verdict::valid, reason);
        if (verdict != Verdict::valid) failures.add_invalid();
        has_a_valid_one = has_a_valid_one || verdict == Verdict::valid;
        has_a_mismatch = has_a_mismatch || verdict == Verdict::mismatch;
        return {};
      },
      .further_bytes =
          [](const Claim& claim) {
            const std::size_t parts = std::max(claim.keys.size(), claim.messages.size());
            return 512 * ((parts > 1 ? parts : 0) + claim.proofs.size());
          },
      .context = &context,
      .needs_records = !arguments.allow_empty};
  const ExitStatus status = job.run(source.parser(), input, output, failures);
  if (has_a_mismatch && !has_a_valid_one) {
    tell(fmt::format("no signature is valid under the scheme {} and the tag {:?}; {}", suite.scheme,
                     suite.tag, source.likely_mistake()));
  }
  return status;
}

ExitStatus verify(const Arguments& arguments) {
  require_one_reader_of_standard_input(arguments);
  if (arguments.on_server) return verify_on_server(arguments);
  ClaimSource source(arguments);
  Input input(arguments.input);
  Context context(arguments.options);
  Verifier verifier(context, source.suite());
  if (source.takes_key_table()) load_key_table(arguments, context, verifier);
  return write_verdicts(arguments, source, input, context, [&](std::span<const Claim> claims) {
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
  const auto judge = [&](std::span<const Bytes> inputs) {
    std::vector<Judgement> judgements;
    for (const Verdict verdict : context.check(arguments.curve, inputs)) {
      const bool is_refused = verdict != Verdict::valid && verdict != Verdict::mismatch;
      const Bytes& its_input = inputs[judgements.size()];
      judgements.push_back(
          {verdict, is_refused ? explain_check(arguments.curve, its_input, verdict) : ""});
    }
    return judgements;
  };
  const LineJob<Bytes, Judgement> job{
      .records_in_a_batch = records_in_a_batch(arguments.options),
      .compute = judge,
      .answer = [&](std::string& text, Echo echo, const Bytes&,
                    const Judgement& judgement) -> std::string_view {
        if (!judgement.reason.empty()) return judgement.reason;
        json::append_validity(text, echo, judgement.verdict == Verdict::valid);
        if (judgement.verdict == Verdict::mismatch) failures.add_invalid();
        return {};
      },
      .context = &context,
      .needs_records = !arguments.allow_empty};
  return job.run(*bytes_parser("input", {arguments.curve}, arguments.notation.bytes), input, output,
                 failures);
}

}  // namespace pairbatch::cli
