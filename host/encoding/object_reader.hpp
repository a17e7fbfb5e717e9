#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <simdjson.h>

#include "host/encoding/labels.hpp"
#include "host/encoding/notation.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch {

// Names are in lower case.
struct FieldName {
  std::string_view ours;

  // Other tools' names. Records may have long carried notes under these, so one is read only where
  // the record lacks ours.
  std::vector<std::string_view> others = {};

  bool is_wrapper = false;  // it holds an object, whose members count as the record's
};

// With the names that other tools usually give it.
FieldName usual(std::string_view ours);

// Reads a record that is one JSON object: its syntax, its "id", its labels, and names that are
// repeated, unknown, in capitals or another tool's. A subclass reads the values of its own fields.
class ObjectReader {
 public:
  virtual ~ObjectReader() = default;

 protected:
  using Value = simdjson::ondemand::value;

  // The example shows a record in messages.
  ObjectReader(std::vector<FieldName> fields, std::string example, Labels labels,
               ByteText form = ByteText::hex);

  ParsedRecord read(std::string_view text);

  // Fields go by their place in the constructor's list.
  virtual void read_member(std::size_t field, Value value) = 0;
  virtual void conclude() = 0;
  [[nodiscard]] virtual bool lacks(std::size_t field) const { return !has(field); }
  [[nodiscard]] virtual bool is_of_a_key() const { return false; }

  // Of a record that is no object, but a string of bytes. False if that cannot stand for one.
  virtual bool read_bare(Bytes& /*bytes*/, bool /*has_0x*/) { return false; }

  // As this record has it.
  [[nodiscard]] std::string_view name_of(std::size_t field) const { return states_[field].name; }
  [[nodiscard]] bool has(std::size_t field) const { return states_[field].is_read; }
  [[nodiscard]] bool mentions(std::string_view text) const {
    return text_.find(text) != std::string_view::npos;
  }
  void require(std::size_t field);

  // The first complaint is kept. Reading goes on, so that a bad record's id is still found.
  void complain(std::string cause);
  void refute(std::string reason);  // unless there is a complaint, the record is not valid
  void note_hex() { parsed_.echo.is_hex = true; }

  // Every value that is not read must be skipped, which checks its syntax.
  static void skip(Value value);

  // Exports write null where a row has no value. If this one is, it has now been skipped.
  static bool skip_null(Value value);

  // These give a value, or else a complaint. Bytes are a string or a list of numbers. An integer
  // may be in quotes, and one past 64 bits is nothing.
  std::string_view read_text(std::size_t field, Value value);
  std::string_view read_json(Value value);  // as it was written
  Bytes read_bytes(std::size_t field, Value value);
  std::optional<std::uint64_t> read_integer(std::size_t field, Value value);

 private:
  struct State {
    std::string_view name;
    bool is_read = false;
    std::string_view text = {};  // its JSON
  };
  struct OtherName {
    std::size_t field;
    std::string_view name;
    std::string_view text;
    bool is_chosen = false;
  };

  bool take_bare();
  void read_members(simdjson::ondemand::object object);
  void choose_other_names();
  void read_other_names(simdjson::ondemand::object object);
  void read_field(std::size_t field, Value value);
  [[nodiscard]] std::size_t field_named(std::string_view name) const;
  [[nodiscard]] bool could_be_data(std::string_view text) const;
  [[nodiscard]] std::string_view text_from(std::string_view token);

  std::vector<FieldName> fields_;  // the subclass's, then "id", and then the labels
  std::size_t id_field_;
  Labels labels_;
  std::string example_;
  ByteText form_;
  simdjson::ondemand::parser parser_;
  simdjson::ondemand::parser second_parser_;  // the first one's strings are still in use
  simdjson::ondemand::document document_;

  // Of the record that is being read.
  std::string_view text_;
  std::vector<State> states_;
  std::vector<OtherName> other_names_;
  std::vector<std::string_view> unknown_names_;
  std::vector<std::pair<std::size_t, std::string_view>> given_labels_;
  ParsedRecord parsed_;
};

}  // namespace pairbatch
