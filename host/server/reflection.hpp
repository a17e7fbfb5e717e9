#pragma once

#include <grpcpp/impl/service_type.h>

namespace pairbatch::server {

// gRPC's server reflection. The gRPC that Debian 12 has serves only v1alpha, and newer tools ask
// for v1. Their messages are the same, so this answers to both names.
class Reflection final : public grpc::Service {
 public:
  Reflection();
};

}  // namespace pairbatch::server
