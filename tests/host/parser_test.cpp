#include <gmock/gmock.h>

#include "host/encoding/parsers.hpp"

namespace pairbatch {
namespace {

using ::testing::HasSubstr;

template <class Item>
std::string error_of(const OwnedParser<Item>& parser, std::string line, Item& item) {
  const std::size_t length = line.size();
  line.resize(length + record_padding);
  return parser->parse(std::string_view(line).substr(0, length), item).error;
}

class RecordParserTest : public ::testing::Test {
 protected:
  // What follows a line in its buffer is the next line, not blank space.
  ParsedRecord parse(const std::string& line) {
    buffer_ = line + "\n" + std::string(record_padding, '7');
    record.assign(10, 0xee);
    return parser_->parse(std::string_view(buffer_).substr(0, line.size()), record);
  }

  static std::string nested(std::size_t levels) {
    return R"({"p": [], "q": [], "x": )" + std::string(levels, '[') + std::string(levels, ']') +
           "}";
  }

  Bytes record;

 private:
  OwnedParser<Bytes> parser_ = pair_parser(curve("e2-toy"));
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
      {R"({"p": [], "q": []},)", "more text follows"},
      {R"({"p": [], "q": []} {"p": [], "q": []})", "more text follows"},
      {R"({"p": [)", "cut short"},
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
  const auto parser = pair_parser(curve("h2-toy"));
  Bytes record(26, 0xee);
  const auto error = [&](const std::string& line) { return error_of(parser, line, record); };
  EXPECT_EQ(error(R"({"p": ["1", "2"], "q": ["3", "4", "5", "6"]})"), "");
  EXPECT_EQ(record,
            (Bytes{1, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 5, 0, 0, 6}));
  EXPECT_THAT(error(R"({"p": ["1", "2", "3"], "q": []})"), HasSubstr("the third is not 1"));
  EXPECT_THAT(error(R"({"p": ["1"], "q": []})"), HasSubstr("a general divisor 4"));
  EXPECT_THAT(error(R"({"p": [["1", "2"], ["3", "4"]], "q": []})"), HasSubstr("nested lists"));
  EXPECT_THAT(error(R"({"p": [], "q": ["1", "2", "3", "4", "5", "6"]})"),
              HasSubstr("has 6 coordinates"));
}

TEST(RecordParser, OverAPrimeFieldPHasTwoCoordinatesAndQFour) {
  const auto parser = pair_parser(curve("bn254"));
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

TEST(RecordParser, SnarkjsPointsAreDecimalAndHaveAThirdCoordinate) {
  const auto parser = pair_parser(curve("bn254"));
  const auto read = [&](const std::string& p, const std::string& q) {
    Bytes record;
    const std::string error = error_of(parser, R"({"p": )" + p + R"(, "q": )" + q + "}", record);
    return error.empty() ? record : Bytes(error.begin(), error.end());
  };
  const Bytes expected = read(R"(["a", "10"])", R"(["b", "c", "d", "e"])");
  ASSERT_EQ(expected.size(), 258);
  EXPECT_EQ(read(R"(["10", "16", "1"])", R"([["11", "12"], ["13", "14"], ["1", "0"]])"), expected);
  EXPECT_EQ(read("[10, 16, 1]", "[[11, 12], [13, 14]]"), expected);
  EXPECT_EQ(read(R"(["0a", "10", "1"])", R"([["0xb", "12"], ["13", "14"]])"), expected);
  EXPECT_EQ(read(R"(["0", "1", "0"])", "[[1, 0], [1, 0], [0, 0]]"), Bytes(258));
  for (const char* q :
       {"[[1, 2], [3, 4], [2, 0]]", "[[1, 2], [3, 4], [1, 1]]", "[[5, 2], [3, 4], [0, 0]]",
        "[[1, 2, 3], [4]]", "[[1, 2, 3, 4]]", R"(["1", "2", "3", "4", "1", "0"])"}) {
    const Bytes error = read("[]", q);
    EXPECT_THAT(std::string(error.begin(), error.end()), HasSubstr(R"("q" has )")) << q;
  }
}

TEST(BytesParser, Base64IsStrictAndNeverTakesHex) {
  const auto parser = bytes_parser("msg", Labels::of(with_tags({})), ByteText::base64);
  Bytes bytes;
  const auto error = [&](const std::string& text) {
    return error_of(parser, R"({"msg": ")" + text + "\"}", bytes);
  };
  for (const auto& [text, expected] : std::vector<std::pair<std::string, Bytes>>{
           {"", {}}, {"/w==", {0xff}}, {R"(\/\/8=)", {0xff, 0xff}}, {"abcd", {0x69, 0xb7, 0x1d}}}) {
    EXPECT_EQ(error(text), "") << text;
    EXPECT_EQ(bytes, expected) << text;
  }
  for (const char* text : {"/w", "/x==", "_w==", "AA=A", "====", "AAAA AAAA"})
    EXPECT_THAT(error(text), HasSubstr("is not base64")) << text;
  for (const char* text : {"0xAB", "0123456789abcdef"})
    EXPECT_THAT(error(text), HasSubstr("looks like hex")) << text;
}

TEST(BytesParser, BytesAreNeverPadded) {
  const auto parser = bytes_parser("msg", Labels::of(with_tags({})));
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
  EXPECT_THAT(error_of(parser, R"({"text": "12"})", bytes), HasSubstr(R"(has no "msg")"));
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
      {R"({"publicKey": [170], "pop": "bb"})", {possession, {a}, {}, b}},
      {R"({"attesting_indices": ["7"], "signing_root": "0xaa", "signature": "bb"})",
       {fast_aggregate, {7U}, {a}, b}},
      {R"({"pubkey": "0xAA", "pk": "aa", "msg": [], "sig": "bb"})", {single, {a}, {{}}, b}},
      {R"({"validator_index": 3, "pk": "aa", "message": "a note", "msg": "aa", "sig": "bb"})",
       {single, {a}, {a}, b}},
  };
  const auto parser = claim_parser(Labels::of(with_tags({})), {.has_key_table = true});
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
      {R"({"pk": ["aa"], "msg": "", "sig": ""})", "a list, but not of bytes"},
      {R"({"pk": [256], "msg": "", "sig": ""})", "from 0 to 255"},
      {R"({"pk": true, "msg": "", "sig": ""})", "another kind of value"},
      {R"({"pk": "", "message": "hello", "sig": ""})", R"("message" is not hex)"},
      {R"({"pk": "aa", "pubkey": "ab", "msg": "", "sig": ""})",
       R"("pk" and "pubkey", and they differ)"},
      {R"({"pubkey": "aa", "pubkeys": [], "msg": "", "sig": ""})",
       R"(both "pubkey" and "pubkeys")"},
      {R"({"pk": "", "proof": "", "message": "aa", "signature": "bb"})", "ambiguous"},
      {R"({"pk": "", "PK": "", "msg": "", "sig": ""})", R"(the key "pk" is repeated)"},
      {R"({"pk_index": -1, "proof": ""})", "whole numbers"},
      {R"({"pk_index": 1.5, "proof": ""})", "whole numbers"},
      {R"({"pk_index": "0x1", "proof": ""})", "whole numbers"},
      {R"({"pk_index": [1], "proof": ""})", "whole numbers"},
      {R"({"pk_index": 01, "proof": ""})", "not valid JSON"},
      {R"({"pk_index": 1, "proof": ""})", "pass --keys"},
  };
  const auto parser = claim_parser(Labels::of(with_tags({})), {});
  Claim claim;
  for (const auto& [line, cause] : cases) {
    EXPECT_THAT(error_of(parser, line, claim), HasSubstr(cause)) << line;
  }
}

TEST_F(RecordParserTest, AnIdIsKeptAsItWasWritten) {
  for (const std::string id :
       {"7", "1.10", "123456789012345678901234567890", "null", R"("a\"\u00e9 ")", "\"caf\xc3\xa9\"",
        "[1, [2]]", R"({"a": {}})", "[]"}) {
    EXPECT_EQ(parse(R"({"id": )" + id + R"( , "p": [], "q": []})").echo.id, id);
    EXPECT_EQ(parse(R"({"p": [], "q": [], "ID":)" + id + "}").echo.id, id);
    EXPECT_EQ(parse(R"({"p": [1, {}, 3], "q": 4, "id": )" + id + "}").echo.id, id);
  }
}

TEST_F(RecordParserTest, NestingStopsAtThirtyTwoLevels) {
  EXPECT_EQ(parse(nested(31)).error, "");
  EXPECT_THAT(parse(nested(32)).error, HasSubstr("nested over 32 deep"));
  EXPECT_THAT(parse(nested(1'000'000)).error, HasSubstr("nested over 32 deep"));
}

}  // namespace
}  // namespace pairbatch
