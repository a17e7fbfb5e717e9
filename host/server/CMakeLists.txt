set(proto ${CMAKE_CURRENT_SOURCE_DIR}/pairbatch.proto)
set(messages ${PROJECT_BINARY_DIR}/generated/proto)
file(MAKE_DIRECTORY ${messages})
add_custom_command(
  OUTPUT ${messages}/pairbatch.pb.cc ${messages}/pairbatch.pb.h
         ${messages}/pairbatch.grpc.pb.cc ${messages}/pairbatch.grpc.pb.h
  COMMAND ${PROTOC_PROGRAM} -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${messages}
          --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} --grpc_out=${messages} ${proto}
  DEPENDS ${proto})
add_library(pairbatch_proto STATIC ${messages}/pairbatch.pb.cc ${messages}/pairbatch.grpc.pb.cc)
target_compile_options(pairbatch_proto PRIVATE -w)
target_include_directories(pairbatch_proto SYSTEM PUBLIC ${messages})
target_link_libraries(pairbatch_proto PUBLIC PkgConfig::GRPC)

pairbatch_add_layer(host/server ON host/cli EXCEPT commands.cpp
                    LIBRARIES pairbatch_proto prometheus-cpp::pull grpc++_reflection)
add_executable(pairbatch-server commands.cpp)
target_link_libraries(pairbatch-server PRIVATE command_line host_server)
