#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pairbatch/priority.hpp>
#include <pairbatch/statistics.hpp>
#include <pairbatch/suite.hpp>
#include <pairbatch/ticket.hpp>
#include <pairbatch/verdict.hpp>

namespace pairbatch {

// May gain members: set those you need by name.
struct Options {
  // Names from DeviceInfo, such as "cpu" or "cuda:0"; several share each batch. None, or "auto",
  // takes every GPU that works and the CPU, each by its measured rate. A named device is never
  // replaced.
  std::vector<std::string> devices = {};

  // An engine or a variant from DeviceInfo. Empty takes the fastest that works.
  std::string engine = {};

  std::size_t threads = 0;  // on the CPU and in the reference; 0 is one for each core
  std::size_t batch = 0;    // records or claims in a launch; 0 lets each device choose

  // The share of records, from 0 to 1, that the reference recomputes.
  double check_rate = 0;

  // Told of each fallback, retired device and compiled kernel, from any thread but one at a time.
  // It must not throw, or use the context. The library itself never prints.
  std::function<void(std::string_view)> on_notice = {};

  // How long a record may wait for its launch to fill. With 0, an idle device starts at once,
  // and records gather only while it is busy.
  std::chrono::nanoseconds longest_wait{0};

  // The bound on records that are accepted and not done. Each priority has its own.
  std::size_t most_queued = std::size_t{1} << 22;

  // The path of the image for "fpga", or for "fpga-emu" in place of the one that it would compile.
  std::string fpga_image = {};

  // One of CurveInfo::algorithms, for every pairing that the context computes. Empty takes each
  // one's default. On a curve with no pairing, it is the coordinates of the group: cld or ld.
  std::string algorithm = {};

  // A cl_command_queue of your own, in place of `devices`. Its device is then "opencl", which works
  // in the queue's context, so that the calls "on card" can take your buffers.
  void* opencl_queue = nullptr;
};

// What the time that a device takes means.
enum class Timing {
  measured,   // it is the device's own
  simulated,  // nothing, but the cycles are exact
  emulated,   // nothing: a CPU stands in for the device
};

// Where one pairing on one curve runs.
struct Placement {
  std::string device;
  std::string description;
  std::string engine;       // the variant in use
  std::size_t lanes = 0;    // records that run in step
  std::size_t batch = 0;    // records in a full launch
  std::size_t threads = 0;  // 0 where Options::threads does not apply
  Timing timing = Timing::measured;
  std::vector<std::uint64_t> cycles =
      {};  // if simulated, of a pairing in each of CurveInfo::shapes
  std::string algorithm = {};
};

// Holds devices, their kernels, and the scheduler that batches the records of all the threads
// that share it. Every member function may throw Error, and in a child of fork each one does.
class Context {
 public:
  explicit Context(const Options& options = {});
  Context(Context&& other) noexcept;
  Context& operator=(Context&& other) noexcept;
  ~Context();  // finishes all that was accepted

  // Loads the kernels and tests them on known answers, which pair() otherwise does on first use.
  // An empty pairing is the curve's default.
  std::vector<Placement> prepare(std::string_view curve, std::string_view pairing = {});

  // Computes one result for each record, in order, waiting for room in the queue if it must.
  // The two buffers must not overlap.
  void pair(std::string_view curve, std::string_view pairing, std::span<const std::uint8_t> records,
            std::span<std::uint8_t> results);
  std::vector<std::uint8_t> pair(std::string_view curve, std::string_view pairing,
                                 std::span<const std::uint8_t> records);

  // For each run of `length` records, the product of their pairings, with one final exponentiation.
  // Its status is that of the run's first bad record.
  std::vector<std::uint8_t> pair_products(std::string_view curve, std::string_view pairing,
                                          std::span<const std::uint8_t> records,
                                          std::size_t length);

  // Copies the records and returns at once, if the pairing has been prepared. No ticket means that
  // the queue is full: nothing was accepted, and on_done will not be called.
  [[nodiscard]] std::optional<Ticket> submit(std::string_view curve, std::string_view pairing,
                                             std::span<const std::uint8_t> records,
                                             const SubmitOptions& options = {});

  // As pair(), for records of any shapes that are already in the memory of one of this context's
  // cards, such as "cuda:0". They never visit the host, so they are not queued, checked or counted.
  // Under CUDA each array is an address, and under OpenCL a cl_mem. Whatever writes the records
  // must have finished, or be on the card's legacy default stream or on Options::opencl_queue.
  void pair_on_card(std::string_view curve, std::string_view pairing, std::string_view device,
                    const void* records, void* results, std::size_t count);

  // Whether each input's pairings multiply to 1: EIP-2537 on bls12-381, and EIP-197 on bn254.
  std::vector<Verdict> check(std::string_view curve, std::span<const Bytes> inputs,
                             Priority priority = Priority::ordinary);

  // The same, as submit() is to pair().
  [[nodiscard]] std::optional<Ticket> submit_check(std::string_view curve,
                                                   std::vector<Bytes> inputs,
                                                   const SubmitOptions& options = {});

  // Nothing that has been accepted so far waits any longer for its launch to fill.
  void flush();

  [[nodiscard]] Statistics statistics() const;

 private:
  friend class FixedPairing;
  friend class Groth16Verifier;
  friend class Group;
  friend class KzgVerifier;
  friend class Verifier;
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace pairbatch
