#include "host/cli/line_reader.hpp"

namespace pairbatch::cli {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

}  // namespace

std::optional<Line> LineReader::next(Deadline deadline) {
  for (;;) {
    const std::string_view pending = input_.pending();
    const std::size_t feed = pending.find('\n', searched_);
    std::optional<Line> line;
    if (feed != std::string_view::npos) {
      line = take(feed, 1);
    } else if (discarding_ || pending.size() > longest_line + byte_order_mark.size() + 1) {
      line = take(pending.size(), 0);
      discarding_ = true;
      // An endless line must not keep the records before it from being answered.
      const bool due = deadline && std::chrono::steady_clock::now() >= *deadline;
      if (!line && (due || !input_.fill(deadline))) return std::nullopt;
    } else {
      searched_ = pending.size();
      if (input_.fill(deadline)) continue;
      if (!input_.ended() || searched_ == 0) return std::nullopt;
      line = take(searched_, 0);
    }
    if (line) return line;
  }
}

// Consumes the line, or part of one, and returns it unless there is nothing to report.
std::optional<Line> LineReader::take(std::size_t length, std::size_t ending) {
  std::string_view text = input_.pending().substr(0, length);
  input_.consume(length + ending);
  searched_ = 0;
  const std::uint64_t number = std::exchange(number_, number_ + ending);
  if (std::exchange(discarding_, false)) return std::nullopt;

  // Files that were joined have a mark at the start of each part.
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.ends_with('\r')) text.remove_suffix(1);
  if (text.size() > longest_line) return Line{.number = number, .too_long = true};
  if (text.find_first_not_of(" \t\r") == std::string_view::npos) return std::nullopt;
  return Line{number, text};
}

}  // namespace pairbatch::cli
