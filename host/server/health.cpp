#include "host/server/health.hpp"

#include <fmt/format.h>

#include "host/support/interruption_point.hpp"
#include "host/support/stall_timer.hpp"
#include "pairbatch.grpc.pb.h"

namespace pairbatch::server {

HealthMonitor::HealthMonitor(grpc::HealthCheckServiceInterface& health, const Context& context,
                             std::function<void(const Error&)> on_fault)
    : health_(health), context_(context), on_fault_(std::move(on_fault)) {
  update();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(wait_tick)) update();
  });
}

void HealthMonitor::update() {
  const bool is_serving = !StallTimer::is_any_overdue();
  std::map<std::string, bool> statuses = {{"", is_serving},
                                          {v1::Pairbatch::service_full_name(), is_serving}};
  for (const DeviceStatistics& each : context_.statistics().devices) {
    statuses[each.device] = each.retired_because.empty();
    if (!each.is_in_doubt) continue;
    on_fault_(Error(ErrorCode::wrong_result, fmt::format("{} gave a wrong value", each.device)));
  }
  // Watchers get a message for every status that is set, even an unchanged one.
  if (statuses == published_) return;
  for (const auto& [name, status] : statuses) health_.SetServingStatus(name, status);
  published_ = std::move(statuses);
}

}  // namespace pairbatch::server
