# Too long for every change: `make audit` runs it.
add_executable(pairbatch-long-tests agreement_test.cpp exhaustive_test.cpp)
target_compile_options(pairbatch-long-tests PRIVATE -O2)
target_link_libraries(pairbatch-long-tests PRIVATE pairbatch_library GTest::gmock_main)
add_dependencies(pairbatch-long-tests pairbatch-reference)

find_program(VALGRIND_PROGRAM valgrind)
if(VALGRIND_PROGRAM AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_executable(pairbatch-constant-time-tests constant_time_test.cpp)
  target_link_libraries(pairbatch-constant-time-tests PRIVATE pairbatch_library GTest::gmock_main)
  add_test(NAME ConstantTime COMMAND ${VALGRIND_PROGRAM} --quiet --error-limit=no
           $<TARGET_FILE:pairbatch-constant-time-tests>)
endif()
