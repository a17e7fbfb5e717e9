# It is on no layer of the product, and nothing that ships links it: Debian's NTL brings in GPL code.
pairbatch_add_layer(reference LIBRARIES ${NTL_LIBRARY} ${CRYPTOPP_LIBRARY} OpenSSL::Crypto Threads::Threads
                    EXCEPT channel.cpp main.cpp)
target_include_directories(reference SYSTEM PUBLIC ${NTL_INCLUDE_DIR})

add_executable(pairbatch-reference channel.cpp main.cpp)
target_link_libraries(pairbatch-reference PRIVATE reference)
pairbatch_optimise_lightly(reference pairbatch-reference)  # the arithmetic is in NTL
