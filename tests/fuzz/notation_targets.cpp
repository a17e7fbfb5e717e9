// The readers of other tools' files. Each must read two spellings of one thing alike.

#include <nlohmann/json.hpp>

#include <pairbatch/pairbatch.hpp>

#include "host/cli/record_splitter.hpp"
#include "host/encoding/advice.hpp"
#include "host/encoding/drand.hpp"
#include "host/encoding/ethereum.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/parsers.hpp"
#include "host/support/memory_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace pairbatch::fuzz {
namespace {

using Json = nlohmann::ordered_json;

// The records, each as another library reads it. What it cannot read is null.
Json records_in(const std::string& text, std::vector<std::uint64_t>* lines = nullptr) {
  cli::Input input(MemoryFile(text).path());
  cli::RecordSplitter splitter(input);
  Json records = Json::array();
  while (const std::optional<cli::RecordText> record = splitter.next({})) {
    insist(records.size() <= text.size(), "every record takes some input");
    insist(record->text.find_first_not_of(" \t\r\n") != std::string_view::npos ||
               !record->fault.empty(),
           "no record is blank");
    const Json value = Json::parse(record->text, nullptr, false);
    records.push_back(value.is_discarded() ? Json() : value);
    if (lines != nullptr) lines->push_back(record->position.line);
  }
  return records;
}

void test_record_bounds(std::string_view bytes) {
  const std::string text(bytes);
  const Json found = records_in(text);
  // That library stops at a zero byte, and recurses.
  if (text.find('\0') != std::string::npos || std::ranges::count(text, '[') > 200) return;

  const Json whole = Json::parse(text, nullptr, false);
  if (whole.is_array()) {
    const std::string compact = whole.dump();
    insist(records_in(compact) == whole, "an array on one line gives its items");
    insist(records_in(whole.dump(2)) == whole, "a pretty-printed array gives its items");
    insist(records_in(compact.substr(0, compact.size() - 1)).size() > whole.size(),
           "an array that is cut short has a fault");
  }
  if (whole.is_object()) {
    insist(records_in(whole.dump(1) + whole.dump() + "\n" + whole.dump(4)) ==
               Json({whole, whole, whole}),
           "objects follow one another, however they are printed");
  }

  // Among JSON Lines, nothing on one line can spoil the next.
  const std::string line = text.substr(0, text.find('\n'));
  std::vector<std::uint64_t> lines;
  const Json among = records_in("{}\n" + line + "\n{\"last\": 1}\n", &lines);
  insist(among.back() == Json({{"last", 1}}) && lines.back() == 3, "a bad line fails alone");
}

struct Reading {
  bool is_read = false;
  Claim claim;
};

Reading read_with(Parser<Claim>& parser, const std::string& text) {
  const std::string padded = text + std::string(record_padding, '}');
  Reading reading;
  const ParsedRecord parsed = parser.parse({padded.data(), text.size()}, reading.claim);
  std::string result;
  json::append_error(result, parsed.echo, parsed.error, {1});
  insist(result.find('\n') + 1 == result.size(), "a result is one line");
  reading.is_read = parsed.error.empty();
  return reading;
}

struct ServedFiles {
  void test(const std::string& text) {
    const Json value = Json::parse(text, nullptr, false);
    for (const OwnedParser<Claim>& parser : parsers) {
      const Reading first = read_with(*parser, text);
      if (!first.is_read || value.is_discarded() || value.dump().find("e+") != std::string::npos)
        continue;
      const auto [is_read, claim] = read_with(*parser, nlohmann::json(value).dump(2));
      insist(is_read && claim.keys == first.claim.keys && claim.messages == first.claim.messages &&
                 claim.signature == first.claim.signature,
             "a record means the same when it is sorted and pretty-printed");
    }
    const std::string padded = text + std::string(record_padding, '}');
    drand::Chain chain;
    if (chains->parse({padded.data(), text.size()}, chain).error.empty())
      insist(with_tags(chain.suite).scheme == "basic", "a chain that is read has a suite");
  }

