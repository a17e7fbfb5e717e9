#include "host/cli/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "host/cli/descriptors.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch::cli {
namespace {

constexpr std::size_t read_bytes = 256UL * 1024;

[[noreturn]] void fail(const std::string& name) {
  throw std::system_error(errno, std::generic_category(), "cannot read " + name);
}

bool becomes_readable(int file, Deadline deadline) {
  using std::chrono::milliseconds;
  int wait = -1;
  if (deadline) {
    const auto left = std::chrono::ceil<milliseconds>(*deadline - std::chrono::steady_clock::now());
    wait = static_cast<int>(std::max(left, milliseconds(0)).count());
  }
  pollfd request{.fd = file, .events = POLLIN};
  return TEMP_FAILURE_RETRY(poll(&request, 1, wait)) != 0;
}

}  // namespace

Input::Input(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? duplicate(STDIN_FILENO, "cannot read " + name_)
                        : Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC))) {
  struct stat facts {};
  if (file_.get() < 0 || fstat(file_.get(), &facts) != 0) fail(name_);
  errno = EBADF;  // polling one that is open only for writing would never end
  if ((fcntl(file_.get(), F_GETFL) & O_ACCMODE) == O_WRONLY) fail(name_);
  if (S_ISREG(facts.st_mode)) file_bytes_ = static_cast<std::uint64_t>(facts.st_size);
  buffer_.resize(record_padding);
}

bool Input::fill(Deadline deadline) {
  if (ended_ || !becomes_readable(file_.get(), deadline)) return false;
  if (begin_ > 0) std::memmove(buffer_.data(), &buffer_[begin_], end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  buffer_.resize(std::max(buffer_.size(), end_ + read_bytes + record_padding));

  const auto count = TEMP_FAILURE_RETRY(read(file_.get(), &buffer_[end_], read_bytes));
  if (count < 0) fail(name_);
  end_ += static_cast<std::size_t>(count);
  bytes_read_ += static_cast<std::size_t>(count);
  buffer_[end_] = '\0';
  ended_ = count == 0;
  return !ended_;
}

std::optional<double> Input::share_read() const {
  if (file_bytes_ == 0) return std::nullopt;
  return std::min(1.0, static_cast<double>(bytes_read_) / static_cast<double>(file_bytes_));
}

Bytes contents_of(const std::string& path, std::size_t most) {
  Input input(path);
  while (input.pending().size() <= most && input.fill()) {
  }
  return copy_of(bytes_of(input.pending()));
}

}  // namespace pairbatch::cli
