find_package(nlohmann_json REQUIRED)
set(target_sources file_targets.cpp json_targets.cpp point_targets.cpp)

add_executable(pairbatch-fuzz-tests replay_test.cpp ${target_sources})
target_link_libraries(pairbatch-fuzz-tests PRIVATE pairbatch_commands pairbatch_library
                      pairbatch_textbook GTest::gmock_main nlohmann_json::nlohmann_json)
add_test_program(pairbatch-fuzz-tests)

# libFuzzer needs Clang. It compiles only what reads input, and the rest comes from this build.
find_program(FUZZING_COMPILER clang++-22)
if(NOT FUZZING_COMPILER)
  return()
endif()
file(GLOB readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/host/encoding/*.cpp)
foreach(reader api/secret_key cli/input cli/line_reader groups/batches signatures/arithmetic
               signatures/pairing_check signatures/rules signatures/verification)
  list(APPEND readers ${PROJECT_SOURCE_DIR}/host/${reader}.cpp)
endforeach()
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
add_library(unfuzzed STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:pairbatch_core_apart>
            ${PROJECT_SOURCE_DIR}/host/devices/without_cuda.cpp)
set(archives unfuzzed $<TARGET_NAME_IF_EXISTS:pairbatch_fpga> pairbatch_cpu_kernels pairbatch_formulas
    pairbatch_textbook)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/pairbatch-fuzzer DEPENDS ${objects} ${archives}
                   COMMAND ${FUZZING_COMPILER} ${flags} -fsanitize=fuzzer ${objects}
                           $<TARGET_FILE:unfuzzed>
                           $<$<BOOL:${PAIRBATCH_HAS_FPGA}>:$<TARGET_FILE:pairbatch_fpga>>
                           $<TARGET_FILE:pairbatch_cpu_kernels> $<TARGET_FILE:pairbatch_formulas>
                           $<TARGET_FILE:pairbatch_textbook> -lntl -lgmpxx -lgmp -lfmt -lsimdjson
                           -lcrypto -o ${PROJECT_BINARY_DIR}/pairbatch-fuzzer
                   COMMAND_EXPAND_LISTS)
add_custom_target(fuzzer DEPENDS ${PROJECT_BINARY_DIR}/pairbatch-fuzzer pairbatch-reference)
