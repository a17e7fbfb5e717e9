#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <future>

#include <pairbatch/error.hpp>

#include "host/cli/doubts.hpp"
#include "host/cli/input.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/output.hpp"

namespace pairbatch::cli {

// Computes one batch while the one before is written and the one after is read.
// A Batch has a `count` of records, and clear().
template <class Batch>
struct Pipeline {
  // Adds records. False if the batch is full, or there is none by the deadline, or ever.
  std::function<bool(Batch&, Deadline)> read;
  std::function<void(Batch&)> compute;  // on another thread
  std::function<void(const Batch&)> write;

  // Gives the number of records.
  std::uint64_t run(const Input& input, const Output& output, Doubts& doubts) const {
    Progress progress(output.is_terminal());
    std::array<Batch, 2> batches;
    Batch* computed = batches.data();
    Batch* fresh = &batches[1];
    std::uint64_t written = 0;
    for (fill(*fresh, false); fresh->count + computed->count > 0;) {
      auto computing = std::async(std::launch::async, [this, fresh] {
        if (fresh->count > 0) compute(*fresh);
      });
      if (computed->count > 0) write(*computed);
      progress.show(written += computed->count, input.share_read());
      std::swap(computed, fresh);
      fill(*fresh, computed->count > 0);
      try {
        computing.get();
      } catch (const Error& error) {
        if (error.code() == ErrorCode::wrong_result && !output.is_draft()) doubts.condemn(written);
        throw;
      }
      doubts.review(written + computed->count);
    }
    return written;
  }

 private:
  // A slow writer gets its answers without filling a batch, so another program can converse with
  // this one. Only when no result is owed may reading wait without limit.
  void fill(Batch& batch, bool results_are_owed) const {
    constexpr auto patience = std::chrono::milliseconds(20);
    batch.clear();
    if (!results_are_owed && !read(batch, {})) return;
    const Deadline deadline = std::chrono::steady_clock::now() + patience;
    while (read(batch, deadline)) {
    }
  }
};

}  // namespace pairbatch::cli
