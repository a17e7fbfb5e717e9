# Too long for every change: `make audit` runs it.
add_executable(pairbatch-long-tests EXCLUDE_FROM_ALL agreement_test.cpp exhaustive_test.cpp)
target_compile_options(pairbatch-long-tests PRIVATE -O2)
target_link_libraries(pairbatch-long-tests PRIVATE host_encoding GTest::gmock_main)
add_dependencies(pairbatch-long-tests pairbatch-reference)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_library(ZYDIS_LIBRARY Zydis REQUIRED)
  target_sources(pairbatch-long-tests PRIVATE trace_test.cpp tracer.cpp)
  target_link_libraries(pairbatch-long-tests PRIVATE ${ZYDIS_LIBRARY})
endif()

find_program(VALGRIND_PROGRAM valgrind)
if(VALGRIND_PROGRAM AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_executable(pairbatch-constant-time-tests constant_time_test.cpp)
  target_link_libraries(pairbatch-constant-time-tests PRIVATE host_encoding GTest::gmock_main)
  add_test(NAME ConstantTime COMMAND ${VALGRIND_PROGRAM} --quiet --error-limit=no
           $<TARGET_FILE:pairbatch-constant-time-tests>)
  set_tests_properties(ConstantTime PROPERTIES COST 100  # the longest test starts first
                       ENVIRONMENT PAIRBATCH_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
endif()
