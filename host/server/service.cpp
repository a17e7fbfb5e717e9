#include "host/server/service.hpp"

namespace pairbatch::server {
namespace {

v1::Description description_of(Context& context, const Settings& settings) {
  const CurveInfo info = curve(settings.suite.curve);
  v1::Description description;
  description.set_version(std::string(version()));
  *description.mutable_suite() = to_wire(with_tags(settings.suite));
  description.set_security(info.security);
  description.set_pairing(settings.pairing.empty() ? info.pairings.front() : settings.pairing);
  description.set_queue(settings.limits.queue);
  for (const Placement& placement : context.prepare(info.name)) {
    description.add_devices(placement.device);
  }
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
      description_(description_of(context, settings)),
      unsent_(most_unsent_bytes(settings.limits)),
      verify_({verifier, settings.suite, settings.trust_keys}, settings.limits, registry, on_fault),
      check_({context, settings.suite.curve}, settings.limits, registry, on_fault),
      pair_({context, settings.suite.curve, description_.pairing()}, settings.limits, registry,
            on_fault) {}

Loads Service::loads() const {
  return {{server::Verify::name, verify_.load()},
          {server::Check::name, check_.load()},
          {server::Pair::name, pair_.load()}};
}

void Service::drain() {
  streams_.wind_down();
  verify_.close();
  check_.close();
  pair_.close();
  context_.flush();
  verify_.wait();
  check_.wait();
  pair_.wait();
}

Service::Unary* Service::Describe(Call* call, const v1::DescribeRequest*,
                                  v1::Description* response) {
  *response = description_;
  Unary* reactor = call->DefaultReactor();
  reactor->Finish(grpc::Status::OK);
  return reactor;
}

}  // namespace pairbatch::server
