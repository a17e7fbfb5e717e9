#include "host/encoding/element_reader.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch {
namespace {

class PairParser final : public Parser<Bytes>, ElementReader {
 public:
  PairParser(CurveInfo curve, Numbers numbers)
      : ElementReader(std::move(curve), {{"p"}, {"q"}}, R"({"p": [...], "q": [...]})", numbers) {}

  ParsedRecord parse(std::string_view text, Bytes& record) override {
    record.resize(curve().record_bytes);
    record_ = record;
    return read(text);
  }

 private:
  enum Name : std::size_t { p, q };

  void conclude() override {
    require(p);
    require(q);
  }

  void read_member(std::size_t field, Value value) override {
    read_points(field, value, field == p ? curve().p_coordinates : curve().q_coordinates,
                record_.subspan(field * record_.size() / 2, record_.size() / 2));
  }

  std::span<std::uint8_t> record_;
};

}  // namespace

OwnedParser<Bytes> pair_parser(CurveInfo curve, Numbers numbers) {
  return std::make_unique<PairParser>(std::move(curve), numbers);
}

}  // namespace pairbatch
