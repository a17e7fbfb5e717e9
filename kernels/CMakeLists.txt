add_library(pairbatch_formulas STATIC
  algebra/bilinear_rule.cpp
  algebra/cyclotomic.cpp
  algebra/equations.cpp
  algebra/extension_field.cpp
  algebra/ring.cpp
  algebra/univariate.cpp
  algebra/windows.cpp
  duursma_lee/cantor.cpp
  duursma_lee/divisor.cpp
  duursma_lee/lifting.cpp
  duursma_lee/pairings.cpp
  gf2m/clmul_source.cpp
  gfp/bounds.cpp
  gfp/engine_source.cpp
  gfp/layout.cpp
  gfp/lowering.cpp
  gfp/scaling.cpp
  gfpm/engine_source.cpp
  groups/description.cpp
  groups/duursma_lee_law.cpp
  groups/lattice.cpp
  groups/law.cpp
  groups/multiple.cpp
  groups/ordinary_law.cpp
  groups/packed.cpp
  groups/point_compression.cpp
  groups/programs.cpp
  groups/recoding.cpp
  groups/sextic_law.cpp
  groups/supersingular_law.cpp
  groups/value_compression.cpp
  groups/value_field.cpp
  groups/value_law.cpp
  groups/weierstrass_law.cpp
  pairing/argument.cpp
  pairing/base_field.cpp
  pairing/curve_table.cpp
  pairing/curves.cpp
  pairing/divisor.cpp
  pairing/element.cpp
  pairing/elliptic_group.cpp
  pairing/eta_t.cpp
  pairing/evaluation.cpp
  pairing/jacobian_group.cpp
  pairing/lifting.cpp
  pairing/octuplings.cpp
  pairing/optimal_eta.cpp
  pairing/point.cpp
  pairing/programs.cpp
  pairing/statuses.cpp
  pairing/ternary_eta_t.cpp
  pairing/tower12.cpp
  pairing/tower6.cpp
  prime/compression.cpp
  prime/constants.cpp
  prime/evaluation.cpp
  prime/final_power.cpp
  prime/group.cpp
  prime/map_to_curve.cpp
  prime/miller.cpp
  prime/raw_points.cpp
  prime/roots.cpp
  prime/tower.cpp
  program/allocator.cpp
  program/compile.cpp
  program/cost.cpp
  program/field.cpp
  program/fq.cpp
  program/frobenius_matrix.cpp
  program/graph.cpp
  program/optimiser.cpp
  program/ordering.cpp
  program/printer.cpp
  program/recorder.cpp
  program/secret_memory.cpp
  program/small_polynomials.cpp
  program/source_text.cpp
  program/specialiser.cpp
  program/table.cpp
  signature/prime_stages.cpp
  signature/signed_digits.cpp
  signature/small_compression.cpp
  signature/small_stages.cpp
  signature/small_values.cpp
  sliced/bitsliced_multiplier.cpp
  sliced/engine_source.cpp
  sliced/leaf_circuit.cpp
  trace_zero/pairings.cpp
  weierstrass/final_power.cpp
  weierstrass/miller.cpp
  weierstrass/model.cpp
  weierstrass/pairings.cpp
  weierstrass/points.cpp
  weierstrass/scott.cpp
  weierstrass/subgroup.cpp)
target_link_libraries(pairbatch_formulas PUBLIC fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY})
pairbatch_join_folders(pairbatch_formulas)

add_executable(pairbatch-generate generator/main.cpp)
target_link_libraries(pairbatch-generate PRIVATE pairbatch_formulas)

# host/devices/cpu_device.cpp chooses among these at run time.
add_library(pairbatch_cpu_kernels STATIC)
function(add_cpu_variant variant engine vector_bytes)
  pairbatch_add_kernels(pairbatch_cpu_kernels VARIANT ${variant} ENGINE ${engine} EXTENSION cpp
                        CURVES ${PAIRBATCH_FIELDS} OPTIONS -DPB_VECTOR_BYTES=${vector_bytes} ${ARGN})
endfunction()
function(add_montgomery_variant variant layout)
  pairbatch_add_kernels(pairbatch_cpu_kernels VARIANT ${variant} ENGINE montgomery-${layout}
                        EXTENSION cpp CURVES ${PAIRBATCH_PRIME_FIELDS} OPTIONS ${ARGN})
endfunction()
function(add_digitwise_variant variant vector_bytes)
  pairbatch_add_kernels(pairbatch_cpu_kernels VARIANT ${variant} ENGINE digitwise EXTENSION cpp
                        CURVES ${PAIRBATCH_DIGITWISE_FIELDS} OPTIONS -DPB_VECTOR_BYTES=${vector_bytes} ${ARGN})
endfunction()
add_cpu_variant(bitsliced-portable bitsliced 16 -funroll-loops)
add_montgomery_variant(montgomery-portable narrow)
add_digitwise_variant(digitwise-portable 16)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_cpu_variant(bitsliced-avx2 bitsliced 32 -funroll-loops -mavx2)
  add_cpu_variant(bitsliced-avx512 bitsliced 64 -funroll-loops -mavx512f -mavx512bw)
  add_cpu_variant(clmul-sse clmul-table 16 -mpclmul -mssse3)
  add_cpu_variant(clmul-avx2 clmul-table 32 -mpclmul -mvpclmulqdq -mavx2)
  add_cpu_variant(clmul-avx512 clmul-table 64 -mpclmul -mvpclmulqdq -mavx512f -mavx512bw
                  -mavx512vbmi -mgfni)
  add_montgomery_variant(montgomery-avx2 narrow -DPB_VECTOR_BYTES=32 -mavx2)
  add_montgomery_variant(montgomery-avx512 narrow -DPB_VECTOR_BYTES=64 -mavx512f)
  add_montgomery_variant(montgomery-ifma wide -DPB_VECTOR_BYTES=64 -mavx512f -mavx512dq -mavx512ifma)
  add_digitwise_variant(digitwise-avx2 32 -mavx2)
  add_digitwise_variant(digitwise-avx512 64 -mavx512f -mavx512bw)
endif()
pairbatch_list_kernels(cpu_kernels pairbatch_cpu_kernels)

if(PAIRBATCH_HAS_CUDA)
  add_library(pairbatch_cuda_kernels STATIC)
  pairbatch_add_cuda_table_kernels(pairbatch_cuda_kernels cooperative EXTENSION cu OPTIONS -DPB_CUDA)
  pairbatch_add_kernels(pairbatch_cuda_kernels VARIANT montgomery ENGINE montgomery-narrow
                        CURVES ${PAIRBATCH_PRIME_FIELDS} EXTENSION cu OPTIONS -DPB_CUDA)
  pairbatch_add_kernels(pairbatch_cuda_kernels VARIANT digitwise ENGINE digitwise
                        CURVES ${PAIRBATCH_DIGITWISE_FIELDS} EXTENSION cu OPTIONS -DPB_CUDA)
  if(PAIRBATCH_HAS_CLMAD)
    add_library(pairbatch_clmad_kernels OBJECT)
    set_target_properties(pairbatch_clmad_kernels PROPERTIES
                          CUDA_ARCHITECTURES "${PAIRBATCH_CLMAD_ARCHITECTURES}")
    pairbatch_add_clmad_kernels(pairbatch_clmad_kernels EXTENSION cu OPTIONS -DPB_CUDA)
    target_link_libraries(pairbatch_cuda_kernels PRIVATE pairbatch_clmad_kernels)
    set(clmad pairbatch_clmad_kernels)
  endif()
  pairbatch_list_kernels(cuda_kernels pairbatch_cuda_kernels ${clmad})
endif()
