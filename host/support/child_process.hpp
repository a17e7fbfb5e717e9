#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/support/descriptor.hpp"

namespace pairbatch {

struct Command {
  std::string title;  // for messages
  std::vector<std::string> words;
};

// A program whose standard input and output are ours to write and read. Failures throw Error, and
// so does a program that stalls.
class ChildProcess {
 public:
  explicit ChildProcess(Command command) : ChildProcess(std::move(command), false) {}
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  [[nodiscard]] pid_t id() const { return id_; }

  void send(std::span<const std::uint8_t> bytes);
  void receive(std::span<std::uint8_t> bytes);

  // Returns all that a tool prints, on either stream. If it fails, that is in the Error.
  static std::string run_to_end(Command command);

 private:
  ChildProcess(Command command, bool takes_errors);
  void await(short event) const;
  [[noreturn]] void report_lost() const;

  std::string title_;
  Descriptor socket_;
  pid_t id_ = 0;
  std::size_t unanswered_bytes_ = 0;
};

}  // namespace pairbatch
