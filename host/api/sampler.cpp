#include <algorithm>
#include <random>

#include <pairbatch/error.hpp>
#include <pairbatch/sampler.hpp>

#include "host/api/names.hpp"
#include "host/workers/device_worker.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

// Draws x and a sign, lifts them on the CPU's best engine, and keeps the half that have a point.
// The standard fixes mt19937_64's output, and no engine changes which draws are kept.
struct Sampler::State {
  const pairing::Curve& curve;
  std::mt19937_64 random;
  FoundDevice cpu = device_named("cpu");
  std::unique_ptr<Device> device = cpu.open({});
  DeviceWorker lifter{
      *device, device->load(curve.field, lifting_program(curve), cpu.info.variants.front()), 0};
  std::vector<std::uint8_t> points = {};  // drawn, but not yet handed out

  void draw() {
    constexpr std::size_t draws = 1024;
    std::vector<std::uint8_t> candidates(draws * lifter.kernel().record_bytes);
    for (std::size_t i = 0; i < candidates.size(); i += 8) {
      const std::uint64_t bits = random();
      for (std::size_t k = 0; k < 8; ++k)
        candidates[i + k] = static_cast<std::uint8_t>(bits >> 8 * k);
    }
    std::vector<std::uint8_t> lifted(draws * curve.point_bytes());
    lifter.compute({draws, candidates, lifted});
    for (auto point = lifted.begin(); point != lifted.end(); point += curve.point_bytes()) {
      if (*point == 1) points.insert(points.end(), point, point + curve.point_bytes());
    }
  }
};

Sampler::Sampler(std::string_view curve, std::uint64_t seed)
    : state_(new State{curve_named(curve), std::mt19937_64(seed)}) {}

Sampler::Sampler(Sampler&& other) noexcept = default;
Sampler& Sampler::operator=(Sampler&& other) noexcept = default;
Sampler::~Sampler() = default;

std::vector<std::uint8_t> Sampler::next(std::size_t count) {
  std::vector<std::uint8_t>& points = state_->points;
  const std::size_t record_bytes = state_->curve.record_bytes();
  if (count > points.max_size() / record_bytes) {
    throw Error(ErrorCode::invalid_argument, "that many records cannot be held in memory");
  }
  while (points.size() < count * record_bytes) state_->draw();
  std::vector<std::uint8_t> records = std::move(points);
  points.assign(records.begin() + static_cast<std::ptrdiff_t>(count * record_bytes), records.end());
  records.resize(count * record_bytes);
  return records;
}

}  // namespace pairbatch
