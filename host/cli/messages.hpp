// Standard error: messages, and a progress bar that only a terminal sees.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace pairbatch::cli {

// A message, with what a program that reads logs needs beside it.
struct Event {
  std::string_view level;  // "info", "warning" or "error"
  std::string_view name;
  std::map<std::string, std::string> fields = {};
};
void tell_of(const Event& event, std::string_view message);

// Of a warning that has no name of its own.
void tell(std::string_view message);

// From now on, each message is a line of JSON.
void tell_in_json();

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

// "1 launch", "2 launches".
std::string count_of(std::uint64_t number, std::string_view one, std::string_view several);

class Progress {
 public:
  // It would garble results that go to the same terminal.
  explicit Progress(bool results_on_terminal);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::uint64_t records, std::optional<double> share_done);

 private:
  bool enabled_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point last_shown_ = start_;
};

}  // namespace pairbatch::cli
