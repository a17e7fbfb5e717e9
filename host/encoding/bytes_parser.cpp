#include <fmt/format.h>

#include "host/encoding/object_reader.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch {
namespace {

class BytesParser final : public Parser<Bytes>, ObjectReader {
 public:
  BytesParser(std::string_view field, Labels labels, ByteText form)
      : ObjectReader({usual(field)}, fmt::format(R"({{"{}": "..."}})", field), std::move(labels),
                     form) {}

  ParsedRecord parse(std::string_view text, Bytes& bytes) override {
    bytes_ = &bytes;
    return read(text);
  }

 private:
  void read_member(std::size_t field, Value value) override { *bytes_ = read_bytes(field, value); }

  // A message could be meant as text.
  bool read_bare(Bytes& bytes, bool has_0x) override {
    *bytes_ = std::move(bytes);
    return has_0x || name_of(0) != "msg";
  }

  void conclude() override { require(0); }

  Bytes* bytes_ = nullptr;
};

}  // namespace

OwnedParser<Bytes> bytes_parser(std::string_view field, Labels labels, ByteText form) {
  return std::make_unique<BytesParser>(field, std::move(labels), form);
}

}  // namespace pairbatch
