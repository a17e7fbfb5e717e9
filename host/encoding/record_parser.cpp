#include "host/encoding/record_parser.hpp"

#include "host/encoding/element_reader.hpp"

namespace pairbatch {

class RecordParser::Reader final : ElementReader {
 public:
  Reader(CurveInfo curve, Numbers numbers)
      : ElementReader(std::move(curve), {"p", "q"}, R"({"p": [...], "q": [...]})", numbers) {}

  ParsedRecord parse(std::string_view line, std::span<std::uint8_t> record) {
    record_ = record;
    return read(line);
  }

 private:
  enum Key : std::size_t { p, q };

  void conclude() override {
    require(p);
    require(q);
  }

  void read_member(std::size_t key, Value value) override {
    read_points(key, value, key == p ? curve().p_coordinates : curve().q_coordinates,
                record_.subspan(key * record_.size() / 2, record_.size() / 2));
  }

  std::span<std::uint8_t> record_;
};

RecordParser::RecordParser(CurveInfo curve, Numbers numbers)
    : reader_(std::make_unique<Reader>(std::move(curve), numbers)) {}

RecordParser::~RecordParser() = default;

ParsedRecord RecordParser::parse(std::string_view line, std::span<std::uint8_t> record) {
  return reader_->parse(line, record);
}

}  // namespace pairbatch
