#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairbatch {

// May gain members: set those you need by name.
struct Options {
  // "cpu", "opencl[:N]", "cuda[:N]" or "reference"; several share each batch. None, or "auto",
  // takes the first GPU that works, or else the CPU. A named device is never replaced.
  std::vector<std::string> devices = {};

  // An engine or a variant from DeviceInfo. Empty takes the fastest that works.
  std::string engine = {};

  std::size_t threads = 0;  // on the CPU and in the reference; 0 is one for each core
  std::size_t batch = 0;    // records in a launch; 0 lets each device choose

  // The share of records, from 0 to 1, that the reference recomputes.
  double check_rate = 0;

  // Told of each fallback and each kernel that is compiled. The library itself never prints.
  std::function<void(std::string_view)> on_notice = {};
};

// Where one pairing on one curve runs.
struct Placement {
  std::string device;
  std::string description;
  std::string engine;       // the variant in use
  std::size_t lanes = 0;    // records that run in step
  std::size_t batch = 0;    // records in a full launch
  std::size_t threads = 0;  // 0 where Options::threads does not apply
};

struct Statistics {
  std::uint64_t records = 0;
  std::uint64_t launches = 0;
  std::uint64_t checked = 0;  // recomputed by the reference, and found equal
};

// Holds devices and their kernels. Threads may share one; their calls take turns.
// Every member function may throw Error.
class Context {
 public:
  explicit Context(const Options& options = {});
  Context(Context&& other) noexcept;
  Context& operator=(Context&& other) noexcept;
  ~Context();

  // Loads the kernels and proves them on known answers, which pair() otherwise does on first use.
  // An empty pairing is the curve's default.
  std::vector<Placement> prepare(std::string_view curve, std::string_view pairing = {});

  // Computes one result for each record, in order. The two buffers must not overlap.
  void pair(std::string_view curve, std::string_view pairing, std::span<const std::uint8_t> records,
            std::span<std::uint8_t> results);
  std::vector<std::uint8_t> pair(std::string_view curve, std::string_view pairing,
                                 std::span<const std::uint8_t> records);

  [[nodiscard]] Statistics statistics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
