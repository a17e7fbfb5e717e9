#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/failure_log.hpp"
#include "host/cli/output.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch::cli {

// What must be remembered of a batch of JSON records until its results are written.
class Origins {
 public:
  void add(Position position, const ParsedRecord& parsed) {
    origins_.push_back({position, static_cast<std::uint32_t>(parsed.echo.id.size()),
                        static_cast<std::uint32_t>(parsed.error.size()), parsed.echo.is_hex,
                        parsed.is_invalid});
    notes_.append(parsed.echo.id).append(parsed.error);
  }

  // Ids can be long, so a batch also ends when they take too much room.
  [[nodiscard]] bool is_full() const { return notes_.size() > most_note_bytes; }

  void clear() {
    origins_.clear();
    notes_.clear();
  }

  // Writes a line for each record. For one that was read, answer(text, index, echo) appends its
  // result and returns an empty view, or returns the cause of an error.
  template <class Answer>
  void write_results(Output& output, FailureLog& failures, const Answer& answer) const {
    std::string text;
    std::string_view notes = notes_;
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      const Origin& origin = origins_[i];
      const Echo echo = {notes.substr(0, origin.id_bytes), origin.is_hex};
      std::string_view cause = notes.substr(origin.id_bytes, origin.error_bytes);
      notes.remove_prefix(echo.id.size() + cause.size());

      if (cause.empty()) cause = answer(text, i, echo);
      if (origin.is_invalid) {
        json::append_validity(text, echo, false, cause);
        failures.add_invalid();
      } else if (!cause.empty()) {
        json::append_error(text, echo, cause, origin.position);
        failures.add(origin.position, cause);
      }
      if (text.size() >= write_bytes || i + 1 == origins_.size()) {
        output.write(text);
        text.clear();
      }
    }
  }

 private:
  static constexpr std::size_t most_note_bytes = std::size_t{8} << 20;
  static constexpr std::size_t write_bytes = 128UL * 1024;  // stays in the cache

  struct Origin {
    Position position;
    std::uint32_t id_bytes = 0;     // in notes_
    std::uint32_t error_bytes = 0;  // in notes_, after the id
    bool is_hex = false;
    bool is_invalid = false;
  };

  std::vector<Origin> origins_;
  std::string notes_;
};

}  // namespace pairbatch::cli
