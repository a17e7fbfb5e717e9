#include "host/runtime/vector_files.hpp"

#include <stdexcept>

#include "host/support/hex.hpp"

namespace pairbatch {
namespace {

// Appends a first byte and `count` elements: those of the list, then zeros.
void append_tagged(std::vector<std::uint8_t>& bytes, std::size_t first, simdjson::dom::array list,
                   std::size_t count, std::size_t width) {
  bytes.push_back(static_cast<std::uint8_t>(first));
  std::size_t offset = bytes.size();
  bytes.resize(offset + count * width);
  for (const std::string_view digits : list) {
    if (decode_hex(digits, std::span(bytes).subspan(offset, width)) != HexResult::ok) {
      throw std::logic_error("a built-in known answer is not hex");
    }
    offset += width;
  }
}

}  // namespace

void append_element(std::vector<std::uint8_t>& bytes, const pairing::Curve& curve,
                    simdjson::dom::array coordinates) {
  const std::size_t points =
      std::min(coordinates.size() / 2, static_cast<std::size_t>(curve.genus()));
  append_tagged(bytes, points, coordinates, curve.coordinates(), curve.field.bytes());
}

void append_value(std::vector<std::uint8_t>& bytes, const pairing::Curve& curve,
                  simdjson::dom::array coefficients) {
  append_tagged(bytes, 0, coefficients, curve.embedding_degree(), curve.field.bytes());
}

}  // namespace pairbatch
