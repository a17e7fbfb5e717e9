#include "host/cli/messages.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <nlohmann/json.hpp>

#include <fmt/chrono.h>

namespace pairbatch::cli {
namespace {

constexpr const char* erase_line = "\r\x1b[K";
std::atomic<bool> bar_is_showing = false;
std::atomic<bool> tells_in_json = false;

void erase_bar() {
  if (bar_is_showing.exchange(false)) std::fputs(erase_line, stderr);
}

std::string json_of(const Event& event, std::string_view message) {
  timespec now = {};
  clock_gettime(CLOCK_REALTIME, &now);
  nlohmann::json line = event.fields;
  line["format_version"] = 1;
  line["time"] = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(now.tv_sec), now.tv_nsec / 1'000'000);
  line["level"] = event.level;
  line["event"] = event.name;
  line["message"] = message;
  return line.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

void tell_of(const Event& event, std::string_view message) {
  erase_bar();
  const std::string line =
      tells_in_json ? json_of(event, message) : fmt::format("pairbatch: {}", message);
  std::fputs((line + '\n').c_str(), stderr);
}

void tell(std::string_view message) { tell_of({"warning", "notice"}, message); }

void tell_in_json() { tells_in_json = true; }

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
