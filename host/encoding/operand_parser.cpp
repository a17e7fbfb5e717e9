#include "host/encoding/operand_parser.hpp"

#include <gmpxx.h>

#include <fmt/format.h>

#include "host/encoding/element_reader.hpp"
#include "host/support/hex.hpp"
#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

using Second = OperandParser::Second;

constexpr std::size_t most_scalar_bytes = 512;

std::vector<std::string> keys_for(Second second) {
  if (second == Second::nothing) return {"p"};
  return {"p", second == Second::element_q ? "q" : "n"};
}

const char* example_for(Second second) {
  if (second == Second::nothing) return R"({"p": [...]})";
  return second == Second::element_q ? R"({"p": [...], "q": [...]})"
                                     : R"({"p": [...], "n": "..."})";
}

}  // namespace

class OperandParser::Reader final : ElementReader {
 public:
  Reader(const GroupInfo& group, Second second, Numbers numbers)
      : ElementReader(pairbatch::curve(group.curve), keys_for(second), example_for(second),
                      numbers),
        group_(group),
        order_(integer_of(group.order)),
        second_(second) {}

  ParsedRecord parse(std::string_view line, Operands& operands) {
    operands_ = &operands;
    return read(line);
  }

 private:
  void conclude() override {
    require(0);
    if (second_ != Second::nothing) require(1);
  }

  void read_member(std::size_t key, Value value) override {
    Bytes& operand = key == 0 ? operands_->first : operands_->second;
    if (key == 1 && second_ == Second::scalar_n) return read_scalar(key, value, operand);
    operand.resize(group_.element_bytes);
    if (group_.name == "gt") return read_pairing_value(key, value, operand);
    read_points(key, value, group_.coordinates, operand);
  }

  void read_scalar(std::size_t key, Value value, Bytes& scalar) {
    const auto text = hex_text(key, value, in_record);
    if (!text) return;
    std::array<std::uint8_t, most_scalar_bytes> given{};
    const bool is_decimal = numbers() == Numbers::decimal;
    const HexResult result = is_decimal ? decode_decimal(*text, given) : decode_hex(*text, given);
    if (numbers() == Numbers::unstated && could_be_decimal_or_hex(*text)) {
      complain("\"n\" could be decimal or hex; write 0x before hex, or pass --numbers hex|decimal");
    }
    if (result == HexResult::too_large) {
      complain(fmt::format("\"n\" has over {} bits", 8 * most_scalar_bytes));
    } else if (result != HexResult::ok) {
      complain(fmt::format("\"n\" is not {0}; write it as {0} digits, with no sign",
                           is_decimal ? "decimal" : "hex"));
    }
    scalar = big_endian(integer_of(given) % order_, group_.scalar_bytes);
  }

  GroupInfo group_;
  mpz_class order_;
  Second second_;
  Operands* operands_ = nullptr;
};

OperandParser::OperandParser(const GroupInfo& group, Second second, Numbers numbers)
    : reader_(std::make_unique<Reader>(group, second, numbers)) {}

OperandParser::~OperandParser() = default;

ParsedRecord OperandParser::parse(std::string_view line, Operands& operands) {
  return reader_->parse(line, operands);
}

}  // namespace pairbatch
