#include <fmt/format.h>

#include "host/encoding/element_reader.hpp"
#include "host/encoding/parsers.hpp"
#include "host/protocols/eip_encoding.hpp"
#include "host/runtime/names.hpp"
#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

class MultiplesParser final : public Parser<Operands>, ElementReader {
 public:
  MultiplesParser(const GroupInfo& group, Numbers numbers)
      : ElementReader(pairbatch::curve(group.curve),
                      {{"p", {"points"}}, {"n", {"scalars"}}, usual("input")},
                      R"({"p": [[...], ...], "n": ["...", ...]})", numbers),
        group_(group),
        order_(integer_of(group.order)) {}

  ParsedRecord parse(std::string_view text, Operands& operands) override {
    operands = {};
    operands_ = &operands;
    return read(text);
  }

 private:
  enum Name : std::size_t { p, n, input };

  [[nodiscard]] bool lacks(std::size_t field) const override {
    return !has(field) && !has(field == input ? p : input);
  }

  void read_member(std::size_t field, Value value) override {
    if (field == input) return take_calldata(read_bytes(field, value));
    if (value.type() != simdjson::ondemand::json_type::array) {
      skip(value);
      return complain(
          fmt::format("\"{}\" must be a list, with an item for each multiple", name_of(field)));
    }
    auto& [elements, scalars] = *operands_;
    for (std::size_t count = 0; const Value item : value.get_array()) {
      if (++count > longest_list) {
        skip(item);
        if (count == longest_list + 1)
          complain(fmt::format("\"{}\" has over {} items", name_of(field), longest_list));
      } else if (field == n) {
        append(scalars, read_scalar(field, item, order_, group_.scalar_bytes));
      } else {
        elements.resize(elements.size() + group_.element_bytes);
        read_points(field, item, group_.coordinates,
                    std::span(elements).last(group_.element_bytes));
      }
    }
  }

  bool read_bare(Bytes& bytes, bool /*has_0x*/) override {
    take_calldata(bytes);
    return true;
  }

  void take_calldata(View calldata) {
    if (group_.curve != "bls12-381")
      return complain("calldata is EIP-2537's, which is for bls12-381");
    const signature::EipEncoding eip(curve_named(group_.curve));
    const pairing::Side side = group_.name == "g1" ? pairing::Side::p : pairing::Side::q;
    const std::size_t point = eip.point_bytes(side);
    const std::size_t term = point + group_.scalar_bytes;
    if (calldata.empty() || calldata.size() % term != 0) {
      return complain(fmt::format(
          "the input has {} bytes, and with --group {} it must be one or more terms of {}",
          calldata.size(), group_.name, term));
    }
    for (; !calldata.empty(); calldata = calldata.subspan(term)) {
      append(operands_->first, eip.element_of(calldata.first(point), side));
      append(operands_->second, calldata.first(term).subspan(point));
    }
  }

  void conclude() override {
    if (has(input)) {
      if (has(p) || has(n)) complain(R"(the record has both an "input" and "p" or "n"; keep one)");
      return;
    }
    require(p);
    require(n);
    const std::size_t points = operands_->first.size() / group_.element_bytes;
    const std::size_t scalars = operands_->second.size() / group_.scalar_bytes;
    if (points != scalars)
      complain(fmt::format("the record has {} points and {} scalars", points, scalars));
  }

  GroupInfo group_;
  mpz_class order_;
  Operands* operands_ = nullptr;
};

}  // namespace

OwnedParser<Operands> multiples_parser(const GroupInfo& group, Numbers numbers) {
  return std::make_unique<MultiplesParser>(group, numbers);
}

}  // namespace pairbatch
