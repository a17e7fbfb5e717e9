# Links nothing of the project's, and nothing that ships links it: Debian's NTL brings in GPL code.
add_library(pairbatch_textbook STATIC
            coding.cpp curve.cpp curve_maps.cpp distortion.cpp elliptic.cpp expand_message.cpp
            extension.cpp groups.cpp jacobian.cpp judges.cpp miller.cpp prime_curve.cpp
            prime_encodings.cpp prime_extension.cpp prime_fields.cpp prime_group.cpp
            prime_miller.cpp raw_records.cpp subgroup_curve.cpp subgroup_facts.cpp
            supersingular_group.cpp weierstrass.cpp)
target_include_directories(pairbatch_textbook SYSTEM PUBLIC ${NTL_INCLUDE_DIR})
target_link_libraries(pairbatch_textbook PUBLIC ${NTL_LIBRARY} OpenSSL::Crypto Threads::Threads)
pairbatch_join_folders(pairbatch_textbook)

add_executable(pairbatch-reference channel.cpp main.cpp)
target_link_libraries(pairbatch-reference PRIVATE pairbatch_textbook)
