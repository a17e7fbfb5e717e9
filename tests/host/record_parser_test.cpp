#include "host/encoding/record_parser.hpp"

#include <gmock/gmock.h>

#include "host/encoding/bytes_parser.hpp"
#include "host/encoding/claim_parser.hpp"

namespace pairbatch {
namespace {

using ::testing::HasSubstr;

template <class Parser, class Item>
std::string error_of(Parser& parser, std::string line, Item& item) {
  const std::size_t length = line.size();
  line.resize(length + line_padding);
  return parser.parse(std::string_view(line).substr(0, length), item).error;
}

class RecordParserTest : public ::testing::Test {
 protected:
  // What follows a line in its buffer is the next line, not blank space.
  ParsedRecord parse(const std::string& line) {
    buffer_ = line + "\n" + std::string(line_padding, '7');
    record.assign(10, 0xee);
    return parser_.parse(std::string_view(buffer_).substr(0, line.size()), record);
  }

  static std::string nested(std::size_t levels) {
    return R"({"p": [], "q": [], "x": )" + std::string(levels, '[') + std::string(levels, ']') +
           "}";
  }

  Bytes record;

 private:
  RecordParser parser_{curve("e2-toy")};
  std::string buffer_;
};

TEST_F(RecordParserTest, EverySpellingGivesTheSameBytes) {
  for (
      const char* line : {
          R"({"p": ["00f3", "0365"], "q": []})",
          R"({"q":[],"p":["00f3","0365"]})",
          " \t{ \"p\" : [ \"00f3\" , \"0365\" ] ,\t\"q\" : [ ] } ",
          R"({"P": ["00F3", "0x365"], "Q": []})",
          R"({"p": ["0Xf3", "0000000365"], "q": []})",
          R"({"\u0070": [" f3 ", "36\u0035"], "q": []})",
          R"({"note": "}\"", "p": ["f3", "365"], "n": 1, "N": [{"p": null}, true], "q": []})",
          R"({"p": ["f3", "365"], "q": [], "r": 88342353238919216479164875037145925658, "e": -1.5E+999})",
      }) {
    EXPECT_EQ(parse(line).error, "") << line;
    EXPECT_EQ(record, (Bytes{1, 0x00, 0xf3, 0x03, 0x65, 0, 0, 0, 0, 0})) << line;
  }
}

TEST_F(RecordParserTest, EachFaultIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"([{"p": [], "q": []}])", "JSON array"},
      {R"({"p": [], "q": []},)", "one record a line"},
      {R"({"p": [], "q": []} {"p": [], "q": []})", "more text follows"},
      {"{\"p\": [], \"q\": []}\r{\"p\": [], \"q\": []}", "bare CR"},
      {R"({"p": [)", "pretty-printed"},
      {R"({"p": ["1", "2)", "cut short"},
      {R"("p": [],)", "not a JSON object"},
      {R"({'p': [], 'q': []})", "double quotes"},
      {R"({"p": [], "q": [],})", "not valid JSON"},
      {R"({"p": [], "q": [], "x": [1 2]})", "not valid JSON"},
      {R"({"p": [], "q": [], "id": 01})", "not valid JSON"},
      {R"({"p": [], "q": [], "id": tru})", "not valid JSON"},
      {R"({"p": [], "q": [], "id": "\x"})", "not valid JSON"},
      {"{\"p\": [], \"q\": [], \"note\": \"caf\xe9\"}", "not UTF-8"},
      {R"({"p": [243, 869], "q": []})", R"("p" has a number in place of a hex string)"},
      {R"({"p": [], "q": [123456789012345678901234567890, "1"]})", R"("q" has a number)"},
      {R"({"p": [["1"], null], "q": []})", "another kind of value"},
      {R"({"p": null, "q": []})", R"("p" must be a list)"},
      {R"({"p": "00f3", "q": []})", R"("p" must be a list)"},
      {R"({"p": [], "q": [], "P": []})", R"(the key "p" is repeated)"},
      {R"({"a": 1, "p": [], "b": 2, "q": [], "a": 1})", R"(the key "a" is repeated)"},
      {R"({"p": []})", R"(has no "q")"},
      {R"({})", R"(has no "p")"},
      {R"({"p": ["1"], "q": []})", R"("p" has 1 coordinate;)"},
      {R"({"p": [], "q": ["1", "2", "3", "4"]})", R"("q" has 4 coordinates;)"},
      {R"({"p": ["10000", "1"], "q": []})", R"("p" has a coordinate outside the field)"},
      {R"({"p": ["12g4", "1"], "q": []})", "not hex"},
      {R"({"p": ["-1", "1"], "q": []})", "not hex"},
      {R"({"p": ["g", "1"], "q": []})", "not hex"},
      {R"({"p": ["", "1"], "q": []})", "not hex"},
      {R"({"p": ["0x", "1"], "q": []})", "not hex"},
      {R"({"p": ["not hex at all", "1"], "q": []})", "not hex"},
  };
  for (const auto& [line, cause] : cases) {
    EXPECT_THAT(parse(line).error, HasSubstr(cause)) << line;
    EXPECT_EQ(parse(R"({"p": [], "q": []})").error, "") << "after " << line;
  }
}

