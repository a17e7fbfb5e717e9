#include <algorithm>
#include <array>
#include <optional>
#include <random>

#include <pairbatch/sampler.hpp>

#include "host/api/names.hpp"
#include "host/api/require.hpp"
#include "host/signatures/local_runner.hpp"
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

class LiftedRecords {
 public:
  // Complementing the seed, and then turning a bit of that, gives the other two sequences.
  LiftedRecords(const pairing::Curve& curve, std::uint64_t seed, std::vector<pairing::Shape> shapes)
      : shapes_(std::move(shapes)),
        shape_random_(~seed ^ std::uint64_t{1} << 63),
        points_(curve, false, seed) {
    if (curve.genus() == 2) divisors_.emplace(curve, true, ~seed);
  }

  void append_to(Bytes& records, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const pairing::Shape shape = shapes_[shape_random_() % shapes_.size()];
      for (const bool general : {p_is_general(shape), q_is_general(shape)}) {
        (general ? divisors_.value() : points_).append_to(records);
      }
    }
  }

 private:
  std::vector<pairing::Shape> shapes_;
  std::mt19937_64 shape_random_;
  ElementSource points_;
  std::optional<ElementSource> divisors_;
};

// Over GF(p) the points need order r, so they are hashes of the seed and the record's number.
class HashedRecords {
 public:
  HashedRecords(const signature::Toolkit& toolkit, std::uint64_t seed)
      : arithmetic_(toolkit, local_runner(toolkit)), seed_(seed) {}

  void append_to(Bytes& records, std::size_t count) {
    std::vector<std::string> names(count);
    for (std::string& name : names) name = fmt::format("point {} {}", seed_, made_++);
    std::vector<signature::View> messages(count);
    std::ranges::transform(names, messages.begin(), signature::bytes_of);
    const auto points = [&](signature::Side side) {
      const signature::Rows hashes = arithmetic_.hash(side, "PAIRBATCH-V1-SAMPLE", messages);
      return arithmetic_.to_raw(side, hashes.views());
    };
    const std::array sides = {points(signature::Side::p), points(signature::Side::q)};
    for (std::size_t i = 0; i < count; ++i) {
      for (const signature::Rows& side : sides)
        std::ranges::copy(side[i], std::back_inserter(records));
    }
  }

 private:
  signature::Arithmetic arithmetic_;
  std::uint64_t seed_;
  std::uint64_t made_ = 0;
};

}  // namespace

struct Sampler::State {
  std::size_t record_bytes = 0;
  std::variant<std::unique_ptr<LiftedRecords>, std::unique_ptr<HashedRecords>> source;
};

Sampler::Sampler(std::string_view curve, std::uint64_t seed, std::string_view shape)
    : state_(std::make_unique<State>()) {
  const pairing::Curve& named = curve_named(curve);
  const std::vector<pairing::Shape> shapes = shapes_named(named, shape);
  state_->record_bytes = named.record_bytes();
  if (named.field.is_prime()) {
    state_->source = std::make_unique<HashedRecords>(signature::Toolkit::of(named), seed);
  } else {
    state_->source = std::make_unique<LiftedRecords>(named, seed, shapes);
  }
}

Sampler::Sampler(Sampler&& other) noexcept = default;
Sampler& Sampler::operator=(Sampler&& other) noexcept = default;
Sampler::~Sampler() = default;

std::vector<std::uint8_t> Sampler::next(std::size_t count) {
  std::vector<std::uint8_t> records;
  require(count <= records.max_size() / state_->record_bytes,
          "that many records cannot be held in memory");
  records.reserve(count * state_->record_bytes);
  std::visit([&](const auto& source) { source->append_to(records, count); }, state_->source);
  return records;
}

}  // namespace pairbatch
