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

  FakeWorker(std::size_t slots, Capacity capacity, Behaviour behaviour = {})
      : Worker(slots, 8),
        capacity_(capacity),
        behaviour_(std::move(behaviour)),
        records_(slots),
        results_(slots) {}

  [[nodiscard]] Capacity capacity(pairing::Shape /*shape*/) const override { return capacity_; }

  std::span<std::uint8_t> stage(std::size_t slot, std::size_t count) override {
    records_[slot].resize(count);
    return bytes_of(records_[slot]);
  }

  // Like a real program, it is wrong on a shape that it does not take.
  std::span<const std::uint8_t> run(std::size_t slot, pairing::Shape shape,
                                    std::size_t /*count*/) override {
    results_[slot].clear();
    for (const std::uint64_t record : records_[slot]) {
      results_[slot].push_back(takes(shape, shape_of(record)) ? right_result(record) : 0);
    }
    if (behaviour_) behaviour_(records_[slot], results_[slot]);
    return bytes_of(results_[slot]);
  }

 private:
  Capacity capacity_;
  Behaviour behaviour_;
  std::vector<Numbers> records_;
  std::vector<Numbers> results_;
};

inline std::shared_ptr<Request> request_for(const Numbers& records, bool urgent = false) {
  const auto storage =
      std::make_shared<std::pair<Numbers, Numbers>>(records, Numbers(records.size()));
  return std::make_shared<Request>(0, urgent,
                                   Request::Buffers{records.size(), bytes_of(storage->first),
                                                    bytes_of(storage->second), storage},
                                   [](const std::uint8_t* record) {
                                     std::uint64_t number = 0;
                                     std::memcpy(&number, record, sizeof(number));
                                     return shape_of(number);
                                   });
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