TEST(RecordParser, InGenusTwoAnElementHasNoneTwoOrFourCoordinates) {
  RecordParser parser(curve("h2-toy"));
  Bytes record(26, 0xee);
  const auto error = [&](const std::string& line) { return error_of(parser, line, record); };
  EXPECT_EQ(error(R"({"p": ["1", "2"], "q": ["3", "4", "5", "6"]})"), "");
  EXPECT_EQ(record,
            (Bytes{1, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 5, 0, 0, 6}));
  EXPECT_THAT(error(R"({"p": ["1", "2", "3"], "q": []})"), HasSubstr("a general divisor 4"));
  EXPECT_THAT(error(R"({"p": [], "q": ["1", "2", "3", "4", "5", "6"]})"),
              HasSubstr("has 6 coordinates"));
}

TEST(RecordParser, OverAPrimeFieldPHasTwoCoordinatesAndQFour) {
  RecordParser parser(curve("bn254"));
  Bytes record(258, 0xee);
  const auto error = [&](const std::string& line) { return error_of(parser, line, record); };
  EXPECT_EQ(error(R"({"p": ["1", "2"], "q": ["3", "4", "5", "6"]})"), "");
  Bytes expected(258);
  expected[0] = expected[129] = 1;
  std::uint8_t next = 1;
  for (const std::size_t last_byte : {32U, 64U, 161U, 193U, 225U, 257U})
    expected[last_byte] = next++;
  EXPECT_EQ(record, expected);
  EXPECT_THAT(error(R"({"p": [], "q": ["1", "2"]})"), HasSubstr("a point has 2 in g1 and 4 in g2"));
  EXPECT_THAT(error(R"({"p": ["1", "2", "3", "4"], "q": []})"), HasSubstr("has 4 coordinates"));
}

TEST(BytesParser, BytesAreNeverPadded) {
  BytesParser parser("msg", Labels::of(with_tags({})));
  Bytes bytes;
  for (const auto& [hex, expected] : std::vector<std::pair<std::string, Bytes>>{
           {"00aB", {0, 0xab}}, {" 0X0000 ", {0, 0}}, {"", {}}, {"0x", {}}}) {
    EXPECT_EQ(error_of(parser, R"({"MSG": ")" + hex + "\"}", bytes), "") << hex;
    EXPECT_EQ(bytes, expected) << hex;
  }
  EXPECT_THAT(error_of(parser, R"({"msg": "0x123"})", bytes), HasSubstr("odd number"));
  EXPECT_THAT(error_of(parser, R"({"msg": "hello"})", bytes), HasSubstr("not hex"));
  EXPECT_THAT(error_of(parser, R"({"msg": "0g"})", bytes), HasSubstr("not hex"));
  EXPECT_THAT(error_of(parser, R"({"msg": 12})", bytes), HasSubstr("a number in place of"));
  EXPECT_THAT(error_of(parser, R"({"message": "12"})", bytes), HasSubstr(R"(has no "msg")"));
}

