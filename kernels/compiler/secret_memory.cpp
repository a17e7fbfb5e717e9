#include "kernels/compiler/secret_memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <mutex>
#include <new>

namespace pairbatch {
namespace {

class LockedPages final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    madvise(pages, bytes, MADV_DONTDUMP);
    mlock(pages, bytes);
    return pages;
  }

  void do_deallocate(void* pages, std::size_t bytes, std::size_t /*alignment*/) override {
    munmap(pages, bytes);
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

// Small secrets share pages, so that thousands of keys stay within the limit on locked memory.
class WipingPool final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    const std::lock_guard lock(mutex_);
    return pool_.allocate(bytes, alignment);
  }

  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    explicit_bzero(memory, bytes);
    const std::lock_guard lock(mutex_);
    pool_.deallocate(memory, bytes, alignment);
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::mutex mutex_;
  LockedPages pages_;
  std::pmr::unsynchronized_pool_resource pool_{{.largest_required_pool_block = 512}, &pages_};
};

}  // namespace

// Never destroyed, as a secret may outlive this function's statics.
std::pmr::memory_resource& secret_memory() {
  static auto* const pool = new WipingPool;
  return *pool;
}

}  // namespace pairbatch
