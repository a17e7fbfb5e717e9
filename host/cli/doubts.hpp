#pragma once

#include <cstdint>
#include <string>

#include <pairbatch/context.hpp>

namespace pairbatch::cli {

// Tells the user which results a device may have spoilt before it was caught in a wrong value.
class Doubts {
 public:
  // Null where no device computes.
  explicit Doubts(const Context* context) : context_(context) {}

  // So many results, from the first, have now been computed.
  void review(std::uint64_t results);

  // The run ends on a wrong value, whose device may be unknown, with so many results delivered.
  void condemn(std::uint64_t results);

  [[nodiscard]] bool exist() const { return !suspects_.empty(); }

 private:
  void report(std::uint64_t results) const;

  const Context* context_;
  std::string suspects_;
};

// The names of those that were caught, joined by "and"; empty if there is none.
std::string devices_in_doubt(const Context& context);

// Throws Error if any device was caught, for a run whose only result is a rate.
void require_no_doubts(const Context& context);

}  // namespace pairbatch::cli
