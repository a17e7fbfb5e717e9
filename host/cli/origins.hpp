#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/failure_log.hpp"
#include "host/cli/output.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch::cli {

// What must be remembered of a batch of JSON Lines until its results are written.
class Origins {
 public:
  void add(std::uint64_t line, const ParsedRecord& parsed) {
    origins_.push_back({line, static_cast<std::uint32_t>(parsed.id.size()),
                        static_cast<std::uint32_t>(parsed.error.size())});
    notes_.append(parsed.id).append(parsed.error);
  }

  // Ids can be long, so a batch also ends when they take too much room.
  [[nodiscard]] bool is_full() const { return notes_.size() > most_note_bytes; }

  void clear() {
    origins_.clear();
    notes_.clear();
  }

  // Writes a line for each record. For one that was read, answer(text, index, id) appends its
  // result and returns an empty view, or returns the cause of an error.
  template <class Answer>
  void write_results(Output& output, FailureLog& failures, const Answer& answer) const {
    std::string text;
    std::string_view notes = notes_;
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      const Origin& origin = origins_[i];
      const std::string_view id = notes.substr(0, origin.id_bytes);
      std::string_view cause = notes.substr(origin.id_bytes, origin.error_bytes);
      notes.remove_prefix(id.size() + cause.size());

      if (cause.empty()) cause = answer(text, i, id);
      if (!cause.empty()) {
        json::append_error(text, id, cause, origin.line);
        failures.add(origin.line, cause);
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
    std::uint64_t line = 0;
    std::uint32_t id_bytes = 0;     // in notes_
    std::uint32_t error_bytes = 0;  // in notes_, after the id
  };

  std::vector<Origin> origins_;
  std::string notes_;
};

}  // namespace pairbatch::cli
