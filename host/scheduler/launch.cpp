#include "host/scheduler/launch.hpp"

#include "host/devices/common/device.hpp"

namespace pairbatch::scheduler {

void Launch::run(const std::function<void()>& give_way) {
  const auto fill = [this](std::span<std::uint8_t> records) {
    for (const Piece& piece : pieces) records = piece.request->gather(piece.run, records);
  };
  const auto checkpoint = [&] {
    give_way();
    if (std::ranges::all_of(pieces,
                            [](const Piece& piece) { return piece.request->has_failed.load(); })) {
      throw RequestFailure(ErrorCode::cancelled, "the launch was abandoned");
    }
  };
  Worker& worker = *job->on(device)->worker;
  try {
    const std::size_t kernels = worker.kernel_count();
    worker.run({shape, count, fill, std::bind_front(&Launch::deliver, this), checkpoint, priority});
    has_loaded_kernels = worker.kernel_count() > kernels;
  } catch (const RequestFailure&) {
    request_error = std::current_exception();
  } catch (const OutOfDeviceMemory& error) {
    was_too_large = worker.capacity(shape).batch < count;
    device_error = error;
  } catch (const Error& error) {
    // A device that has no room for one program can still run the others.
    if (error.code() == ErrorCode::device_unavailable) {
      request_error = std::current_exception();
    } else {
      device_error = error;
    }
  } catch (const std::bad_alloc&) {
    request_error = std::current_exception();
  } catch (const std::exception& error) {
    device_error = Error(ErrorCode::device_failed, error.what());
  }
}

void Launch::deliver(View records, View results) {
  computed = Clock::now();
  try {
    if (job->check) sample = job->check->examine(records, results);
  } catch (const Error& error) {
    throw RequestFailure(error.code(), error.what());
  }
  if (!sample.agrees)
    throw Error(ErrorCode::wrong_result, "the reference disagrees with one of its results");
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
