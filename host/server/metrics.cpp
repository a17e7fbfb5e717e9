#include "host/server/metrics.hpp"

#include <prometheus/gauge.h>

#include <algorithm>
#include <array>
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
  explicit Readings(std::function<Gauges()> read) : read_(std::move(read)) {}

  [[nodiscard]] std::vector<prometheus::MetricFamily> Collect() const override {
    const Gauges gauges = read_();
    Registry now;
    family(BuildGauge(), now, "keys", "In the table").Add({}).Set(static_cast<double>(gauges.keys));
    for (const Placement& each : gauges.devices) {
      family(BuildGauge(), now, "device_info", "Always 1")
          .Add(
              {{"device", each.device}, {"engine", each.engine}, {"description", each.description}})
          .Set(1);
    }
    for (const auto& [method, load] : gauges.loads) {
      family(BuildGauge(), now, "queued_cost", "Accepted and not done")
          .Add({{"method", method}})
          .Set(static_cast<double>(load));
    }
    for (const DeviceStatistics& each : gauges.statistics.devices) {
      const prometheus::Labels device = {{"device", each.device}};
      family(BuildCounter(), now, "device_busy_seconds_total", "Time in launches")
          .Add(device)
          .Increment(each.busy_seconds);
      family(BuildCounter(), now, "device_items_total", "Claims, inputs, records or keys computed")
          .Add(device)
          .Increment(static_cast<double>(each.records));
      family(BuildGauge(), now, "device_retired", "1 once a device has failed")
          .Add(device)
          .Set(each.retired_because.empty() ? 0 : 1);
    }
    return now.Collect();
  }

 private:
  std::function<Gauges()> read_;
};

// Each status that the server gives, and its cause where a request was never accepted.
struct Code {
  grpc::StatusCode number;
  const char* name;
  const char* cause;
};
constexpr std::array codes = {Code{grpc::OK, "OK", nullptr},
                              Code{grpc::CANCELLED, "CANCELLED", nullptr},
                              Code{grpc::INVALID_ARGUMENT, "INVALID_ARGUMENT", "malformed"},
                              Code{grpc::PERMISSION_DENIED, "PERMISSION_DENIED", "not_allowed"},
                              Code{grpc::RESOURCE_EXHAUSTED, "RESOURCE_EXHAUSTED", "queue_full"},
                              Code{grpc::FAILED_PRECONDITION, "FAILED_PRECONDITION", "not_served"},
                              Code{grpc::INTERNAL, "INTERNAL", "internal"},
                              Code{grpc::UNAVAILABLE, "UNAVAILABLE", "unavailable"}};

}  // namespace

MethodMetrics::MethodMetrics(Registry& registry, const std::string& method)
    : wait_seconds(histogram(registry, method, "wait_seconds", "From arrival to a batch", 0.0005)),
      request_seconds(
          histogram(registry, method, "request_seconds", "From arrival to an answer", 0.0005)),
      batch_cost(histogram(registry, method, "batch_cost", "The items of each batch", 1)),
      method_(method),
      valid_items_(items(registry, method, "valid")),
      invalid_items_(items(registry, method, "invalid")),
      reasons_(family(BuildCounter(), registry, "invalid_total", "Invalid items, by reason")) {
  const auto add_cause = [&](const char* cause) {
    rejections_[cause] =
        &family(BuildCounter(), registry, "rejections_total", "Requests not accepted")
             .Add({{"method", method}, {"cause", cause}});
  };
  add_cause("too_large");
  for (const Code& code : codes) {
    requests_[code.number] =
        &family(BuildCounter(), registry, "requests_total", "Requests, by status")
             .Add({{"method", method}, {"code", code.name}});
    if (code.cause != nullptr) add_cause(code.cause);
  }
}

void MethodMetrics::count_rejection(grpc::StatusCode code, bool is_too_large) {
  count_request(code);
  const bool is_for_size = is_too_large && code == grpc::INVALID_ARGUMENT;
  rejections_.at(is_for_size ? "too_large" : std::ranges::find(codes, code, &Code::number)->cause)
      ->Increment();
}

void MethodMetrics::count_items(const Tally& tally) {
  valid_items_.Increment(static_cast<double>(tally.valid));
  for (const auto& [reason, count] : tally.invalid) {
    invalid_items_.Increment(static_cast<double>(count));
    reasons_.Add({{"method", method_}, {"reason", std::string(reason)}})
        .Increment(static_cast<double>(count));
  }
}

MetricsPage::MetricsPage(const std::string& address, const std::shared_ptr<Registry>& registry,
                         std::function<Gauges()> read)
    : readings_(std::make_shared<Readings>(std::move(read))) {
  try {
    exposer_ = std::make_unique<prometheus::Exposer>(address);
  } catch (const std::exception&) {
    throw std::runtime_error("cannot serve metrics on " + address + "; is the port in use?");
  }
  exposer_->RegisterCollectable(registry);
  exposer_->RegisterCollectable(readings_);
}

}  // namespace pairbatch::server
