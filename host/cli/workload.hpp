// What `bench --verify` times.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include <pairbatch/pairbatch.hpp>

namespace pairbatch::cli {

// One batch of claims, none of which shares a key with another.
struct Workload {
  enum class Work : std::uint8_t { verify, validate_keys, sign };

  std::string_view name = {};  // if it is one of named_loads()
  Work work = Work::verify;
  Suite suite = {};
  std::size_t claims = 1024;
  std::size_t messages = 0;  // as ClaimSampler takes it
  std::size_t keys = 1;      // of each claim. With more, it is a fast aggregate.
  std::size_t bad = 0;       // at most `claims`
  bool loaded_keys = false;  // if not, every key is decoded and tested in every round

  [[nodiscard]] std::size_t distinct_messages() const {
    return messages == 0 ? claims : std::min(messages, claims);
  }

  // What a round does so many of.
  [[nodiscard]] std::size_t items() const { return work == Work::validate_keys ? keys : claims; }
  [[nodiscard]] std::string_view items_name() const;

  // The same every time, with keys as bytes. The bad signatures are spread evenly.
  [[nodiscard]] std::vector<Claim> draw() const;
  [[nodiscard]] bool is_bad(std::size_t index) const {
    return (index * bad + claims / 2) % claims < bad;
  }
};

// The loads that verifiers really have.
std::span<const Workload> named_loads();
std::vector<std::string> names_of_loads();
Workload load_named(std::string_view name);

// One round of a workload on what it drew. It throws Error if any result is wrong.
std::function<void()> round_of(Context& context, const Workload& workload,
                               std::vector<Claim> claims);

}  // namespace pairbatch::cli
