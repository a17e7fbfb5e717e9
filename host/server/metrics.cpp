#include "host/server/metrics.hpp"

#include <prometheus/gauge.h>

#include <stdexcept>

namespace pairbatch::server {
namespace {

using prometheus::BuildCounter;
using prometheus::BuildGauge;
using prometheus::Registry;

template <class Builder>
auto& family(Builder builder, Registry& registry, const char* name, const char* help) {
  return builder.Name(std::string("pairbatch_") + name).Help(help).Register(registry);
}

prometheus::Counter& items(Registry& registry, const std::string& method, const char* outcome) {
  return family(BuildCounter(), registry, "items_total", "Claims, inputs or records answered")
      .Add({{"method", method}, {"outcome", outcome}});
}

// Each bucket is twice the one before.
prometheus::Histogram& histogram(Registry& registry, const std::string& method, const char* name,
                                 const char* help, double least) {
  prometheus::Histogram::BucketBoundaries bounds = {least};
  while (bounds.size() < 16) bounds.push_back(2 * bounds.back());
  return family(prometheus::BuildHistogram(), registry, name, help)
      .Add({{"method", method}}, bounds);
}

class Readings final : public prometheus::Collectable {
 public:
  Readings(const Context& context, std::function<Loads()> loads)
      : context_(context), loads_(std::move(loads)) {}

  [[nodiscard]] std::vector<prometheus::MetricFamily> Collect() const override {
    Registry now;
    for (const auto& [method, load] : loads_()) {
      family(BuildGauge(), now, "queued_cost", "Accepted and not done")
          .Add({{"method", method}})
          .Set(static_cast<double>(load));
    }
    for (const DeviceStatistics& each : context_.statistics().devices) {
      const prometheus::Labels device = {{"device", each.device}};
      family(BuildCounter(), now, "device_busy_seconds_total", "Time in launches")
          .Add(device)
          .Increment(each.busy_seconds);
      family(BuildGauge(), now, "device_retired", "1 once a device has failed")
          .Add(device)
          .Set(each.retired_because.empty() ? 0 : 1);
    }
    return now.Collect();
  }

 private:
  const Context& context_;
  std::function<Loads()> loads_;
};

}  // namespace

MethodMetrics::MethodMetrics(Registry& registry, const std::string& method)
    : valid_items(items(registry, method, "valid")),
      invalid_items(items(registry, method, "invalid")),
      wait_seconds(histogram(registry, method, "wait_seconds", "From arrival to a batch", 0.0005)),
      request_seconds(
          histogram(registry, method, "request_seconds", "From arrival to an answer", 0.0005)),
      batch_cost(histogram(registry, method, "batch_cost", "The items of each batch", 1)) {
  const std::map<grpc::StatusCode, const char*> codes = {
      {grpc::OK, "OK"},
      {grpc::CANCELLED, "CANCELLED"},
      {grpc::INVALID_ARGUMENT, "INVALID_ARGUMENT"},
      {grpc::RESOURCE_EXHAUSTED, "RESOURCE_EXHAUSTED"},
      {grpc::FAILED_PRECONDITION, "FAILED_PRECONDITION"},
      {grpc::INTERNAL, "INTERNAL"},
      {grpc::UNAVAILABLE, "UNAVAILABLE"}};
  for (const auto& [code, name] : codes) {
    requests_[code] = &family(BuildCounter(), registry, "requests_total", "Requests, by status")
                           .Add({{"method", method}, {"code", name}});
  }
}

MetricsPage::MetricsPage(const std::string& address, const std::shared_ptr<Registry>& registry,
                         const Context& context, std::function<Loads()> loads)
    : readings_(std::make_shared<Readings>(context, std::move(loads))) {
  try {
    exposer_ = std::make_unique<prometheus::Exposer>(address);
  } catch (const std::exception&) {
    throw std::runtime_error("cannot serve metrics on " + address + "; is the port in use?");
  }
  exposer_->RegisterCollectable(registry);
  exposer_->RegisterCollectable(readings_);
}

}  // namespace pairbatch::server
