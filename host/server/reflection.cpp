#include "host/server/reflection.hpp"

#include <google/protobuf/descriptor.pb.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/method_handler.h>

#include "grpc/health/v1/health.pb.h"
#include "grpc/reflection/v1/reflection.pb.h"
#include "pairbatch.pb.h"

namespace pairbatch::server {
namespace {

using Question = grpc::reflection::v1::ServerReflectionRequest;
using Answer = grpc::reflection::v1::ServerReflectionResponse;
using Conversation = grpc::ServerReaderWriter<Answer, Question>;
using google::protobuf::FileDescriptor;

// Each has one service, imports no other file, and has no extensions.
std::array<const FileDescriptor*, 3> served_files() {
  return {v1::Claim::descriptor()->file(),
          grpc::health::v1::HealthCheckRequest::descriptor()->file(),
          Question::descriptor()->file()};
}

Answer answer_to(const Question& question) {
  const google::protobuf::DescriptorPool& pool = *served_files().front()->pool();
  Answer answer;
  answer.set_valid_host(question.host());
  *answer.mutable_original_request() = question;
  const FileDescriptor* const file =
      question.has_file_by_filename()
          ? pool.FindFileByName(question.file_by_filename())
          : pool.FindFileContainingSymbol(question.file_containing_symbol());
  if (question.has_list_services()) {
    for (const FileDescriptor* each : served_files())
      answer.mutable_list_services_response()->add_service()->set_name(
          each->service(0)->full_name());
  } else if (file != nullptr) {
    google::protobuf::FileDescriptorProto described;
    file->CopyTo(&described);
    answer.mutable_file_descriptor_response()->add_file_descriptor_proto(
        described.SerializeAsString());
  } else if (pool.FindMessageTypeByName(question.all_extension_numbers_of_type()) != nullptr) {
    answer.mutable_all_extension_numbers_response()->set_base_type_name(
        question.all_extension_numbers_of_type());
  } else {
    answer.mutable_error_response()->set_error_code(grpc::NOT_FOUND);
    answer.mutable_error_response()->set_error_message("the server has no such file or symbol");
  }
  return answer;
}

grpc::Status converse(Reflection* /*service*/, grpc::ServerContext* /*call*/,
                      Conversation* stream) {
  for (Question question; stream->Read(&question) && stream->Write(answer_to(question));) {
  }
  return {};
}

}  // namespace

Reflection::Reflection() {
  for (const char* method : {"/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
                             "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"}) {
    AddMethod(new grpc::internal::RpcServiceMethod(
        method, grpc::internal::RpcMethod::BIDI_STREAMING,
        new grpc::internal::BidiStreamingHandler<Reflection, Question, Answer>(converse, this)));
  }
}

}  // namespace pairbatch::server