TEST(ClaimParser, TheKeysOfARecordGiveItsKind) {
  using enum Claim::Kind;
  const Bytes a = {0xaa};
  const Bytes b = {0xbb};
  const std::vector<std::pair<std::string, Claim>> cases = {
      {R"({"pk": "aa", "msg": "", "sig": "bb"})", {single, {a}, {{}}, b}},
      {R"({"SIG": "bb", "Pk_Index": 7 , "msg": "aa"})", {single, {7U}, {a}, b}},
      {R"({"pks": ["aa", "bb"], "msgs": ["bb"], "sig": "aa"})", {aggregate, {a, b}, {b}, a}},
      {R"({"pks": [], "msgs": [], "sig": ""})", {aggregate}},
      {R"({"pks": ["aa"], "msg": "bb", "sig": "aa"})", {fast_aggregate, {a}, {b}, a}},
      {R"({"pk_indices": [0, 99999999999999999999], "msg": "bb", "sig": "aa"})",
       {fast_aggregate, {0U, SIZE_MAX}, {b}, a}},
      {R"({"pk": "aa", "proof": "bb"})", {possession, {a}, {}, b}},
  };
  ClaimParser parser(Labels::of(with_tags({})), {.has_key_table = true});
  Claim claim;
  for (const auto& [line, expected] : cases) {
    EXPECT_EQ(error_of(parser, line, claim), "") << line;
    EXPECT_EQ(claim.kind, expected.kind) << line;
    EXPECT_EQ(claim.keys, expected.keys) << line;
    EXPECT_EQ(claim.messages, expected.messages) << line;
    EXPECT_EQ(claim.signature, expected.signature) << line;
  }
}

TEST(ClaimParser, EachFaultIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({})", R"(has no "pk")"},
      {R"({"pk": "", "sig": ""})", R"(has no "msg")"},
      {R"({"pk": "", "msg": ""})", R"(has no "sig")"},
      {R"({"pk": "", "msg": "", "sig": "", "proof": ""})", "ambiguous"},
      {R"({"pks": [""], "proof": ""})", "of one key"},
      {R"({"pk": "", "pk_index": 0, "msg": "", "sig": ""})", R"(both "pk" and "pk_index")"},
      {R"({"pks": [], "msg": "", "msgs": [], "sig": ""})", R"(both "msg" and "msgs")"},
      {R"({"pk": "", "msgs": [""], "sig": ""})", R"(write "pks")"},
      {R"({"pks": "aa", "msg": "", "sig": ""})", R"("pks" must be a list)"},
      {R"({"pks": ["aa", "b"], "msg": "", "sig": ""})", R"("pks" has an odd number)"},
      {R"({"pk": ["aa"], "msg": "", "sig": ""})", "another kind of value"},
      {R"({"pk": "", "PK": "", "msg": "", "sig": ""})", R"(the key "pk" is repeated)"},
      {R"({"pk_index": -1, "proof": ""})", "whole numbers"},
      {R"({"pk_index": 1.5, "proof": ""})", "whole numbers"},
      {R"({"pk_index": "1", "proof": ""})", "whole numbers"},
      {R"({"pk_index": [1], "proof": ""})", "whole numbers"},
      {R"({"pk_index": 01, "proof": ""})", "not valid JSON"},
      {R"({"pk_index": 1, "proof": ""})", "pass --keys"},
  };
  ClaimParser parser(Labels::of(with_tags({})), {});
  Claim claim;
  for (const auto& [line, cause] : cases) {
    EXPECT_THAT(error_of(parser, line, claim), HasSubstr(cause)) << line;
  }
}

TEST_F(RecordParserTest, AnIdIsKeptAsItWasWritten) {
  for (const std::string id :
       {"7", "1.10", "123456789012345678901234567890", "null", R"("a\"\u00e9 ")", "\"caf\xc3\xa9\"",
        "[1, [2]]", R"({"a": {}})", "[]"}) {
    EXPECT_EQ(parse(R"({"id": )" + id + R"( , "p": [], "q": []})").id, id);
    EXPECT_EQ(parse(R"({"p": [], "q": [], "ID":)" + id + "}").id, id);
    EXPECT_EQ(parse(R"({"p": [1, {}, 3], "q": 4, "id": )" + id + "}").id, id);
  }
}

TEST_F(RecordParserTest, NestingStopsAtThirtyTwoLevels) {
  EXPECT_EQ(parse(nested(31)).error, "");
  EXPECT_THAT(parse(nested(32)).error, HasSubstr("nested over 32 deep"));
  EXPECT_THAT(parse(nested(1'000'000)).error, HasSubstr("nested over 32 deep"));
}

}  // namespace
}  // namespace pairbatch
