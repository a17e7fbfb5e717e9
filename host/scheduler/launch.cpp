#include "host/scheduler/launch.hpp"

#include "host/devices/common/device.hpp"

namespace pairbatch::scheduler {
namespace {

template <class Action>
std::optional<Error> failure_of(const Action& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& error) {
    return Error(ErrorCode::device_failed, error.what());
  }
}

}  // namespace

void Launch::run(Worker& worker, std::size_t slot, SpotCheck* check) {
  std::span<std::uint8_t> records;
  std::span<const std::uint8_t> results;
  device_error = failure_of([&] {
    try {
      std::span<std::uint8_t> rest = records = worker.stage(slot, count);
      for (const Piece& piece : pieces) rest = piece.request->gather(piece.run, rest);
      results = worker.run(slot, shape, count);
    } catch (const OutOfDeviceMemory&) {
      was_too_large = worker.capacity(shape).batch < count;
      throw;
    }
  });
  computed = Clock::now();
  if (device_error) return;

  if (check != nullptr)
    reference_error = failure_of([&] { sample = check->examine(records, results); });
  if (!sample.agrees) {
    device_error =
        Error(ErrorCode::wrong_result, "the reference disagrees with one of its results");
  }
  if (device_error || reference_error) return;
  for (const Piece& piece : pieces) results = piece.request->scatter(piece.run, results);
}

void Launch::pin_sample() const {
  auto piece = pieces.begin();
  std::size_t piece_start = 0;
  for (std::size_t i = 0; i < sample.lanes.size(); ++i) {
    for (; sample.lanes[i] >= piece_start + piece->run.count; ++piece)
      piece_start += piece->run.count;
    const std::size_t width = sample.results.size() / sample.lanes.size();
    piece->request->pin(piece->run.first + sample.lanes[i] - piece_start,
                        std::span(sample.results).subspan(i * width, width));
  }
}

}  // namespace pairbatch::scheduler
