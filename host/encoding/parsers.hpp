// A parser for each kind of record in docs/formats.md. Whether a point is on its curve is left to
// the device, and the lengths and counts in a claim to the verifier, for which they are verdicts.
#pragma once

#include <pairbatch/catalogue.hpp>
#include <pairbatch/group.hpp>

#include "host/encoding/labels.hpp"
#include "host/encoding/notation.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch {

// {"p": [...], "q": [...]}, as a raw record.
OwnedParser<Bytes> pair_parser(CurveInfo curve, Numbers numbers = Numbers::unstated);

// An element "p" of a group, and whatever goes with it. A scalar comes out modulo the group's
// order.
enum class Second : std::uint8_t { nothing, element_q, scalar_n };
struct Operands {
  Bytes first;
  Bytes second;
};
OwnedParser<Operands> operand_parser(const GroupInfo& group, Second second,
                                     Numbers numbers = Numbers::unstated);

// One string of bytes, such as {"msg": "..."}, or those bytes bare.
OwnedParser<Bytes> bytes_parser(std::string_view field, Labels labels,
                                ByteText form = ByteText::hex);

// A line of a key table: {"pk": "...", "proof": "..."}, or the key bare.
struct TableKey {
  Bytes key;
  Bytes proof;  // of possession; empty if the line has none
};
OwnedParser<TableKey> key_parser(Labels labels, ByteText form = ByteText::hex);

// Of keys, messages or proofs. Two bytes of a record can ask for a pairing, which takes a thousand.
constexpr std::size_t longest_list = std::size_t{1} << 17;

struct ClaimOptions {
  bool has_key_table = false;   // without one, an index is an error
  bool trusts_keys = false;     // only then are they vouched for
  bool allows_no_keys = false;  // a fast aggregate of none is then a sync aggregate
  ByteText form = ByteText::hex;
};

// The claim's kind follows from the record's fields.
OwnedParser<Claim> claim_parser(Labels labels, ClaimOptions options);

}  // namespace pairbatch
