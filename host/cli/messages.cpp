#include "host/cli/messages.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdio>

#include <fmt/format.h>

namespace pairbatch::cli {
namespace {

constexpr const char* erase_line = "\r\x1b[K";
std::atomic<bool> bar_is_showing = false;

void erase_bar() {
  if (bar_is_showing.exchange(false)) std::fputs(erase_line, stderr);
}

}  // namespace

void tell(std::string_view message) {
  erase_bar();
  std::fputs(fmt::format("pairbatch: {}\n", message).c_str(), stderr);
}

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string count_of(std::uint64_t number, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", with_commas(number), number == 1 ? one : several);
}

Progress::Progress(bool results_on_terminal)
    : enabled_(!results_on_terminal && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase_bar(); }

void Progress::show(std::uint64_t records, std::optional<double> share_done) {
  constexpr int width = 30;
  const auto now = std::chrono::steady_clock::now();
  if (!enabled_ || now - last_shown_ < std::chrono::milliseconds(200)) return;
  last_shown_ = now;
  std::string text = erase_line;
  if (share_done) {
    const std::string filled(static_cast<std::size_t>(*share_done * width), '#');
    text += fmt::format("[{:.<{}}] {:3.0f}%  ", filled, width, 100 * *share_done);
  }
  const double rate =
      static_cast<double>(records) / std::chrono::duration<double>(now - start_).count();
  text += fmt::format("{} records, {} a second", with_commas(records),
                      with_commas(static_cast<std::uint64_t>(rate)));
  std::fputs(text.c_str(), stderr);
  bar_is_showing = true;
}

}  // namespace pairbatch::cli
