#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "host/cli/commands.hpp"
#include "host/cli/doubts.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/record_reader.hpp"

namespace pairbatch::cli {

// Repeats the first few bad records on standard error. The results name them all.
class FailureLog {
 public:
  explicit FailureLog(const Input& input) : input_(input) {}

  void add(Position position, std::string_view cause) {
    if (++failed_ <= most_shown) tell(fmt::format("{}: {}", place_of(input_, position), cause));
  }

  // Of a raw file, counted from 1.
  void add_raw(std::uint64_t number, std::string_view cause) {
    if (++failed_ <= most_shown)
      tell(fmt::format("{}: record {}: {}", input_.name(), number, cause));
  }

  [[nodiscard]] std::uint64_t count() const { return failed_; }

  // An invalid record is a result, so it is only counted.
  void add_invalid() { ++invalid_; }

  [[nodiscard]] ExitStatus conclude(const Doubts& doubts) const {
    if (failed_ > most_shown) {
      tell(fmt::format("{} records failed; the results give each cause", with_commas(failed_)));
    }
    if (invalid_ > 0) tell(count_of(invalid_, "record is", "records are") + " not valid");
    if (doubts.exist()) return could_not_run;
    return failed_ + invalid_ == 0 ? all_computed : some_records_failed;
  }

 private:
  static constexpr std::uint64_t most_shown = 10;
  const Input& input_;
  std::uint64_t failed_ = 0;
  std::uint64_t invalid_ = 0;
};

}  // namespace pairbatch::cli
