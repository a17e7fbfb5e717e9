#include "host/support/child_process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

namespace pairbatch {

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
  while (!bytes.empty()) {
    const auto sent =
        TEMP_FAILURE_RETRY(::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent <= 0) report_lost();
    bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
}

void ChildProcess::receive(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const auto received = TEMP_FAILURE_RETRY(recv(socket_.get(), bytes.data(), bytes.size(), 0));
    if (received <= 0) report_lost();
    bytes = bytes.subspan(static_cast<std::size_t>(received));
  }
}

std::string ChildProcess::run_to_end(Command command) {
  const ChildProcess child(std::move(command), true);
  std::string output;
  std::array<char, 4096> chunk{};
  while (const auto received =
             std::max(0L, TEMP_FAILURE_RETRY(read(child.socket_.get(), &chunk, chunk.size())))) {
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
