#include "host/encoding/claim_parser.hpp"

#include <charconv>
#include <initializer_list>
#include <limits>

#include <fmt/format.h>

#include "host/encoding/object_reader.hpp"

namespace pairbatch {

class ClaimParser::Reader final : ObjectReader {
 public:
  Reader(Labels labels, Options options)
      : ObjectReader(
            {"pk", "pks", "pk_index", "pk_indices", "msg", "msgs", "sig", "proof", "proofs"},
            R"({"pk": "...", "msg": "...", "sig": "..."})", std::move(labels)),
        options_(options) {}

  ParsedRecord parse(std::string_view line, Claim& claim) {
    claim = {.vouched = options_.trusts_keys};
    claim_ = &claim;
    return read(line);
  }

 private:
  enum Key : std::size_t { pk, pks, pk_index, pk_indices, msg, msgs, sig, proof, proofs };

  void read_member(std::size_t key, Value value) override {
    if (key == proofs && skip_null(value, in_record)) return;
    if (key != pks && key != pk_indices && key != msgs && key != proofs) {
      read_item(key, value, in_record);
    } else if (value.type() == simdjson::ondemand::json_type::array) {
      read_list(key, value);
    } else {
      skip(value, in_record);
      complain(fmt::format("\"{}\" must be a list", name_of(key)));
    }
  }

  void read_list(std::size_t key, Value list) {
    std::size_t count = 0;
    for (const Value item : list.get_array()) {
      if (++count <= longest_list) {
        read_item(key, item, in_list);
      } else {
        skip(item, in_list);
      }
    }
    if (count <= longest_list) return;
    complain(
        fmt::format("\"{}\" has {} items, and the limit is {}", name_of(key), count, longest_list));
  }

  void read_item(std::size_t key, Value value, Depth depth) {
    if (key == pk || key == pks) {
      claim_->keys.emplace_back(read_bytes(key, value, depth));
    } else if (key == pk_index || key == pk_indices) {
      claim_->keys.emplace_back(read_index(key, value, depth));
    } else if (key == msg || key == msgs) {
      claim_->messages.push_back(read_bytes(key, value, depth));
    } else if (key == proofs) {
      claim_->proofs.push_back(skip_null(value, depth) ? Bytes() : read_bytes(key, value, depth));
    } else {
      claim_->signature = read_bytes(key, value, depth);
    }
  }

  std::size_t read_index(std::size_t key, Value value, Depth depth) {
    std::string_view token = value.raw_json_token();
    token = token.substr(0, token.find_first_of(" \t\r"));
    skip(value, depth);
    // from_chars leaves this if the number is larger still, and it too is past every table.
    std::size_t index = std::numeric_limits<std::size_t>::max();
    const char* end = token.data() + token.size();
    if (std::from_chars(token.data(), end, index).ptr != end) {
      complain(fmt::format("\"{}\" takes whole numbers from 0, without quotes", name_of(key)));
    }
    return index;
  }

  // The first of the keys is the one to ask for.
  void require_one_of(std::initializer_list<Key> keys) {
    std::optional<Key> found;
    for (const Key key : keys) {
      if (!has(key)) continue;
      if (found) {
        complain(fmt::format(R"(the record has both "{}" and "{}"; keep one)", name_of(*found),
                             name_of(key)));
      }
      found = key;
    }
    if (!found) require(*keys.begin());
  }

  void conclude() override {
    require_one_of({pk, pks, pk_index, pk_indices});
    if (!options_.has_key_table && (has(pk_index) || has(pk_indices))) {
      complain("an index needs a table of keys; pass --keys FILE");
    }
    const bool has_key_list = has(pks) || has(pk_indices);
    if (has(proof)) {
      claim_->kind = Claim::Kind::possession;
      if (has(sig) || has(msg) || has(msgs)) {
        complain(R"(the record is ambiguous: it has a "proof" and also a message or signature; )"
                 R"(give each a record of its own, or list the keys' proofs as "proofs")");
      }
      if (has_key_list) complain(R"(a "proof" is of one key; write "pk" or "pk_index")");
      return;
    }
    require_one_of({msg, msgs});
    require(sig);
    if (has_key_list) {
      claim_->kind = has(msgs) ? Claim::Kind::aggregate : Claim::Kind::fast_aggregate;
      if (options_.allows_no_keys && has(msg) && claim_->keys.empty())
        claim_->kind = Claim::Kind::sync_aggregate;
    } else if (has(msgs)) {
      complain(R"("msgs" needs a key for each message; write "pks" or "pk_indices")");
    }
  }

  [[nodiscard]] bool is_of_a_key() const override { return has(proof); }

  Options options_;
  Claim* claim_ = nullptr;
};

ClaimParser::ClaimParser(Labels labels, Options options)
    : reader_(std::make_unique<Reader>(std::move(labels), options)) {}

ClaimParser::~ClaimParser() = default;

ParsedRecord ClaimParser::parse(std::string_view line, Claim& claim) {
  return reader_->parse(line, claim);
}

}  // namespace pairbatch
