// Workers and requests over a made-up computation, so that the scheduler can be tested at speed.
// A record is a 64-bit number whose lowest two bits are its shape.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>

#include "host/scheduler/job.hpp"
#include "host/scheduler/request.hpp"

namespace pairbatch::scheduler {

using Numbers = std::vector<std::uint64_t>;

constexpr std::uint64_t right_result(std::uint64_t record) {
  return record * 0x9e3779b97f4a7c15 + 1;
}
constexpr pairing::Shape shape_of(std::uint64_t record) {
  return static_cast<pairing::Shape>(record % 4);
}

inline std::span<std::uint8_t> bytes_of(Numbers& numbers) {
  return {reinterpret_cast<std::uint8_t*>(numbers.data()), std::span(numbers).size_bytes()};
}

class FakeWorker final : public Worker {
 public:
  // It sees each launch's records and results, and may spoil them, stall or throw.
  using Behaviour = std::function<void(const Numbers& records, Numbers& results)>;

  FakeWorker(std::size_t its_slots, Capacity capacity, Behaviour behaviour = {})
      : Worker(its_slots, 8), capacity_(capacity), behaviour_(std::move(behaviour)) {}

  [[nodiscard]] Capacity capacity(pairing::Shape /*shape*/) const override { return capacity_; }

  // Like a real program, it is wrong on a shape that it does not take.
  void run(const Batch& batch) override {
    Numbers records(batch.count);
    batch.fill(bytes_of(records));
    Numbers results;
    for (const std::uint64_t record : records)
      results.push_back(takes(batch.shape, shape_of(record)) ? right_result(record) : 0);
    if (behaviour_) behaviour_(records, results);
    batch.checkpoint();
    batch.take(bytes_of(records), bytes_of(results));
  }

 private:
  Capacity capacity_;
  Behaviour behaviour_;
};

inline Job job_on_numbers() {
  return {.classify = [](const std::uint8_t* record) {
    std::uint64_t number = 0;
    std::memcpy(&number, record, sizeof(number));
    return shape_of(number);
  }};
}

inline std::shared_ptr<Request> request_for(const std::shared_ptr<Job>& job, const Numbers& records,
                                            Priority priority = Priority::ordinary,
                                            std::uint64_t client = 0) {
  const auto storage =
      std::make_shared<std::pair<Numbers, Numbers>>(records, Numbers(records.size()));
  return std::make_shared<Request>(job, priority,
                                   Request::Buffers{records.size(), bytes_of(storage->first),
                                                    bytes_of(storage->second), storage},
                                   client);
}

inline Numbers results_of(const Request& request) {
  Numbers results(request.count());
  std::ranges::copy(request.results(), bytes_of(results).begin());
  return results;
}

inline Numbers right_results(Numbers records) {
  for (std::uint64_t& number : records) number = right_result(number);
  return records;
}

}  // namespace pairbatch::scheduler
