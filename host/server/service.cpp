#include "host/server/service.hpp"

namespace pairbatch::server {
namespace {

v1::Description description_of(std::span<const Placement> devices, const Settings& settings) {
  const CurveInfo info = curve(settings.suite.curve);
  v1::Description description;
  description.set_version(std::string(version()));
  *description.mutable_suite() = to_wire(with_tags(settings.suite));
  description.set_security(info.security);
  description.set_pairing(settings.pairing.empty() ? info.pairings.front() : settings.pairing);
  description.set_queue(settings.limits.queue);
  for (const Placement& placement : devices) description.add_devices(placement.device);
  description.set_revision(revision);
  return description;
}

// With room for the replies to a whole queue, which even prompt clients may be owed at once.
std::size_t most_unsent_bytes(const Limits& limits) {
  return (std::size_t{64} << 20) + 2 * bytes_for_a_cost_of_1 * limits.queue;
}

}  // namespace

Service::Service(Context& context, Verifier& verifier, const Settings& settings,
                 prometheus::Registry& registry, const std::function<void(const Error&)>& on_fault)
    : context_(context),
      verifier_(verifier),
      on_fault_(on_fault),
      devices_(context.prepare(settings.suite.curve)),
      description_(description_of(devices_, settings)),
      unsent_(most_unsent_bytes(settings.limits)),
      verify_({verifier, settings.suite, settings.trust_keys}, settings.limits, registry, on_fault),
      check_({context, settings.suite.curve}, settings.limits, registry, on_fault),
      pair_({context, settings.suite.curve, description_.pairing()}, settings.limits, registry,
            on_fault),
      msm_({context, settings.suite.curve}, settings.limits, registry, on_fault),
      groth16_({context, settings.groth16_keys}, settings.limits, registry, on_fault),
      kzg_({context, settings.suite.curve, settings.kzg_setup}, settings.limits, registry,
           on_fault),
      keys_(verifier, settings, registry, on_fault) {}

// A table that has been damaged stops the server.
std::size_t Service::key_count() const try {
  return verifier_.key_count();
} catch (const Error& error) {
  on_fault_(error);
  return 0;
}

Gauges Service::gauges() const {
  Gauges gauges = {.keys = key_count(), .devices = devices_, .statistics = context_.statistics()};
  for_each_queue(*this, [&]<class Operation>(const RequestQueue<Operation>& queue) {
    gauges.loads.insert(gauges.loads.end(), {Operation::name, queue.load()});
  });
  return gauges;
}

void Service::drain() {
  streams_.wind_down();
  for_each_queue(*this, [](auto& queue) { queue.close(); });
  context_.flush();
  for_each_queue(*this, [](auto& queue) { queue.wait(); });
  keys_.drain();
}

Service::Unary* Service::Describe(Call* call, const v1::DescribeRequest*,
                                  v1::Description* response) {
  *response = description_;
  response->set_keys(key_count());
  Unary* reactor = call->DefaultReactor();
  reactor->Finish(grpc::Status::OK);
  return reactor;
}

Service::Unary* Service::AddKeys(Call* call, const v1::AddKeysRequest* request,
                                 v1::AddedKeys* response) {
  Unary* reactor = call->DefaultReactor();
  keys_.accept(*request, *response,
               [reactor](const grpc::Status& status) { reactor->Finish(status); });
  return reactor;
}

}  // namespace pairbatch::server
