# Links nothing of the project's, and nothing that ships links it: Debian's NTL brings in GPL code.
add_library(pairbatch_textbook STATIC
            curve.cpp extension.cpp jacobian.cpp miller.cpp raw_records.cpp)
target_include_directories(pairbatch_textbook SYSTEM PUBLIC ${NTL_INCLUDE_DIR})
target_link_libraries(pairbatch_textbook PUBLIC ${NTL_LIBRARY} Threads::Threads)

add_executable(pairbatch-reference main.cpp)
target_link_libraries(pairbatch-reference PRIVATE pairbatch_textbook)
