add_executable(example-batch batch.cpp)
target_link_libraries(example-batch PRIVATE pairbatch::pairbatch)
add_test(NAME Example.Batch COMMAND example-batch)
set_tests_properties(Example.Batch PROPERTIES PASS_REGULAR_EXPRESSION
                     "^record 999: \"q\" is not on the curve[^\n]*\n999 pairings computed\n$")
