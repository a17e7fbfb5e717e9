#pragma once

#include <memory>
#include <string_view>

#include <pairbatch/suite.hpp>

#include "host/encoding/labels.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch {

// Reads one line of JSON into a claim, whose kind follows from the record's keys. Lengths and
// counts are left to the verifier, for which they are verdicts.
class ClaimParser {
 public:
  // Of keys, messages or proofs. Two bytes of a line can ask for a pairing, which takes a thousand.
  static constexpr std::size_t longest_list = std::size_t{1} << 17;

  struct Options {
    bool has_key_table = false;   // without one, an index is an error
    bool trusts_keys = false;     // only then are they vouched for
    bool allows_no_keys = false;  // a fast aggregate of none is then a sync aggregate
  };

  ClaimParser(Labels labels, Options options);
  ClaimParser(const ClaimParser&) = delete;
  ClaimParser& operator=(const ClaimParser&) = delete;
  ~ClaimParser();

  ParsedRecord parse(std::string_view line, Claim& claim);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairbatch
