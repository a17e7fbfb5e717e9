add_executable(example-batch batch.cpp)
target_link_libraries(example-batch PRIVATE pairbatch::pairbatch)
add_test(NAME Example.Batch COMMAND example-batch)
set_tests_properties(Example.Batch PROPERTIES PASS_REGULAR_EXPRESSION
                     "^record 999: \"q\" is not on the curve[^\n]*\n999 pairings computed\n$")

add_executable(example-verify verify.c)
target_link_libraries(example-verify PRIVATE pairbatch::c)
add_test(NAME Example.Verify COMMAND example-verify)
set_tests_properties(Example.Verify PROPERTIES PASS_REGULAR_EXPRESSION
                     "claim 0: valid\nclaim 1: the pairing equation does not hold\n$")

set_tests_properties(Example.Batch Example.Verify PROPERTIES
                     ENVIRONMENT PAIRBATCH_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
