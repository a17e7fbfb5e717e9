// From what the C++ API gives or throws to what a C caller gets.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "host/c/arguments.hpp"

namespace pairbatch::c {

struct QueueFull : std::exception {};

// The first is of the exception that is being handled.
pairbatch_code report_failure(pairbatch_error* error) noexcept;
pairbatch_code report_success(pairbatch_error* error) noexcept;

// No exception may cross into C.
template <class Call>
pairbatch_code guarded(pairbatch_error* error, const Call& call) try {
  call();
  return report_success(error);
} catch (const std::exception&) {
  return report_failure(error);
}

// A fresh array is often zero, which would read as valid to a caller that missed the failure.
template <class Judge>
pairbatch_code judged(std::uint8_t* verdicts, std::size_t count, pairbatch_error* error,
                      const Judge& judge) {
  return guarded(error, [&] {
    const std::span out = array_at(verdicts, count, "verdicts");
    std::ranges::fill(out, PAIRBATCH_NO_VERDICT);
    std::ranges::transform(judge(), out.begin(),
                           [](Verdict verdict) { return static_cast<std::uint8_t>(verdict); });
  });
}

// The handle is null unless this succeeds.
template <class Handle, class Make>
pairbatch_code made(Handle** handle, pairbatch_error* error, const Make& make) {
  return guarded(error, [&] {
    *required(handle, "the place for a handle") = nullptr;
    *handle = new Handle(make());
  });
}

// Copies that last as long as the program. Each distinct one is kept once.
const char* kept(std::string_view text);
const char* kept(const std::vector<std::string>& list);
pairbatch_bytes kept(const Bytes& bytes);

void fill(pairbatch_buffer to, View bytes, const char* name);
void fill(pairbatch_buffer to, std::span<const Bytes> rows, const char* name);

// As much of each as the caller's struct has room for.
template <class Struct>
void give_all(const std::vector<Struct>& all, Struct* to, std::size_t* count) {
  const std::size_t room =
      std::min(std::exchange(*required(count, "count"), all.size()), all.size());
  const std::size_t size = room == 0 ? 0 : size_of(required(to, "the struct to fill"));
  for (std::size_t i = 0; i < room; ++i) {
    Struct each = all[i];
    each.struct_size = size;
    std::memcpy(reinterpret_cast<std::uint8_t*>(to) + i * size, &each,
                std::min(size, sizeof(each)));
  }
}

template <class Struct>
void give(const Struct& one, Struct* to) {
  std::size_t count = 1;
  give_all({one}, to, &count);
}

}  // namespace pairbatch::c
