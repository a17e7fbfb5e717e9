#include "tests/emulators/fake_cuda/thread_block.hpp"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "tests/emulators/fake_cuda/device_language.hpp"

// NOLINTBEGIN(misc-use-internal-linkage)
GridIndex blockIdx;
GridIndex threadIdx;
alignas(16) std::uint64_t pb_local_memory[pairbatch::fake_cuda::largest_shared_memory / 8 + 512];
// NOLINTEND(misc-use-internal-linkage)

namespace pairbatch::fake_cuda {
namespace {

struct Thread {
  ucontext_t context;
  std::array<char, 128UL * 1024> stack;
};

std::array<Thread, 128> all_threads;
ucontext_t scheduler;
const std::function<void()>* running_kernel = nullptr;
unsigned finished = 0;

void thread_main() {
  (*running_kernel)();
  ++finished;
}

void prepare(Thread& thread) {
  getcontext(&thread.context);
  thread.context.uc_stack = {.ss_sp = thread.stack.data(), .ss_size = thread.stack.size()};
  thread.context.uc_link = &scheduler;
  makecontext(&thread.context, thread_main, 0);
}

void resume(unsigned thread) {
  threadIdx.x = thread;
  swapcontext(&scheduler, &all_threads.at(thread).context);
}

}  // namespace

std::string run_block(unsigned block, unsigned threads, std::size_t shared_bytes,
                      const std::function<void()>& kernel) {
  auto* const shared = reinterpret_cast<std::uint8_t*>(&pb_local_memory[0]);
  std::uint8_t* const guard_end = shared + shared_bytes + 4096;
  std::fill(shared, guard_end, garbage);
  blockIdx.x = block;
  running_kernel = &kernel;
  finished = 0;
  for (unsigned thread = 0; thread < threads; ++thread) prepare(all_threads.at(thread));

  for (unsigned round = 0; finished == 0; ++round) {
    for (unsigned i = 0; i < threads; ++i) resume((i ^ round * 7) % threads);
  }
  if (finished != threads) return "some threads ended while others waited at a barrier";
  if (std::any_of(shared + shared_bytes, guard_end,
                  [](std::uint8_t byte) { return byte != garbage; })) {
    return "a kernel wrote past its shared memory";
  }
  return "";
}

}  // namespace pairbatch::fake_cuda

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
void __syncwarp() {
  using namespace pairbatch::fake_cuda;
  swapcontext(&all_threads.at(threadIdx.x).context, &scheduler);
}
