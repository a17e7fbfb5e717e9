find_package(nlohmann_json REQUIRED)
set(target_sources file_targets.cpp json_targets.cpp notation_targets.cpp point_targets.cpp proof_targets.cpp)

add_executable(pairbatch-fuzz-tests replay_test.cpp ${target_sources})
target_link_libraries(pairbatch-fuzz-tests PRIVATE host_cli
                      reference GTest::gmock_main nlohmann_json::nlohmann_json)
add_test_program(pairbatch-fuzz-tests)

# libFuzzer needs Clang. It compiles only what reads input, and the rest comes from this build.
file(GLOB readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/host/encoding/*.cpp)
foreach(reader api/secret_files api/secret_key cli/input cli/record_splitter protocols/batch_keys
               protocols/decoding protocols/element_form protocols/groth16_binary protocols/groth16_files
               protocols/groth16_json protocols/group_batches protocols/kzg protocols/pairing_check
               protocols/point_rows protocols/rules protocols/tags protocols/verification
               runtime/curve_description runtime/json_object support/hex support/secret_hex)
  set(source ${PROJECT_SOURCE_DIR}/host/${reader}.cpp)
  # The fuzzer is seldom built, so a file that has moved is reported to whoever moved it.
  if(NOT EXISTS ${source})
    message(FATAL_ERROR "The fuzzer lists ${source}, which does not exist")
  endif()
  list(APPEND readers ${source})
endforeach()
find_program(FUZZING_COMPILER clang++-22)
if(NOT FUZZING_COMPILER)
  return()
endif()
list(TRANSFORM target_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
# simdjson's structs depend on these definitions, which must therefore be the build's.
get_target_property(definitions simdjson::simdjson INTERFACE_COMPILE_DEFINITIONS)
list(TRANSFORM definitions PREPEND -D)
set(flags -std=c++20 -O1 -g1 -w -DNDEBUG ${definitions} -fsanitize=address,undefined
    -fno-sanitize-recover=all)
foreach(source IN LISTS readers target_sources ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/fuzzer.cpp)
  cmake_path(GET source STEM name)
  set(coverage -fsanitize=fuzzer-no-link)
  if(NOT source IN_LIST readers)
    set(coverage -fno-sanitize=all)  # the judges would only distract it
  endif()
  add_custom_command(OUTPUT ${name}.o DEPENDS ${source} DEPFILE ${name}.d
                     COMMAND ${FUZZING_COMPILER} ${flags} ${coverage} -I${PROJECT_SOURCE_DIR}
                             -I${PROJECT_SOURCE_DIR}/include -MD -c ${source} -o ${name}.o)
  list(APPEND objects ${name}.o)
endforeach()

# The linker can prefer Clang's copy of a file only if ours is an object of its own.
add_library(unfuzzed STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/host/devices/cuda/without_cuda.cpp)
target_link_libraries(unfuzzed PRIVATE host_api)
set(archives unfuzzed built_in_cpu source_hash)
get_property(layers GLOBAL PROPERTY PAIRBATCH_LAYERS)
foreach(layer IN LISTS layers)
  if(layer MATCHES "^host_(support|runtime|protocols|api|encoding|cli)$")
    target_sources(unfuzzed PRIVATE $<TARGET_OBJECTS:${layer}_apart>)
  elseif(NOT layer MATCHES "server|cuda|^host_c$")
    list(APPEND archives ${layer})
  endif()
endforeach()
list(TRANSFORM archives REPLACE .+ "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/pairbatch-fuzzer DEPENDS ${objects} ${archives}
                   COMMAND ${FUZZING_COMPILER} ${flags} -fsanitize=fuzzer ${objects}
                           -Wl,--start-group ${files} -Wl,--end-group -lntl -lgmpxx -lgmp -lfmt
                           -lsimdjson -lutf8proc -lcryptopp -lcrypto -o ${PROJECT_BINARY_DIR}/pairbatch-fuzzer
                   COMMAND_EXPAND_LISTS)
add_custom_target(fuzzer DEPENDS ${PROJECT_BINARY_DIR}/pairbatch-fuzzer pairbatch-reference)
