# What runs on a device.
pairbatch_add_layer(kernels/runtime)
pairbatch_add_layer(kernels/sliced ON kernels/runtime)
pairbatch_add_layer(kernels/gf2m ON kernels/sliced)
pairbatch_add_layer(kernels/gf3m ON kernels/sliced)
pairbatch_add_layer(kernels/gfp ON kernels/runtime)
pairbatch_add_layer(kernels/gfpm ON kernels/runtime)

# From a formula to a program, and from a field to a kernel's source.
pairbatch_add_layer(kernels/compiler ON kernels/runtime
                    LIBRARIES fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY})
pairbatch_add_layer(kernels/codegen ON kernels/compiler)

# The formulas.
pairbatch_add_layer(kernels/algebra ON kernels/compiler)
pairbatch_add_layer(kernels/curves ON kernels/compiler)
pairbatch_add_layer(kernels/pairing/common ON kernels/algebra kernels/curves)
target_include_directories(kernels_pairing_common PUBLIC ${PROJECT_SOURCE_DIR}/include)
foreach(family supersingular sextic weierstrass duursma_lee)
  pairbatch_add_layer(kernels/pairing/${family} ON kernels/pairing/common)
endforeach()
pairbatch_add_layer(kernels/pairing/trace_zero ON kernels/pairing/supersingular)
pairbatch_add_layer(kernels/pairing ON kernels/pairing/trace_zero kernels/pairing/sextic
                    kernels/pairing/weierstrass kernels/pairing/duursma_lee)
pairbatch_add_layer(kernels/groups ON kernels/pairing)

add_executable(pairbatch-generate generator/main.cpp)
target_link_libraries(pairbatch-generate PRIVATE kernels_pairing kernels_codegen)
pairbatch_optimise_lightly(pairbatch-generate kernels_algebra kernels_codegen kernels_pairing
                           kernels_pairing_supersingular kernels_pairing_sextic kernels_pairing_weierstrass
                           kernels_pairing_duursma_lee kernels_pairing_trace_zero)
