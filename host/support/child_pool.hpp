#pragma once

#include <functional>
#include <memory>

#include "host/support/child_process.hpp"

namespace pairbatch {

// Copies of a program that gives a fixed-width answer to each question. Each starts
// when it is first needed, and is sent the greeting.
class ChildPool {
 public:
  ChildPool(Command command, std::size_t size, std::vector<std::uint8_t> greeting = {})
      : command_(std::move(command)), greeting_(std::move(greeting)), children_(size) {}

  [[nodiscard]] std::size_t size() const { return children_.size(); }

  // Both throw Error. Here the questions have one width, and the count is at least 1.
  void ask(std::size_t count, std::span<const std::uint8_t> questions,
           std::span<std::uint8_t> answers);

  // Here `put` sends each question, which may have any width, to the child that it is given.
  void ask(std::size_t count, const std::function<void(std::size_t, ChildProcess&)>& put,
           std::span<std::uint8_t> answers);

 private:
  ChildProcess& child_for(std::size_t question);

  Command command_;
  std::vector<std::uint8_t> greeting_;
  std::vector<std::unique_ptr<ChildProcess>> children_;
};

}  // namespace pairbatch
