#include "host/c/answers.hpp"

#include <cstdio>
#include <mutex>
#include <set>

namespace pairbatch::c {
namespace {

static_assert(PAIRBATCH_INVALID_ARGUMENT == static_cast<int>(ErrorCode::invalid_argument) &&
              PAIRBATCH_DEVICE_UNAVAILABLE == static_cast<int>(ErrorCode::device_unavailable) &&
              PAIRBATCH_DEVICE_FAILED == static_cast<int>(ErrorCode::device_failed) &&
              PAIRBATCH_WRONG_RESULT == static_cast<int>(ErrorCode::wrong_result) &&
              PAIRBATCH_CANCELLED == static_cast<int>(ErrorCode::cancelled));

pairbatch_code report(pairbatch_error* error, pairbatch_code code, const char* message) {
  if (error != nullptr) {
    error->code = code;
    std::snprintf(error->message, sizeof(error->message), "%s", message);
  }
  return code;
}

std::span<std::uint8_t> room_for(std::size_t size, pairbatch_buffer buffer, const char* name) {
  require(buffer.size == size, "{} must have {} bytes, not {}", name, size, buffer.size);
  return array_at(buffer.data, size, name);
}

}  // namespace

pairbatch_code report_success(pairbatch_error* error) noexcept {
  return report(error, PAIRBATCH_OK, "");
}

pairbatch_code report_failure(pairbatch_error* error) noexcept try {
  throw;
} catch (const Error& failure) {
  return report(error, static_cast<pairbatch_code>(failure.code()), failure.what());
} catch (const QueueFull&) {
  return report(error, PAIRBATCH_QUEUE_FULL, "the queue is full; try again later");
} catch (const std::bad_alloc&) {
  return report(error, PAIRBATCH_OUT_OF_MEMORY, "out of memory");
} catch (const std::exception& failure) {
  return report(error, PAIRBATCH_INTERNAL_ERROR, failure.what());
}

const char* kept(std::string_view text) {
  static std::mutex mutex;
  static auto* const all = new std::set<std::string>;  // to outlast the caller's own destructors
  const std::lock_guard lock(mutex);
  return all->emplace(text).first->c_str();
}

const char* kept(const std::vector<std::string>& list) {
  return kept(fmt::to_string(fmt::join(list, ",")));
}

pairbatch_bytes kept(const Bytes& bytes) {
  return {reinterpret_cast<const std::uint8_t*>(kept(std::string(bytes.begin(), bytes.end()))),
          bytes.size()};
}

void fill(pairbatch_buffer to, View bytes, const char* name) {
  copy_into(room_for(bytes.size(), to, name), bytes);
}

void fill(pairbatch_buffer to, std::span<const Bytes> rows, const char* name) {
  std::span rest = room_for(rows.empty() ? 0 : rows.size() * rows.front().size(), to, name);
  for (const Bytes& row : rows) rest = copy_into(rest, row);
}

}  // namespace pairbatch::c
