#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pairbatch/suite.hpp>
#include <simdjson.h>

#include "host/encoding/labels.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch {

// Reads a line that holds one JSON object: its syntax, its "id", its labels, and keys that are
// repeated, unknown or in capitals. A subclass reads the values of its own keys.
class ObjectReader {
 public:
  virtual ~ObjectReader() = default;

 protected:
  using Value = simdjson::ondemand::value;

  // Where a value is: the number of lists and objects around it.
  enum Depth { in_record = 1, in_list = 2 };

  // The keys are in lower case. The example shows a record in messages.
  ObjectReader(std::vector<std::string> keys, std::string example, Labels labels);

  ParsedRecord read(std::string_view line);

  // Keys go by their place in the constructor's list.
  virtual void read_member(std::size_t key, Value value) = 0;
  virtual void conclude() = 0;
  [[nodiscard]] virtual bool is_of_a_key() const { return false; }

  [[nodiscard]] const std::string& name_of(std::size_t key) const { return keys_[key]; }
  [[nodiscard]] bool has(std::size_t key) const { return seen_[key]; }
  void require(std::size_t key);

  // The first complaint is kept. Reading goes on, so that a bad record's id is still found.
  void complain(std::string cause);

  // Every value that is not read must be skipped, which checks its syntax.
  static void skip(Value value, Depth depth);

  // Exports write null where a row has no value. If this one is, it has now been skipped.
  static bool skip_null(Value value, Depth depth);

  // The string that should hold hex; or nothing, and a complaint.
  std::optional<std::string_view> hex_text(std::size_t key, Value value, Depth depth);

  // A string of bytes in hex; or a complaint.
  Bytes read_bytes(std::size_t key, Value value, Depth depth);

 private:
  void read_object(std::string_view line);
  void read_id(simdjson::ondemand::document& document, Value value);
  void read_label(std::size_t key, Value value);

  std::vector<std::string> keys_;  // the subclass's, then "id", and then the labels
  std::size_t id_key_;
  Labels labels_;
  std::vector<std::pair<std::size_t, std::string_view>> given_labels_;
  std::string example_;
  simdjson::ondemand::parser parser_;
  std::vector<bool> seen_;
  std::vector<std::string_view> unknown_keys_;
  ParsedRecord parsed_;
};

}  // namespace pairbatch
