#include "host/support/child_process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/support/interruption_point.hpp"
#include "host/support/stall_timer.hpp"

namespace pairbatch {
namespace {

bool becomes_ready(int socket, short event) {
  pollfd request{.fd = socket, .events = event};
  const bool is_ready = TEMP_FAILURE_RETRY(poll(&request, 1, wait_tick.count())) != 0;
  interruption_point();
  return is_ready;
}

bool is_computing(pid_t process) {
  std::string facts;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), facts);
  return facts.find(") R ") != std::string::npos;
}

}  // namespace

// A socket rather than pipes: writing to a child that has died must not raise SIGPIPE.
ChildProcess::ChildProcess(Command command, bool takes_errors) : title_(command.title) {
  const auto require = [&](int error) {
    if (error == 0) return;
    throw Error(ErrorCode::device_unavailable,
                fmt::format("cannot start {}: {}", title_, std::generic_category().message(error)));
  };
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno);
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);

  std::vector<char*> arguments(command.words.size() + 1);
  for (std::size_t i = 0; i < command.words.size(); ++i) arguments[i] = command.words[i].data();
  posix_spawn_file_actions_t actions;
  require(posix_spawn_file_actions_init(&actions));
  posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDOUT_FILENO);
  if (takes_errors) posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDERR_FILENO);
  const int error = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  require(error);
}

ChildProcess::~ChildProcess() {
  kill(id_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

void ChildProcess::send(std::span<const std::uint8_t> bytes) {
  unanswered_bytes_ += bytes.size();
  while (!bytes.empty()) {
    await(POLLOUT);
    const auto sent =
        ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent <= 0) report_lost();
    bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
}

void ChildProcess::receive(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    await(POLLIN);
    const auto received = recv(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (received <= 0) report_lost();
    bytes = bytes.subspan(static_cast<std::size_t>(received));
  }
  unanswered_bytes_ = 0;
}

// One answer can rightly take minutes, and more for a long question. So the time in which the child
// computes counts for little.
void ChildProcess::await(short event) const {
  const double discount = 20 * (1 + static_cast<double>(unanswered_bytes_) / 1024);
  for (StallTimer timer; !becomes_ready(socket_.get(), event);) {
    const Seconds waited = Seconds(wait_tick) / (is_computing(id_) ? discount : 1);
    if (!timer.expires_after(waited, stall_limit())) continue;
    throw Error(
        ErrorCode::device_failed,
        fmt::format("{} has stalled; if it is only slow, raise PAIRBATCH_STALL_SECONDS", title_));
  }
}

std::string ChildProcess::run_to_end(Command command) {
  const ChildProcess child(std::move(command), true);
  std::string output;
  std::array<char, 4096> chunk{};
  for (;;) {
    if (!becomes_ready(child.socket_.get(), POLLIN)) continue;
    const auto received = read(child.socket_.get(), &chunk, chunk.size());
    if (received <= 0) break;
    output.append(chunk.data(), static_cast<std::size_t>(received));
  }
  siginfo_t end{};  // stays zero if the host program has its children reaped for it
  TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(child.id_), &end, WEXITED | WNOWAIT));
  if (end.si_status == 0) return output;
  throw Error(ErrorCode::device_failed, fmt::format("{} failed:\n{}", child.title_, output));
}

void ChildProcess::report_lost() const {
  throw Error(ErrorCode::device_failed, fmt::format("{} stopped before it answered", title_));
}

}  // namespace pairbatch
