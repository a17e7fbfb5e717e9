#include "host/workers/element_source.hpp"

#include <algorithm>
#include <functional>
#include <random>

#include "host/api/names.hpp"
#include "host/workers/device_worker.hpp"
#include "host/workers/group_facts.hpp"
#include "kernels/duursma_lee/lifting.hpp"
#include "kernels/pairing/lifting.hpp"
#include "kernels/pairing/random_multiples.hpp"

namespace pairbatch {
namespace {

using Fill = std::function<void(std::span<std::uint8_t> records)>;

// Runs a program on the CPU's best engine, and keeps the results that are elements. No engine
// changes which those are, and nor does the number that is drawn at once.
class Survivors final : public ElementSource {
 public:
  Survivors(const Field& field, const program::Program& program, Fill fill)
      : fill_(std::move(fill)),
        worker_(*device_, device_->load(field, program, variants_for(cpu_.info, field).front())) {}

  void append_to(std::vector<std::uint8_t>& bytes) override {
    const std::size_t width = worker_.kernel().result_bytes;
    for (bool found = false; !found; next_ += width) {
      if (next_ == results_.size()) draw();
      const auto element = std::span(results_).subspan(next_, width);
      found = element.front() != 0;
      if (found) bytes.insert(bytes.end(), element.begin(), element.end());
    }
  }

 private:
  void draw() {
    count_ =
        std::min<std::size_t>(std::max(2 * count_, worker_.capacity({}).wave), 1024) / 8 * 8 + 8;
    std::vector<std::uint8_t> records(count_ * worker_.record_bytes());
    fill_(records);
    results_ = worker_.compute({}, records);
    next_ = 0;
  }

  Fill fill_;
  FoundDevice cpu_ = device_named("cpu");
  std::unique_ptr<Device> device_ = cpu_.open({});
  DeviceWorker worker_;
  std::size_t count_ = 0;  // a multiple of 8, so that a draw is whole words
  std::vector<std::uint8_t> results_;
  std::size_t next_ = 0;
};

// A word of digits. The standard fixes mt19937_64's output.
std::uint64_t random_digits(const Field& field, std::mt19937_64& random) {
  std::uint64_t digits = random();
  if (field.characteristic() == 3) {  // each 3 is drawn again until none is left
    while (const std::uint64_t threes = digits & digits >> 1 & 0x5555555555555555) {
      digits ^= random() & 3 * threes;
    }
  } else if (field.characteristic() > 3) {
    for (int i = 0; i < 16; ++i) {
      digits = digits << 4 | random() % static_cast<std::uint64_t>(field.characteristic());
    }
  }
  return digits;
}

}  // namespace

std::unique_ptr<ElementSource> lifted_elements(const pairing::Curve& curve, bool general,
                                               std::uint64_t seed) {
  const bool is_dl = curve.family == pairing::Family::dl;
  if (is_dl && general) {
    const auto with_points = [points = std::shared_ptr(lifted_elements(curve, false, seed))](
                                 std::span<std::uint8_t> records) {
      std::vector<std::uint8_t> drawn;
      while (drawn.size() < records.size()) points->append_to(drawn);
      std::ranges::copy(drawn, records.begin());
    };
    return std::make_unique<Survivors>(curve.field, pairing::duursma_lee::divisor_program(curve),
                                       with_points);
  }
  const auto with_digits =
      [&curve, random = std::mt19937_64(seed)](std::span<std::uint8_t> records) mutable {
        for (std::size_t i = 0; i < records.size(); i += 8) {
          const std::uint64_t digits = random_digits(curve.field, random);
          for (std::size_t k = 0; k < 8; ++k)
            records[i + k] = static_cast<std::uint8_t>(digits >> 8 * k);
        }
      };
  return std::make_unique<Survivors>(
      curve.field,
      is_dl ? pairing::duursma_lee::point_program(curve) : lifting_program(curve, general),
      with_digits);
}

std::unique_ptr<ElementSource> multiples_of_generator(const pairing::Curve& curve,
                                                      pairing::Side side, std::uint64_t seed) {
  const pairing::RandomMultiples multiples(curve);
  const program::Program program = multiples.program_for(side);
  const auto with_scalars =
      [multiples, width = program.record_bytes,
       generator = GroupFacts(curve).generators.at(static_cast<std::size_t>(side)),
       random = std::mt19937_64(seed)](std::span<std::uint8_t> records) mutable {
        std::vector<std::uint8_t> integer(multiples.integer_bytes());
        for (; !records.empty(); records = records.subspan(width)) {
          for (std::uint8_t& byte : integer) byte = static_cast<std::uint8_t>(random());
          std::ranges::copy(generator, records.begin());
          multiples.lay_out(integer, records.first(width).subspan(generator.size()));
        }
      };
  return std::make_unique<Survivors>(curve.field, program, with_scalars);
}

}  // namespace pairbatch
