#include <algorithm>
#include <random>

#include <pairbatch/error.hpp>
#include <pairbatch/sampler.hpp>

#include "host/api/names.hpp"
#include "host/workers/device_worker.hpp"
#include "kernels/pairing/lifting.hpp"

namespace pairbatch {
namespace {

// Draws random bytes, lifts them on the CPU's best engine, and keeps those that give an element.
// The standard fixes mt19937_64's output, and no engine changes which draws are kept.
class ElementSource {
 public:
  ElementSource(const pairing::Curve& curve, bool general, std::uint64_t seed)
      : element_bytes_(curve.element_bytes()),
        is_ternary_(curve.field.characteristic() == 3),
        random_(seed),
        lifter_(*device_, device_->load(curve.field, lifting_program(curve, general),
                                        variants_for(cpu_.info, curve.field).front())) {}

  void append_to(std::vector<std::uint8_t>& bytes) {
    for (bool found = false; !found; next_ += element_bytes_) {
      if (next_ == lifted_.size()) draw();
      const auto element = std::span(lifted_).subspan(next_, element_bytes_);
      found = element.front() != 0;
      if (found) bytes.insert(bytes.end(), element.begin(), element.end());
    }
  }

 private:
  // 32 digits of two bits. Each 3 is drawn again until none is left.
  std::uint64_t ternary_digits() {
    constexpr std::uint64_t low_bits = 0x5555555555555555;
    std::uint64_t digits = random_();
    while (const std::uint64_t threes = digits & digits >> 1 & low_bits) {
      digits ^= random_() & 3 * threes;
    }
    return digits;
  }

  void draw() {
    std::vector<std::uint8_t> candidates(1024 * lifter_.record_bytes());
    for (std::size_t i = 0; i < candidates.size(); i += 8) {
      const std::uint64_t bits = is_ternary_ ? ternary_digits() : random_();
      for (std::size_t k = 0; k < 8; ++k)
        candidates[i + k] = static_cast<std::uint8_t>(bits >> 8 * k);
    }
    lifted_ = lifter_.compute({}, candidates);
    next_ = 0;
  }

  std::size_t element_bytes_;
  bool is_ternary_;
  std::mt19937_64 random_;
  FoundDevice cpu_ = device_named("cpu");
  std::unique_ptr<Device> device_ = cpu_.open({});
  DeviceWorker lifter_;
  std::vector<std::uint8_t> lifted_;
  std::size_t next_ = 0;
};

}  // namespace

struct Sampler::State {
  const pairing::Curve& curve;
  std::vector<pairing::Shape> shapes;
  std::mt19937_64 shape_random;
  ElementSource points;
  std::unique_ptr<ElementSource> divisors;
};

// Complementing the seed, and then turning a bit of that, gives the other two sequences.
Sampler::Sampler(std::string_view curve, std::uint64_t seed, std::string_view shape) {
  const pairing::Curve& named = curve_named(curve);
  constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;
  // NOLINTNEXTLINE(modernize-make-unique): it cannot build an aggregate in place.
  state_.reset(new State{
      named, shapes_named(named, shape), std::mt19937_64(~seed ^ top_bit), {named, false, seed}});
  if (named.genus() == 2) state_->divisors = std::make_unique<ElementSource>(named, true, ~seed);
}

Sampler::Sampler(Sampler&& other) noexcept = default;
Sampler& Sampler::operator=(Sampler&& other) noexcept = default;
Sampler::~Sampler() = default;

std::vector<std::uint8_t> Sampler::next(std::size_t count) {
  std::vector<std::uint8_t> records;
  if (count > records.max_size() / state_->curve.record_bytes()) {
    throw Error(ErrorCode::invalid_argument, "that many records cannot be held in memory");
  }
  records.reserve(count * state_->curve.record_bytes());
  for (std::size_t i = 0; i < count; ++i) {
    const pairing::Shape shape = state_->shapes[state_->shape_random() % state_->shapes.size()];
    for (const bool general : {p_is_general(shape), q_is_general(shape)}) {
      (general ? *state_->divisors : state_->points).append_to(records);
    }
  }
  return records;
}

}  // namespace pairbatch
