#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include <fmt/format.h>

#include "host/encoding/object_reader.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch {
namespace {

class ClaimParser final : public Parser<Claim>, ObjectReader {
 public:
  ClaimParser(Labels labels, ClaimOptions options)
      : ObjectReader({usual("pk"), usual("pks"), usual("pk_index"), usual("pk_indices"),
                      usual("msg"), usual("msgs"), usual("sig"), usual("proof"), usual("proofs")},
                     R"({"pk": "...", "msg": "...", "sig": "..."})", std::move(labels),
                     options.form),
        options_(options) {}

  ParsedRecord parse(std::string_view text, Claim& claim) override {
    claim = {.vouched = options_.trusts_keys};
    claim_ = &claim;
    return read(text);
  }

 private:
  enum Name : std::size_t { pk, pks, pk_index, pk_indices, msg, msgs, sig, proof, proofs };

  // A record has one of each.
  static constexpr std::array of_keys = {pk, pks, pk_index, pk_indices};
  static constexpr std::array of_messages = {msg, msgs};

  [[nodiscard]] bool has_any(std::span<const Name> names) const {
    return std::ranges::any_of(names, [&](Name name) { return has(name); });
  }

  // A "signature" beside a "proof" is read, lest the verdict on the one be taken for the other's.
  [[nodiscard]] bool lacks(std::size_t field) const override {
    if (field <= pk_indices) return !has_any(of_keys);
    if (field <= msgs) return !has_any(of_messages);
    return !has(field) && !has(sig);
  }

  void read_member(std::size_t field, Value value) override {
    if (field == proofs && skip_null(value)) return;
    if (field != pks && field != pk_indices && field != msgs && field != proofs) {
      read_item(field, value);
    } else if (value.type() == simdjson::ondemand::json_type::array) {
      read_list(field, value);
    } else {
      skip(value);
      complain(fmt::format("\"{}\" must be a list", name_of(field)));
    }
  }

  void read_list(std::size_t field, Value list) {
    std::size_t count = 0;
    for (const Value item : list.get_array()) {
      if (++count <= longest_list) {
        read_item(field, item);
      } else {
        skip(item);
      }
    }
    if (count <= longest_list) return;
    complain(fmt::format("\"{}\" has {} items, and the limit is {}", name_of(field), count,
                         longest_list));
  }

  void read_item(std::size_t field, Value value) {
    if (field == pk || field == pks) {
      claim_->keys.emplace_back(read_bytes(field, value));
    } else if (field == pk_index || field == pk_indices) {
      constexpr std::size_t past_every_table = std::numeric_limits<std::size_t>::max();
      claim_->keys.emplace_back(read_integer(field, value).value_or(past_every_table));
    } else if (field == msg || field == msgs) {
      claim_->messages.push_back(read_bytes(field, value));
    } else if (field == proofs) {
      claim_->proofs.push_back(skip_null(value) ? Bytes() : read_bytes(field, value));
    } else {
      claim_->signature = read_bytes(field, value);
    }
  }

  void recognise_a_source() {
    constexpr std::array<std::pair<const char*, const char*>, 3> sources = {
        {{"\"withdrawal_credentials\"", "eth-deposit"},
         {"\"fee_recipient\"", "eth-registration"},
         {"\"round\"", "drand"}}};
    for (const auto& [field, source] : sources) {
      if (!mentions(field)) continue;
      complain(fmt::format(R"(the record has no "msg", but has {}; pass --from {} to build one)",
                           field, source));
    }
  }

  // The first of them is the one to ask for.
  void require_one_of(std::span<const Name> names) {
    std::optional<Name> found;
    for (const Name name : names) {
      if (!has(name)) continue;
      if (found) {
        complain(fmt::format(R"(the record has both "{}" and "{}"; keep one)", name_of(*found),
                             name_of(name)));
      }
      found = name;
    }
    if (!found) require(names.front());
  }

  void conclude() override {
    if (!has_any(of_messages) && !(has(proof) && has_any(of_keys))) recognise_a_source();
    require_one_of(of_keys);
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
    require_one_of(of_messages);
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

  ClaimOptions options_;
  Claim* claim_ = nullptr;
};

}  // namespace

OwnedParser<Claim> claim_parser(Labels labels, ClaimOptions options) {
  return std::make_unique<ClaimParser>(std::move(labels), options);
}

}  // namespace pairbatch
