#pragma once

#include <grpcpp/health_check_service_interface.h>

#include <functional>
#include <map>
#include <string>
#include <thread>

#include <pairbatch/context.hpp>
#include <pairbatch/error.hpp>

namespace pairbatch::server {

// Keeps the standard health service true while it lives. The server is not serving while a device
// or the reference is overdue, and each device has a status under its own name.
class HealthMonitor {
 public:
  // `on_fault` hears when a device is caught in a wrong value.
  HealthMonitor(grpc::HealthCheckServiceInterface& health, const Context& context,
                std::function<void(const Error&)> on_fault);

 private:
  void update();

  grpc::HealthCheckServiceInterface& health_;
  const Context& context_;
  std::function<void(const Error&)> on_fault_;
  std::map<std::string, bool> published_;
  std::jthread thread_;
};

}  // namespace pairbatch::server
