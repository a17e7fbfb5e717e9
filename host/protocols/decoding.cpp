#include "host/protocols/decoding.hpp"

#include <map>
#include <mutex>

namespace pairbatch::signature {
namespace {

using groups::GroupPrograms;
using groups::Operation;

struct Canary {
  Bytes compressed;
  Status status = Status::ok;
};

// Among some arbitrary points, the one that fails last: in the subgroup check, if it can.
Canary find_canary(const GroupPrograms& programs) {
  const pairing::Curve& curve = programs.group.curve;
  std::vector<Bytes> candidates(16, Bytes(programs.group.compressed_bytes(), 1));
  for (std::size_t i = 0; Bytes & each : candidates) {
    if (curve.field.is_prime()) each.front() = 0x80;
    if (curve.genus() == 2) std::fill_n(each.rbegin(), curve.field.bytes(), 0);
    each[2 + i / 2] = i % 2 == 0 ? 2 : 4;
    ++i;
  }
  const std::shared_ptr<DeviceEngine> cpu = DeviceEngine::local(curve.field);
  Executor executor(*cpu);
  Decoding decoding({executor, programs}, std::vector<View>(candidates.begin(), candidates.end()));
  Canary chosen = {candidates.front()};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (decoding.status(i) > chosen.status) chosen = {candidates[i], decoding.status(i)};
  }
  return chosen;
}

const Canary& canary_of(const GroupPrograms& programs) {
  static std::mutex mutex;
  static std::map<const GroupPrograms*, Canary> known;
  const std::lock_guard lock(mutex);
  if (!known.contains(&programs)) known.emplace(&programs, find_canary(programs));
  return known.at(&programs);
}

// A raw element has room for a point of either group.
std::size_t bytes_in_use(const groups::Description& group) {
  return group.curve.has_standards ? 1 + 2 * group.degree() * group.curve.field.bytes()
                                   : group.element_bytes();
}

}  // namespace

Decoding::Decoding(const groups::GroupSteps& steps, std::span<const View> compressed, Wanted wanted)
    : steps_(steps), has_its_length_(compressed.size()) {
  Executor& executor = steps.executor;
  const std::size_t width = steps.group.compressed_bytes();
  const bool has_canary = executor.engine().traits.has_driver && !compressed.empty();
  const Rows records = executor.stage(compressed.size() + (has_canary ? 1 : 0), width);
  std::ranges::fill(records.bytes(), 0);
  for (std::size_t i = 0; i < compressed.size(); ++i) {
    has_its_length_[i] = compressed[i].size() == width;
    if (has_its_length_[i]) std::ranges::copy(compressed[i], records[i].begin());
  }
  if (has_canary) {
    const Canary& canary = canary_of(steps.programs);
    std::ranges::copy(canary.compressed, records[compressed.size()].begin());
    canary_ = canary.status;
  }

  const Array results = steps.map(Operation::decompress, executor.upload(records));
  const std::size_t element_bytes = steps.group.element_bytes();
  statuses_ = executor.request(results.column(element_bytes, 1));
  if (wanted == Wanted::elements_too)
    elements_ = executor.request(results.column(0, bytes_in_use(steps.group)));
  const Array members = steps.read(results.column(0, element_bytes)).members;
  members_ = members.slice(0, compressed.size());
  if (const mpz_class& r = steps.programs.facts.r; r != steps.group.order) {
    has_order_r_ = executor.request(steps.map(Operation::is_identity, steps.scale(r, members)));
  }
}

Status Decoding::status_found(std::size_t i) {
  const Status found{steps_.executor.rows_of(*statuses_)[i].front()};
  if (found != Status::ok || !has_order_r_) return found;
  return steps_.executor.rows_of(*has_order_r_)[i].front() == 1 ? found
                                                                : Status::p_outside_subgroup;
}

Status Decoding::status(std::size_t i) {
  if (const std::optional<Status> expected = std::exchange(canary_, {});
      expected && status_found(has_its_length_.size()) != *expected) {
    throw Error(ErrorCode::wrong_result, "it got the canary of a launch wrong");
  }
  return has_its_length_[i] ? status_found(i) : Status::p_malformed;
}

Bytes Decoding::element(std::size_t i) {
  Bytes raw = copy_of(steps_.executor.rows_of(*elements_)[i]);
  raw.resize(steps_.group.element_bytes());
  return raw;
}

}  // namespace pairbatch::signature
