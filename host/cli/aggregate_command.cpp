// Many signed records in, and one out.

#include <set>
#include <stdexcept>

#include <pairbatch/pairbatch.hpp>

#include "host/cli/failure_log.hpp"
#include "host/cli/key_table.hpp"
#include "host/cli/output.hpp"
#include "host/cli/record_lines.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/bytes_parser.hpp"
#include "host/encoding/claim_parser.hpp"
#include "host/encoding/json_text.hpp"

namespace pairbatch::cli {
namespace {

// The one record that comes out must be one that `verify` can read.
constexpr std::size_t most_signers = ClaimParser::longest_list;
constexpr std::size_t most_input_bytes = std::size_t{128} << 20;

template <class Item>
struct Signed {
  std::vector<Item> items;
  std::vector<std::uint64_t> lines;
};

template <class Item, class Parser>
Signed<Item> read_signed(Input& input, Parser& parser, FailureLog& failures) {
  RecordLines lines(input);
  Signed<Item> all;
  std::size_t bytes = 0;
  for (Item item; const std::optional<RecordLine> line = lines.next(parser, item);) {
    bytes += line->bytes;
    if (bytes > most_input_bytes || all.items.size() == most_signers) {
      throw std::runtime_error(
          fmt::format("{} has over {} records or 128 MiB; aggregate it in parts", input.name(),
                      with_commas(most_signers)));
    }
    if (line->parsed.error.empty()) {
      all.items.push_back(std::move(item));
      all.lines.push_back(line->number);
    } else {
      failures.add(line->number, line->parsed.error);
    }
  }
  return all;
}

// The claim that all of some valid claims make together.
class JointClaim {
 public:
  explicit JointClaim(const Suite& suite) : scheme_(suite.scheme) {}

  // Empty, or why one that is valid alone would spoil the whole.
  std::string_view add(const Claim& part) {
    if (part.kind == Claim::Kind::possession) return "a proof of possession is not a signature";
    if (!claim.keys.empty() && claim.keys.front().index() != part.keys.front().index())
      return "some records have keys and others indices; write all of them one way";
    if (claim.keys.size() + part.keys.size() > most_signers) return "the aggregate is full";
    const auto is_seen = [&](const Bytes& message) { return messages_.contains(message); };
    if (scheme_ == "basic" && std::ranges::any_of(part.messages, is_seen))
      return describe(Verdict::repeated_message);
    messages_.insert(part.messages.begin(), part.messages.end());
    for (std::size_t i = 0; i < part.keys.size(); ++i) {
      claim.keys.push_back(part.keys[i]);
      messages_of_keys_.push_back(
          &*messages_.find(part.messages[std::min(i, part.messages.size() - 1)]));
      claim.proofs.push_back(part.proofs.empty() ? Bytes() : part.proofs[i]);
    }
    return {};
  }

  std::string line_with(Bytes signature) && {
    const bool is_fast = scheme_ == "pop" && messages_.size() == 1;
    claim.kind = is_fast ? Claim::Kind::fast_aggregate : Claim::Kind::aggregate;
    if (is_fast) messages_of_keys_.resize(1);
    for (const Bytes* message : messages_of_keys_) claim.messages.push_back(*message);
    if (std::ranges::all_of(claim.proofs, &Bytes::empty)) claim.proofs.clear();
    claim.signature = std::move(signature);
    return json::line_of_aggregate(claim);
  }

  Claim claim;

 private:
  std::string scheme_;
  std::set<Bytes> messages_;
  std::vector<const Bytes*> messages_of_keys_;
};

std::string valid_records_as_one(const Arguments& arguments, const Suite& suite, Input& input,
                                 Verifier& verifier, FailureLog& failures) {
  ClaimParser parser(Labels::of(suite), {.has_key_table = arguments.key_table.has_value(),
                                         .trusts_keys = arguments.trust_keys});
  Signed<Claim> records = read_signed<Claim>(input, parser, failures);
  std::vector<Bytes> compressed;
  compressed.reserve(records.items.size());
  for (Claim& claim : records.items) compressed.push_back(std::move(claim.signature));
  for (auto claim = records.items.begin(); Point & point : verifier.decode_signatures(compressed))
    claim++->decoded_signature = std::move(point);

  JointClaim joint(suite);
  std::vector<Point> taken;
  for (std::size_t i = 0; const Verdict verdict : verifier.verify(records.items)) {
    Claim& claim = records.items[i];
    const std::string_view fault = verdict == Verdict::valid ? joint.add(claim) : describe(verdict);
    if (fault.empty()) {
      taken.push_back(std::move(claim.decoded_signature));
    } else {
      failures.add(records.lines[i], fault);
    }
    ++i;
  }
  return taken.empty() ? "" : std::move(joint).line_with(verifier.aggregate(taken));
}

// Nothing in a bare sum says what was left out of it, so one bad record spoils it.
std::string bare_sum(const Suite& suite, Input& input, Verifier& verifier, FailureLog& failures) {
  BytesParser parser("sig", Labels::of(suite));
  const Signed<Bytes> records = read_signed<Bytes>(input, parser, failures);
  const std::vector<Point> points = verifier.decode_signatures(records.items);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].verdict != Verdict::valid)
      failures.add(records.lines[i], describe(points[i].verdict));
  }
  std::string line;
  if (failures.count() == 0 && !points.empty())
    json::append_hex_members(line, {}, {{"sig", verifier.aggregate(points)}});
  return line;
}

}  // namespace

ExitStatus aggregate(const Arguments& arguments) {
  require_one_reader_of_standard_input(arguments);
  const Suite suite = suite_of(arguments);
  Input input(arguments.input);
  Output output(arguments);
  Context context(arguments.options);
  Verifier verifier(context, suite);
  if (arguments.key_table) load_key_table(*arguments.key_table, suite, verifier);
  FailureLog failures(input);
  const std::string line = arguments.unverified
                               ? bare_sum(suite, input, verifier, failures)
                               : valid_records_as_one(arguments, suite, input, verifier, failures);
  require_no_doubts(context);
  if (failures.count() > 0)
    tell(count_of(failures.count(), "record", "records") + " cannot be aggregated");
  if (line.empty() && failures.count() == 0)
    throw std::runtime_error(input.name() + " has no records");
  if (line.empty()) throw std::runtime_error("no aggregate was written");
  if (line.size() > LineReader::longest_line)
    throw std::runtime_error(
        "the aggregate would be a line of over 16 MiB; aggregate it in parts, or name keys by "
        "index");
  output.write(line);
  output.finish();
  return failures.count() == 0 ? all_computed : some_records_failed;
}

}  // namespace pairbatch::cli
