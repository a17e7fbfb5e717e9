#include "host/support/child_pool.hpp"

#include <algorithm>

namespace pairbatch {
namespace {

template <class Span>
Span part(Span whole, std::size_t i, std::size_t count) {
  return whole.subspan(i * (whole.size() / count), whole.size() / count);
}

}  // namespace

void ChildPool::ask(std::size_t count, std::span<const std::uint8_t> questions,
                    std::span<std::uint8_t> answers) {
  ask(
      count, [&](std::size_t i, ChildProcess& child) { child.send(part(questions, i, count)); },
      answers);
}

// A child has one question at a time. After a failure none is kept, as some may owe an answer.
void ChildPool::ask(std::size_t count, const std::function<void(std::size_t, ChildProcess&)>& put,
                    std::span<std::uint8_t> answers) try {
  std::size_t asked = 0;
  for (std::size_t answered = 0; answered < count; ++answered) {
    for (; asked < std::min(count, answered + size()); ++asked) put(asked, child_for(asked));
    child_for(answered).receive(part(answers, answered, count));
  }
} catch (...) {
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
