#include "host/encoding/key_parser.hpp"

#include "host/encoding/object_reader.hpp"

namespace pairbatch {

class KeyParser::Reader final : ObjectReader {
 public:
  explicit Reader(Labels labels)
      : ObjectReader({"pk", "proof", "proofs"}, R"({"pk": "..."})", std::move(labels)) {}

  ParsedRecord parse(std::string_view line, TableKey& key) {
    key = {};
    key_ = &key;
    return read(line);
  }

 private:
  enum Key : std::size_t { pk, proof, proofs };

  void read_member(std::size_t key, Value value) override {
    if (key == pk) {
      key_->key = read_bytes(key, value, in_record);
    } else if (skip_null(value, in_record)) {
      return;
    } else if (key == proof) {
      key_->proof = read_bytes(key, value, in_record);
    } else {
      skip(value, in_record);
      complain(R"(a line of the table has one key; write its "proof", not "proofs")");
    }
  }

  void conclude() override { require(pk); }
  [[nodiscard]] bool is_of_a_key() const override { return true; }

  TableKey* key_ = nullptr;
};

KeyParser::KeyParser(Labels labels) : reader_(std::make_unique<Reader>(std::move(labels))) {}

KeyParser::~KeyParser() = default;

ParsedRecord KeyParser::parse(std::string_view line, TableKey& key) {
  return reader_->parse(line, key);
}

}  // namespace pairbatch
