// What Prometheus is told. docs/server.md lists the names.
#pragma once

#include <grpcpp/support/status_code_enum.h>
#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <functional>
#include <map>
#include <memory>
#include <string>

#include <pairbatch/context.hpp>

namespace pairbatch::server {

class MethodMetrics {
 public:
  MethodMetrics(prometheus::Registry& registry, const std::string& method);

  // The code is one of those that the server gives.
  void count_request(grpc::StatusCode code) { requests_.at(code)->Increment(); }

  prometheus::Counter& valid_items;
  prometheus::Counter& invalid_items;
  prometheus::Histogram& wait_seconds;
  prometheus::Histogram& request_seconds;
  prometheus::Histogram& batch_cost;

 private:
  std::map<grpc::StatusCode, prometheus::Counter*> requests_;
};

using Loads = std::map<std::string, std::size_t>;  // by method

// Serves a registry over HTTP, with figures that are read at each scrape.
class MetricsPage {
 public:
  MetricsPage(const std::string& address, const std::shared_ptr<prometheus::Registry>& registry,
              const Context& context, std::function<Loads()> loads);

  [[nodiscard]] int port() const { return exposer_->GetListeningPorts().front(); }

 private:
  std::shared_ptr<prometheus::Collectable> readings_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace pairbatch::server