  Labels labels = Labels::of(with_tags({}));
  OwnedParser<drand::Chain> chains = drand::chain_parser(ByteText::hex);
  std::array<OwnedParser<Claim>, 5> parsers = {
      ethereum::deposit_parser(labels, ByteText::hex, {}, [](ethereum::ForkVersion) {}),
      ethereum::registration_parser(labels, ByteText::hex, ethereum::mainnet),
      drand::round_parser({.is_chained = true}, ByteText::hex),
      claim_parser(labels, {.has_key_table = true}),
      claim_parser(labels, {.form = ByteText::base64})};
};

// The first byte chooses the curve, the group and the encoding.
struct Encodings {
  ElementCodec codec_for(std::uint8_t choice) {
    return {context, (choice & 1) != 0 ? "bn254" : "bls12-381", (choice & 2) != 0 ? "g2" : "g1",
            static_cast<Encoding>(choice / 4 % 3)};
  }

  void test(std::string_view given) {
    const auto choice = static_cast<std::uint8_t>(given.front());
    ElementCodec codec = codec_for(choice);
    const View bytes = bytes_of(given.substr(1));
    const Elements element = codec.decode({&bytes, 1});
    const Status status = element.statuses.front();
    count_outcome(choice % 12, static_cast<std::uint8_t>(status));
    Bytes compressed = copy_of(bytes);
    codec.to_compressed(std::array{&compressed});
    const bool has_its_width = compressed.size() == codec.group().info().compressed_bytes;
    if (status != Status::ok) {
      insist(!explain_bytes(codec, {"it", "g1", "g2"}, bytes, status).empty(),
             "a refusal has a cause");
      insist(!has_its_width || codec.group().decompress(compressed).statuses.front() != Status::ok,
             "a bad point stays bad");
      return;
    }
    insist(codec.encode(element.bytes).bytes == copy_of(bytes), "a point has one encoding");
    insist(codec.group().compress(element.bytes).bytes == compressed,
           "it is the same point when compressed");
  }

  Context context{{{"cpu"}}};
};

}  // namespace

Target record_bounds() {
  return {test_record_bounds,
          {"\xef\xbb\xbf{}\r\n \t\n\n{ }\r\r\nlast",
           R"([{"a": "}\",{", "b": [{"c": {}}, []]}, "0x00", null, [{}, 1], {"d": "\\"}])",
           "{\n \"a\": [\n  {\"b\": 1}\n ]\n}"}};
}

Target served_files() {
  const auto test = [files = std::make_shared<ServedFiles>()](std::string_view bytes) {
    if (bytes.find_first_not_of(" \t\r\n") != std::string_view::npos &&
        std::ranges::count(bytes, '[') < 200)
      files->test(std::string(bytes));
  };
  const auto zeros = [](std::size_t count) { return std::string(2 * count, '0'); };
  const Json deposit = {
      {"pubkey", zeros(48)},    {"withdrawal_credentials", zeros(32)}, {"amount", 32},
      {"signature", zeros(96)}, {"fork_version", "10000910"},          {"network_name", "hoodi"}};
  const Json message = {
      {"pubkey", zeros(48)}, {"fee_recipient", zeros(20)}, {"gas_limit", "1"}, {"timestamp", "2"}};
  return {
      test,
      {deposit.dump(), Json({{"entry", {{"message", message}, {"signature", zeros(96)}}}}).dump(),
       R"({"round": 7, "signature": "ab", "previous_signature": [1, 2], "id": {"a": 1}})",
       R"({"public_key": "ab", "schemeID": "bls-bn254-unchained-on-g1"})",
       R"({"pubkey": "0xAB", "pk": "ab", "message": "a note", "msg": "", "signature": "cd"})",
       R"({"publicKeys": ["/w=="], "messages": [""], "sig": "AAE="})"}};
}

Target encodings() {
  const auto state = std::make_shared<Encodings>();
  std::vector<std::string> seeds;
  for (char choice = 0; choice < 12; ++choice) {
    ElementCodec codec = state->codec_for(static_cast<std::uint8_t>(choice));
    const GroupInfo& info = codec.group().info();
    for (const Bytes& element : {info.generator, Bytes(info.element_bytes)}) {
      const Bytes bytes = codec.encode(element).bytes;
      seeds.push_back(choice + std::string(bytes.begin(), bytes.end()));
    }
  }
  return {[state](std::string_view bytes) {
            if (!bytes.empty()) state->test(bytes);
          },
          seeds};
}

}  // namespace pairbatch::fuzz
