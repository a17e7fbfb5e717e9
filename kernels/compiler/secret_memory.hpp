// Memory for secrets: locked against swapping, left out of core files, and wiped when it is freed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <type_traits>
#include <vector>

namespace pairbatch {

enum class Secrecy : std::uint8_t { none, secret };

// Pages past the process's limit on locked memory (ulimit -l) have the other two protections.
std::pmr::memory_resource& secret_memory();

// Unlike a polymorphic allocator, this follows its contents, so a copy of a secret is secret too.
template <class Item>
struct SecrecyAllocator {
  // NOLINTBEGIN(readability-identifier-naming): the standard's names.
  using value_type = Item;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  // NOLINTEND(readability-identifier-naming)

  // NOLINTNEXTLINE(google-explicit-constructor): a container is given the Secrecy alone.
  SecrecyAllocator(Secrecy its = Secrecy::none) : secrecy(its) {}
  template <class Other>
  explicit SecrecyAllocator(const SecrecyAllocator<Other>& other) : secrecy(other.secrecy) {}

  Item* allocate(std::size_t count) {
    if (secrecy == Secrecy::none) return std::allocator<Item>().allocate(count);
    return static_cast<Item*>(secret_memory().allocate(count * sizeof(Item), alignof(Item)));
  }

  void deallocate(Item* items, std::size_t count) {
    if (secrecy == Secrecy::none) return std::allocator<Item>().deallocate(items, count);
    secret_memory().deallocate(items, count * sizeof(Item), alignof(Item));
  }

  bool operator==(const SecrecyAllocator&) const = default;

  Secrecy secrecy;
};

// A vector that may hold secrets, as in Storage<char>(100, Secrecy::secret).
template <class Item>
using Storage = std::vector<Item, SecrecyAllocator<Item>>;

}  // namespace pairbatch
