#include "host/server/key_adder.hpp"

#include "host/cli/messages.hpp"
#include "host/server/request_queue.hpp"

namespace pairbatch::server {
namespace {

constexpr std::size_t most_open_requests = 8;

std::vector<Bytes> byte_strings(const google::protobuf::RepeatedPtrField<std::string>& strings) {
  std::vector<Bytes> all;
  for (const std::string& each : strings) all.emplace_back(each.begin(), each.end());
  return all;
}

}  // namespace

KeyAdder::KeyAdder(Verifier& verifier, const Settings& settings, prometheus::Registry& registry,
                   std::function<void(const Error&)> on_fault)
    : verifier_(verifier),
      suite_(settings.suite),
      is_allowed_(settings.allow_add_keys),
      metrics_(registry, name),
      on_fault_(std::move(on_fault)) {}

grpc::Status KeyAdder::vet(const v1::AddKeysRequest& request) const {
  if (!is_allowed_)
    return {grpc::PERMISSION_DENIED, "the server was started without --allow-add-keys"};
  if (!request.proofs().empty() && request.proofs_size() != request.keys_size())
    return {grpc::INVALID_ARGUMENT, "give a proof for each key, which may be empty, or none"};
  if (is_closed_) return stopping();
  if (open_ == most_open_requests)
    return {grpc::RESOURCE_EXHAUSTED, "the queue is full; try again later"};
  return request.has_suite() ? suite_.vet(request.suite()) : grpc::Status();
}

void KeyAdder::accept(const v1::AddKeysRequest& request, v1::AddedKeys& response,
                      const OnDone& on_done) {
  std::unique_lock lock(mutex_);
  if (const grpc::Status refusal = vet(request); !refusal.ok()) {
    lock.unlock();
    metrics_.count_rejection(refusal.error_code(), /*is_too_large=*/false);
    return on_done(refusal);
  }
  ++open_;
  adding_.post([this, &request, &response, on_done] {
    const grpc::Status status = add(request, response);
    metrics_.count_request(status.error_code());
    std::unique_lock closing(mutex_);
    --open_;
    closing.unlock();
    on_done(status);
  });
}

// A wrong index or a full disk leaves the table as it was, and the server goes on.
grpc::Status KeyAdder::add(const v1::AddKeysRequest& request, v1::AddedKeys& response) try {
  const LoadedKeys loaded = verifier_.load_keys(
      byte_strings(request.keys()), byte_strings(request.proofs()),
      request.has_first_index() ? std::optional(request.first_index()) : std::nullopt);
  response.set_first_index(loaded.first_index);
  metrics_.count_items(put_verdicts(loaded, *response.mutable_verdicts()));
  const std::string first = std::to_string(loaded.first_index);
  cli::tell_of(
      {"info", "keys_added", {{"first_index", first}, {"count", std::to_string(loaded.size())}}},
      fmt::format("added {}, from index {}", cli::count_of(loaded.size(), "key", "keys"), first));
  return {};
} catch (const Error& error) {
  if (error.code() == ErrorCode::invalid_argument) return {grpc::FAILED_PRECONDITION, error.what()};
  on_fault_(error);
  return {grpc::UNAVAILABLE, error.what()};
} catch (const std::exception& error) {
  return {grpc::INTERNAL, error.what()};
}

void KeyAdder::drain() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  lock.unlock();
  adding_.run([] {}, [] {});
}

}  // namespace pairbatch::server
