#include <fmt/format.h>

#include "host/encoding/object_reader.hpp"
#include "host/encoding/parsers.hpp"
#include "host/protocols/kzg.hpp"
#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

using Kind = KzgOpenings::Kind;

class KzgParser final : public Parser<KzgOpenings>, ObjectReader {
 public:
  explicit KzgParser(ByteText form)
      : ObjectReader({{"commitment", {"kzg_commitment"}},
                      {"commitments", {"kzg_commitments"}},
                      {"proof", {"kzg_proof"}},
                      {"proofs", {"kzg_proofs"}},
                      {"z"},
                      {"y"},
                      {"blob"},
                      {"blobs"},
                      {"cell_indices"},
                      {"cells"},
                      {"column"},
                      {"index"},
                      {.ours = "input", .is_wrapper = true}},
                     R"({"commitment", "z", "y", "proof"})", {"bls12-381"}, form) {}

  ParsedRecord parse(std::string_view text, KzgOpenings& openings) override {
    openings = {};
    openings_ = &openings;
    return read(text);
  }

 private:
  enum Name : std::size_t {
    commitment,
    commitments,
    proof,
    proofs,
    z,
    y,
    blob,
    blobs,
    cell_indices,
    cells,
    column,
    index
  };

  void read_member(std::size_t field, Value value) override {
    if (field == index) {
      index_ = read_index(field, value);
    } else if (field == commitment || field == proof || field == z || field == y || field == blob) {
      read_item(field, value);
    } else if (value.type() == simdjson::ondemand::json_type::array) {
      for (const Value item : value.get_array()) read_item(field, item);
    } else {
      skip(value);
      complain(fmt::format("\"{}\" must be a list", name_of(field)));
    }
  }

  Bytes read_index(std::size_t field, Value value) {
    return big_endian(read_integer(field, value).value_or(~std::uint64_t{0}),
                      sizeof(std::uint64_t));
  }

  void read_item(std::size_t field, Value value) {
    if (field == cell_indices) return append(openings_->places, read_index(field, value));
    const Kind kind = field >= cells ? Kind::cells : field >= blob ? Kind::blobs : Kind::points;
    const std::size_t width = field <= proofs ? kzg::point_bytes : kzg::sizes_of(kind).value;
    const Bytes bytes = read_bytes(field, value);
    if (bytes.size() != width)
      return complain(fmt::format("\"{}\" has {} bytes where it needs {}", name_of(field),
                                  bytes.size(), width));
    append(field <= commitments ? openings_->commitments
           : field <= proofs    ? openings_->proofs
           : field == z         ? openings_->places
                                : openings_->values,
           bytes);
  }

  // A sidecar's "index" is its column, or a blob's place in its block, which is not proved.
  void conclude() override {
    const bool has_cells = has(cells) || has(column) || has(cell_indices);
    const std::vector<Name> needed = has(column) ? std::vector{commitments, column, proofs, index}
                                     : has_cells
                                         ? std::vector{commitments, cell_indices, cells, proofs}
                                     : has(blobs) ? std::vector{blobs, commitments, proofs}
                                     : has(blob)  ? std::vector{blob, commitment, proof}
                                                  : std::vector{commitment, z, y, proof};
    for (const Name name : needed) require(name);
    for (std::size_t field = 0; field < index; ++field) {
      if (has(field) && std::ranges::count(needed, field) == 0)
        complain(fmt::format(
            R"(the record has a "{}", which is no part of the rest; give each kind of proof a record of its own)",
            name_of(field)));
    }
    openings_->kind = has_cells                 ? Kind::cells
                      : has(blob) || has(blobs) ? Kind::blobs
                                                : Kind::points;
    for (std::size_t at = 0; has(column) && at < openings_->commitments.size();
         at += kzg::point_bytes)
      append(openings_->places, index_);
  }

  KzgOpenings* openings_ = nullptr;
  Bytes index_;
};

}  // namespace

OwnedParser<KzgOpenings> kzg_parser(ByteText form) { return std::make_unique<KzgParser>(form); }

}  // namespace pairbatch
