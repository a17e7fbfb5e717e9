// Counts and times a pairing, or as much of one as a paper does.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/api/names.hpp"
#include "kernels/program/cost.hpp"

namespace pairbatch {

enum class Extent {
  whole,      // as the library computes it
  unchecked,  // with no test of the inputs
  loop,       // nor a final power
};

struct Subject {
  std::string curve;
  std::string pairing;
  std::string algorithm = {};
  Extent extent = Extent::whole;
  std::string shape = "dd";
};

struct Figures {
  program::Cost cost;
  double seconds;  // for each pairing of a batch
};

// Subjects take turns on the CPU's best engine, so that noise falls on all of them.
class Bench {
 public:
  explicit Bench(int rounds) : rounds_(rounds) {}

  [[nodiscard]] const std::string& processor() const { return cpu_.info.description; }
  std::vector<Figures> measure(const std::vector<Subject>& subjects);

  // Of one whole pairing, in seconds.
  std::vector<double> latencies(const std::vector<Subject>& subjects);

 private:
  int rounds_;
  FoundDevice cpu_ = device_named("cpu");
  std::unique_ptr<Device> device_ = cpu_.open({.threads = 1});
};

}  // namespace pairbatch
