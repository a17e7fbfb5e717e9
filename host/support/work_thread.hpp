#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

namespace pairbatch {

// Runs work in the order given. Threads may share it. A call into a driver cannot be taken back,
// but made here it can at least be left behind, if it owns all that it uses.
class WorkThread {
 public:
  using Work = std::function<void()>;

  WorkThread();
  WorkThread(const WorkThread&) = delete;
  WorkThread& operator=(const WorkThread&) = delete;
  ~WorkThread();  // waits for the work, unless it was abandoned

  // Returns at once. The work must not throw.
  void post(Work work);

  // Waits, and throws what the work threw. If `on_tick` throws first, the work is abandoned.
  void run(Work work, const std::function<void()>& on_tick);

  void abandon() { is_abandoned_ = true; }
  [[nodiscard]] bool is_abandoned() const { return is_abandoned_; }

 private:
  class Inbox;
  std::shared_ptr<Inbox> inbox_;
  std::thread thread_;
  std::atomic<bool> is_abandoned_ = false;
};

}  // namespace pairbatch
