#include <gmpxx.h>

#include <fmt/format.h>

#include "host/encoding/element_reader.hpp"
#include "host/encoding/parsers.hpp"
#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

constexpr std::size_t most_scalar_bytes = 512;

// What `pair` writes is an element of gt.
std::vector<FieldName> fields_for(const GroupInfo& group, Second second) {
  std::vector<FieldName> fields = {{"p"}};
  if (group.name == "gt") fields.front().others = {"value"};
  if (second != Second::nothing) fields.push_back(usual(second == Second::element_q ? "q" : "n"));
  return fields;
}

const char* example_for(Second second) {
  if (second == Second::nothing) return R"({"p": [...]})";
  return second == Second::element_q ? R"({"p": [...], "q": [...]})"
                                     : R"({"p": [...], "n": "..."})";
}

class OperandParser final : public Parser<Operands>, ElementReader {
 public:
  OperandParser(const GroupInfo& group, Second second, Numbers numbers)
      : ElementReader(pairbatch::curve(group.curve), fields_for(group, second), example_for(second),
                      numbers),
        group_(group),
        order_(integer_of(group.order)),
        second_(second) {}

  ParsedRecord parse(std::string_view text, Operands& operands) override {
    operands_ = &operands;
    return read(text);
  }

 private:
  void conclude() override {
    if (!has(0) && group_.name != "gt" && mentions("\"value\""))
      complain(R"(the record has no "p", and its "value" is in gt; pass --group gt)");
    require(0);
    if (second_ != Second::nothing) require(1);
  }

  void read_member(std::size_t field, Value value) override {
    Bytes& operand = field == 0 ? operands_->first : operands_->second;
    if (field == 1 && second_ == Second::scalar_n) return read_scalar(field, value, operand);
    operand.resize(group_.element_bytes);
    if (group_.name == "gt") return read_gt_element(field, value, operand);
    read_points(field, value, group_.coordinates, operand);
  }

  void read_scalar(std::size_t field, Value value, Bytes& scalar) {
    const auto [text, is_a_number] = read_digits(field, value);
    const auto refuse = [&](std::string_view cause) {
      complain(fmt::format("\"{}\" {}", name_of(field), cause));
    };
    const bool is_decimal = numbers() == Numbers::decimal;
    if (is_a_number && !is_decimal)
      refuse(
          "has a number in place of a hex string; write it in quotes, or pass --numbers decimal");
    if (numbers() == Numbers::unstated && could_be_decimal_or_hex(text))
      refuse("could be decimal or hex; write 0x before hex, or pass --numbers hex|decimal");
    std::array<std::uint8_t, most_scalar_bytes> given{};
    const HexResult result = is_decimal ? decode_decimal(text, given) : decode_hex(text, given);
    if (result == HexResult::too_large) {
      refuse(fmt::format("has over {} bits", 8 * most_scalar_bytes));
    } else if (result != HexResult::ok) {
      refuse(fmt::format("is not {0}; write it as {0} digits, with no sign",
                         is_decimal ? "decimal" : "hex"));
    }
    scalar = big_endian(integer_of(given) % order_, group_.scalar_bytes);
  }

  GroupInfo group_;
  mpz_class order_;
  Second second_;
  Operands* operands_ = nullptr;
};

}  // namespace

OwnedParser<Operands> operand_parser(const GroupInfo& group, Second second, Numbers numbers) {
  return std::make_unique<OperandParser>(group, second, numbers);
}

}  // namespace pairbatch
