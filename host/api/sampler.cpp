#include <algorithm>
#include <array>
#include <functional>
#include <random>

#include <pairbatch/sampler.hpp>

#include "host/protocols/hashing.hpp"
#include "host/runtime/element_source.hpp"
#include "host/runtime/names.hpp"
#include "host/support/interruption_point.hpp"
#include "host/support/require.hpp"

namespace pairbatch {
namespace {

class DrawnRecords {
 public:
  // Complementing the seed, and then turning a bit of that, gives the other two sequences.
  DrawnRecords(const pairing::Curve& curve, std::uint64_t seed, std::vector<pairing::Shape> shapes)
      : has_sides_(curve.needs_subgroup_check()),
        shapes_(std::move(shapes)),
        shape_random_(~seed ^ std::uint64_t{1} << 63) {
    if (has_sides_) {
      sources_ = {multiples_of_generator(curve, pairing::Side::p, seed),
                  multiples_of_generator(curve, pairing::Side::q, ~seed)};
    } else {
      sources_ = {lifted_elements(curve, false, seed),
                  curve.genus() == 1 ? nullptr : lifted_elements(curve, true, ~seed)};
    }
  }

  void append_to(Bytes& records, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      interruption_point();
      const pairing::Shape shape = shapes_[shape_random_() % shapes_.size()];
      sources_[p_is_general(shape) ? 1 : 0]->append_to(records);
      sources_[has_sides_ || q_is_general(shape) ? 1 : 0]->append_to(records);
    }
  }

 private:
  bool has_sides_;
  std::vector<pairing::Shape> shapes_;
  std::mt19937_64 shape_random_;
  std::array<std::unique_ptr<ElementSource>, 2> sources_;  // of p and q, or of points and divisors
};

// On a standard curve, the points are hashes of the seed and the record's number.
class HashedRecords {
 public:
  HashedRecords(const pairing::Curve& curve, std::uint64_t seed)
      : curve_(curve), engine_(DeviceEngine::local(curve.field)), seed_(seed) {
    groups::GroupPrograms::of(curve, groups::Kind::g1).self_test_once(engine_);
  }

  void append_to(Bytes& records, std::size_t count) {
    std::vector<std::string> names(count);
    for (std::string& name : names) name = fmt::format("point {} {}", seed_, made_++);
    std::vector<View> messages(count);
    std::ranges::transform(names, messages.begin(), bytes_of);
    Executor executor(*engine_);
    const auto points = [&](pairing::Side side) {
      const groups::GroupSteps steps(executor, groups::GroupPrograms::of(curve_, side));
      return steps.map(
          groups::Operation::to_raw,
          signature::hash_to_group(steps, {"PAIRBATCH-V1-SAMPLE", Hash::sha_256}, messages));
    };
    append(records, executor
                        .download(executor.side_by_side(
                            std::array{points(pairing::Side::p), points(pairing::Side::q)}))
                        .bytes());
  }

 private:
  const pairing::Curve& curve_;
  std::shared_ptr<DeviceEngine> engine_;
  std::uint64_t seed_;
  std::uint64_t made_ = 0;
};

}  // namespace

struct Sampler::State {
  std::size_t record_bytes = 0;
  std::function<void(Bytes& records, std::size_t count)> append_to;
};

Sampler::Sampler(std::string_view curve, std::uint64_t seed, std::string_view shape)
    : state_(std::make_unique<State>()) {
  const pairing::Curve& named = curve_named(curve);
  const std::vector<pairing::Shape> shapes = shapes_named(named, shape);
  state_->record_bytes = named.record_bytes();
  if (named.has_standards) {
    const auto source = std::make_shared<HashedRecords>(named, seed);
    state_->append_to = std::bind_front(&HashedRecords::append_to, source);
  } else {
    const auto source = std::make_shared<DrawnRecords>(named, seed, shapes);
    state_->append_to = std::bind_front(&DrawnRecords::append_to, source);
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
  state_->append_to(records, count);
  return records;
}

}  // namespace pairbatch
