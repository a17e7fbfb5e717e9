#include "host/support/child_pool.hpp"

#include <pairbatch/error.hpp>

namespace pairbatch {

// A child has one question at a time. After a failure none is kept, as some may owe an answer.
void ChildPool::ask(std::size_t count, std::span<const std::uint8_t> questions,
                    std::span<std::uint8_t> answers) try {
  const auto part = [count](auto whole, std::size_t i) {
    return whole.subspan(i * (whole.size() / count), whole.size() / count);
  };
  std::size_t asked = 0;
  for (std::size_t answered = 0; answered < count; ++answered) {
    for (; asked < std::min(count, answered + size()); ++asked) {
      child_for(asked).send(part(questions, asked));
    }
    child_for(answered).receive(part(answers, answered));
  }
} catch (const Error&) {
  for (std::unique_ptr<ChildProcess>& child : children_) child.reset();
  throw;
}

ChildProcess& ChildPool::child_for(std::size_t question) {
  std::unique_ptr<ChildProcess>& child = children_[question % size()];
  if (!child) {
    child = std::make_unique<ChildProcess>(command_);
    child->send(greeting_);
  }
  return *child;
}

}  // namespace pairbatch
