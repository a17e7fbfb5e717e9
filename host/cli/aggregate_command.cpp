// Many signed records in, and one out.

#include <set>
#include <stdexcept>

#include <pairbatch/pairbatch.hpp>

#include "host/cli/failure_log.hpp"
#include "host/cli/key_table.hpp"
#include "host/cli/output.hpp"
#include "host/cli/record_reader.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/claim_codec.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch::cli {
namespace {

// The one record that comes out must be one that `verify` can read.
constexpr std::size_t most_signers = longest_list;
constexpr std::size_t most_input_bytes = std::size_t{128} << 20;

template <class Item>
struct Signed {
  std::vector<Item> items;
  std::vector<Position> positions;
};

template <class Item>
Signed<Item> read_signed(Input& input, Parser<Item>& parser, FailureLog& failures) {
  RecordReader records(input);
  Signed<Item> all;
  std::size_t bytes = 0;
  for (Item item; const std::optional<ReadRecord> record = records.next(parser, item);) {
    bytes += record->bytes;
    if (bytes > most_input_bytes || all.items.size() == most_signers) {
      throw std::runtime_error(
          fmt::format("{} has over {} records or 128 MiB; aggregate it in parts", input.name(),
                      with_commas(most_signers)));
    }
    if (record->parsed.error.empty()) {
      all.items.push_back(std::move(item));
      all.positions.push_back(record->position);
    } else {
      failures.add(record->position, record->parsed.error);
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

  std::string line_with(Bytes signature, ByteText form) && {
    const bool is_fast = scheme_ == "pop" && messages_.size() == 1;
    claim.kind = is_fast ? Claim::Kind::fast_aggregate : Claim::Kind::aggregate;
    if (is_fast) messages_of_keys_.resize(1);
    for (const Bytes* message : messages_of_keys_) claim.messages.push_back(*message);
    if (std::ranges::all_of(claim.proofs, &Bytes::empty)) claim.proofs.clear();
    claim.signature = std::move(signature);
    return json::line_of_aggregate(claim, form);
  }

  Claim claim;

 private:
  std::string scheme_;
  std::set<Bytes> messages_;
  std::vector<const Bytes*> messages_of_keys_;
};

class Aggregator {
 public:
  Aggregator(const Arguments& arguments, Context& context, Input& input, FailureLog& failures)
      : arguments_(arguments),
        suite_(suite_of(arguments)),
        verifier_(context, suite_),
        codec_(context, suite_, arguments.notation.encoding),
        input_(input),
        failures_(failures) {
    if (arguments.key_table) load_key_table(arguments, context, verifier_);
  }

  std::string valid_records_as_one() {
    const Signed<Claim> records = read_signed(
        input_,
        *claim_parser(Labels::of(suite_), {.has_key_table = arguments_.key_table.has_value(),
                                           .trusts_keys = arguments_.trust_keys,
                                           .form = arguments_.notation.bytes}),
        failures_);
    std::vector<Claim> claims = with_decoded_signatures(records.items);
    JointClaim joint(suite_);
    std::vector<Point> taken;
    for (std::size_t i = 0; const Verdict verdict : verifier_.verify(claims)) {
      const Claim& given = records.items[i];
      const std::string fault = verdict == Verdict::valid ? std::string(joint.add(given))
                                                          : codec_.explain(given, verdict);
      if (fault.empty()) {
        taken.push_back(std::move(claims[i].decoded_signature));
      } else {
        failures_.add(records.positions[i], fault);
      }
      ++i;
    }
    return taken.empty() ? ""
                         : std::move(joint).line_with(sum_of(taken), arguments_.notation.bytes);
  }

  // Nothing in a bare sum says what was left out of it, so one bad record spoils it.
  std::string bare_sum() {
    const ByteText form = arguments_.notation.bytes;
    Signed<Bytes> records =
        read_signed(input_, *bytes_parser("sig", Labels::of(suite_), form), failures_);
    std::vector<Claim> given(records.items.size());
    for (std::size_t i = 0; i < given.size(); ++i) given[i].signature = std::move(records.items[i]);
    std::vector<Point> points;
    for (Claim& claim : with_decoded_signatures(given)) {
      const std::size_t i = points.size();
      const Verdict verdict = points.emplace_back(std::move(claim.decoded_signature)).verdict;
      if (verdict != Verdict::valid)
        failures_.add(records.positions[i], codec_.explain(given[i], verdict));
    }
    std::string line;
    if (failures_.count() == 0 && !points.empty())
      json::append_byte_members(line, {}, {{"sig", sum_of(points)}}, form);
    return line;
  }

 private:
  std::vector<Claim> with_decoded_signatures(std::vector<Claim> claims) {
    codec_.to_compressed(claims);
    std::vector<Bytes> signatures(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) signatures[i] = std::move(claims[i].signature);
    for (auto claim = claims.begin(); Point & point : verifier_.decode_signatures(signatures))
      claim++->decoded_signature = std::move(point);
    return claims;
  }

  Bytes sum_of(std::span<const Point> signatures) {
    Claim claim = {.signature = verifier_.aggregate(signatures)};
    codec_.from_compressed({&claim, 1});
    return claim.signature;
  }

  const Arguments& arguments_;
  Suite suite_;
  Verifier verifier_;
  ClaimCodec codec_;
  Input& input_;
  FailureLog& failures_;
};

}  // namespace

ExitStatus aggregate(const Arguments& arguments) {
  require_one_reader_of_standard_input(arguments);
  Input input(arguments.input);
  Output output(arguments);
  Context context(arguments.options);
  FailureLog failures(input);
  Aggregator aggregator(arguments, context, input, failures);
  const std::string line =
      arguments.unverified ? aggregator.bare_sum() : aggregator.valid_records_as_one();
  require_no_doubts(context);
  if (failures.count() > 0)
    tell(count_of(failures.count(), "record", "records") + " cannot be aggregated");
  if (line.empty() && failures.count() == 0)
    throw std::runtime_error(input.name() + " has no records");
  if (line.empty()) throw std::runtime_error("no aggregate was written");
  if (line.size() > RecordSplitter::longest_record)
    throw std::runtime_error(
        "the aggregate would be a line of over 16 MiB; aggregate it in parts, or name keys by "
        "index");
  output.write(line);
  output.finish();
  return failures.count() == 0 ? all_computed : some_records_failed;
}

}  // namespace pairbatch::cli
