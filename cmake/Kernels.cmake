# The kernels that are compiled with the library. Any other is compiled when it is first needed.
# Each is a translation unit of its own: one variant's source for one field, which
# pairbatch-generate writes.

# Kernels belong to fields, and each field is named here by one of its curves.
set(PAIRBATCH_SIGNING_FIELDS bls12-381 bn254)
set(PAIRBATCH_BINARY_FIELDS e2-toy e2-239 e2-271 e2-307 e2-457 e2-1223 h2-toy h2-79 h2-103 h2-367
                            tz2-157 otz-41 otz-47 otz-83 otz-97)
set(PAIRBATCH_TERNARY_FIELDS e3-toy e3-97 e3-127 e3-193 e3-509 tz3-43)
set(PAIRBATCH_PRIME_FIELDS ${PAIRBATCH_SIGNING_FIELDS} bn256 k7 k8 k10 freeman10 nss-512 ss-512
                           tzp-160)
set(PAIRBATCH_DIGITWISE_FIELDS h5-89 h7-29)
set(fields_of_clmul ${PAIRBATCH_BINARY_FIELDS})
set(fields_of_bitsliced ${PAIRBATCH_BINARY_FIELDS} ${PAIRBATCH_TERNARY_FIELDS})
set(fields_of_cooperative ${fields_of_bitsliced})
set(fields_of_montgomery ${PAIRBATCH_PRIME_FIELDS})
set(fields_of_chained ${PAIRBATCH_PRIME_FIELDS})
list(FILTER fields_of_chained EXCLUDE REGEX 512)
set(fields_of_digitwise ${PAIRBATCH_DIGITWISE_FIELDS})

# On CUDA, the interpreters of clmul and cooperative keep registers in shared memory or in device
# memory. Most fields need only the first.
set(fields_too_large_for_shared e2-1223 e3-509)
set(fields_that_may_spill e2-239 e2-307 e2-457 h2-103 h2-367 e3-97 e3-127 e3-193 tz2-157 tz3-43
                          ${fields_too_large_for_shared})
# Those whose usual pairing has Program::fits_in_registers.
set(curves_with_generated_code e2-toy e2-239 e2-271 e2-307)

function(pairbatch_add_kernel target platform variant curve place extension flags)
  string(MAKE_C_IDENTIFIER ${target}_${variant}_${place}_${curve} symbol)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${symbol}.${extension})
  add_custom_command(OUTPUT ${unit} DEPENDS pairbatch-generate
                     COMMAND pairbatch-generate ${platform} ${variant} ${curve} ${place} ${symbol} ${unit})
  set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${flags}")
  target_sources(${target} PRIVATE ${unit})
  set_property(TARGET ${target} APPEND PROPERTY PAIRBATCH_KERNELS ${symbol})
endfunction()

# Adds a platform's variants that match VARIANTS to a target, for each of the CURVES that they take.
# FLAGS join the variant's own.
function(pairbatch_add_kernels target platform)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "VARIANTS;EXTENSION" "CURVES;FLAGS")
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/units)
  target_link_libraries(${target} PRIVATE kernels_gf2m kernels_gf3m kernels_gfp kernels_gfpm)
  set(table ${PROJECT_SOURCE_DIR}/kernels/codegen/variants.def)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(STRINGS ${table} rows REGEX "^PB_ENGINE\\(${platform}, \"${arg_VARIANTS}")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "\"(([a-z]+)[^\"]*)\", [0-9]+, \"([^\"]*)\"" row "${row}")
    set(variant ${CMAKE_MATCH_1})
    set(engine ${CMAKE_MATCH_2})
    separate_arguments(flags UNIX_COMMAND "${CMAKE_MATCH_3}")
    pairbatch_is_wanted("${flags}" is_wanted)
    foreach(curve IN LISTS arg_CURVES)
      set(places "")
      if(NOT is_wanted OR NOT curve IN_LIST fields_of_${engine})
        continue()
      elseif(platform STREQUAL cuda AND variant MATCHES packed)
        set(places local)
      elseif(variant STREQUAL clmul)
        if(curve IN_LIST curves_with_generated_code)
          set(places global)
        endif()
      elseif(platform STREQUAL cuda AND engine MATCHES "clmul|cooperative")
        if(NOT curve IN_LIST fields_too_large_for_shared)
          list(APPEND places local)
        endif()
        if(curve IN_LIST fields_that_may_spill)
          list(APPEND places global)
        endif()
      else()
        set(places global)
      endif()
      foreach(place IN LISTS places)
        pairbatch_add_kernel(${target} ${platform} ${variant} ${curve} ${place} ${arg_EXTENSION}
                             "${flags};${arg_FLAGS}")
      endforeach()
    endforeach()
  endforeach()
endfunction()

if(PAIRBATCH_ALL_KERNELS)
  set(PAIRBATCH_BUILT_IN_CURVES ${fields_of_bitsliced} ${fields_of_montgomery} ${fields_of_digitwise})
else()
  set(PAIRBATCH_BUILT_IN_CURVES ${PAIRBATCH_SIGNING_FIELDS})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT CMAKE_CROSSCOMPILING)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -march=native -dM -E -x c++ /dev/null
                    OUTPUT_VARIABLE macros_of_this_processor)
  endif()
endif()

# Whether to build a variant with these flags. Each -mSET makes the compiler define __SET__.
function(pairbatch_is_wanted flags result)
  list(FILTER flags INCLUDE REGEX "^-m")
  set(${result} ON PARENT_SCOPE)
  foreach(flag IN LISTS flags)
    string(SUBSTRING ${flag} 2 -1 set)
    string(TOUPPER "__${set}__ " macro)
    if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 OR
       NOT (PAIRBATCH_ALL_KERNELS OR "${macros_of_this_processor}" MATCHES "${macro}"))
      set(${result} OFF PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Defines pairbatch::<function>() in a target, as the list of its kernels and those of any
# further targets.
function(pairbatch_list_kernels function target)
  set(addresses "")
  foreach(owner IN ITEMS ${target} ${ARGN})
    get_property(owned TARGET ${owner} PROPERTY PAIRBATCH_KERNELS)
    foreach(symbol IN LISTS owned)
      string(APPEND declarations "extern const CompiledKernel ${symbol};\n")
      list(APPEND addresses &${symbol})
    endforeach()
  endforeach()
  list(LENGTH addresses count)
  list(JOIN addresses ", " addresses)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/units/${target}_list.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/kernel_list.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  target_link_libraries(${target} PRIVATE host_devices_common)
endfunction()
