#include "host/support/scrub.hpp"

#include <array>
#include <cstring>

namespace pairbatch {
namespace {

// A function clears the registers of the instruction set that it is compiled for.
#if defined(__x86_64__)
[[gnu::noinline, gnu::target("avx512f"), gnu::zero_call_used_regs("all")]] void clear_avx512() {
  asm volatile("");
}
[[gnu::noinline, gnu::target("avx"), gnu::zero_call_used_regs("all")]] void clear_avx() {
  asm volatile("");
}
#endif

}  // namespace

[[gnu::noinline, gnu::zero_call_used_regs("all")]] void scrub_stack_and_registers() {
  std::array<char, 64UL * 1024> beneath;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  explicit_bzero(beneath.data(), beneath.size());
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx") != 0) clear_avx();
  if (__builtin_cpu_supports("avx512f") != 0) clear_avx512();
#endif
}

}  // namespace pairbatch
