#include <gmpxx.h>

#include "host/encoding/element_reader.hpp"
#include "host/encoding/parsers.hpp"
#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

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
    if (field == 1 && second_ == Second::scalar_n) {
      operand = read_scalar(field, value, order_, group_.scalar_bytes);
      return;
    }
    operand.resize(group_.element_bytes);
    if (group_.name == "gt") return read_gt_element(field, value, operand);
    read_points(field, value, group_.coordinates, operand);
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
