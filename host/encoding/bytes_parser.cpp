#include "host/encoding/bytes_parser.hpp"

#include "host/encoding/object_reader.hpp"

namespace pairbatch {

class BytesParser::Reader final : ObjectReader {
 public:
  Reader(const std::string& key, Labels labels)
      : ObjectReader({key}, "{\"" + key + R"(": "..."})", std::move(labels)) {}

  ParsedRecord parse(std::string_view line, Bytes& bytes) {
    bytes_ = &bytes;
    return read(line);
  }

 private:
  void read_member(std::size_t key, Value value) override {
    *bytes_ = read_bytes(key, value, in_record);
  }

  void conclude() override { require(0); }

  Bytes* bytes_ = nullptr;
};

BytesParser::BytesParser(const std::string& key, Labels labels)
    : reader_(std::make_unique<Reader>(key, std::move(labels))) {}

BytesParser::~BytesParser() = default;

ParsedRecord BytesParser::parse(std::string_view line, Bytes& bytes) {
  return reader_->parse(line, bytes);
}

}  // namespace pairbatch
