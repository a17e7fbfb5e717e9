#include "host/encoding/object_reader.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch {
namespace {

class KeyParser final : public Parser<TableKey>, ObjectReader {
 public:
  KeyParser(Labels labels, ByteText form)
      : ObjectReader({usual("pk"), usual("proof"), usual("proofs")}, R"({"pk": "..."})",
                     std::move(labels), form) {}

  ParsedRecord parse(std::string_view text, TableKey& key) override {
    key = {};
    key_ = &key;
    return read(text);
  }

 private:
  enum Name : std::size_t { pk, proof, proofs };

  void read_member(std::size_t field, Value value) override {
    if (field == pk) {
      key_->key = read_bytes(field, value);
    } else if (skip_null(value)) {
      return;
    } else if (field == proof) {
      key_->proof = read_bytes(field, value);
    } else {
      skip(value);
      complain(R"(a line of the table has one key; write its "proof", not "proofs")");
    }
  }

  bool read_bare(Bytes& bytes, bool /*has_0x*/) override {
    key_->key = std::move(bytes);
    return true;
  }

  void conclude() override { require(pk); }
  [[nodiscard]] bool is_of_a_key() const override { return true; }

  TableKey* key_ = nullptr;
};

}  // namespace

OwnedParser<TableKey> key_parser(Labels labels, ByteText form) {
  return std::make_unique<KeyParser>(std::move(labels), form);
}

}  // namespace pairbatch
