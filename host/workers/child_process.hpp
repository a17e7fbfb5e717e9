#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/support/descriptor.hpp"

namespace pairbatch {

// A program whose standard input and output are ours to write and read. Failures throw Error.
class ChildProcess {
 public:
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  void send(std::span<const std::uint8_t> bytes);
  void receive(std::span<std::uint8_t> bytes);

 private:
  [[noreturn]] void report_lost() const;

  std::string program_;
  Descriptor socket_;
  pid_t id_ = 0;
};

}  // namespace pairbatch
