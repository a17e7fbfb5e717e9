# Compiles engines. Each kernel is a translation unit of its own: one engine's source for one
# field, which pairbatch-generate writes, compiled with one instruction set's flags.

# Adds one variant of an engine to a target, for each curve's field.
function(pairbatch_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VARIANT;ENGINE;EXTENSION;GENERATOR" "CURVES;OPTIONS")
  if(NOT arg_GENERATOR)
    set(arg_GENERATOR pairbatch-generate)
  endif()
  if(arg_VARIANT MATCHES "^clmul")
    list(FILTER arg_CURVES INCLUDE REGEX "^((e|h|tz)2|otz)-")  # a carry-less product is characteristic 2
  endif()
  list(JOIN arg_OPTIONS " " options)
  foreach(curve IN LISTS arg_CURVES)
    set(engine_source ${CMAKE_CURRENT_BINARY_DIR}/engines/${arg_ENGINE}-${curve}.h)
    string(MAKE_C_IDENTIFIER generates_${arg_ENGINE}_${curve} rule)
    get_property(has_rule DIRECTORY PROPERTY ${rule})
    if(NOT has_rule)
      file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/engines)
      add_custom_command(OUTPUT ${engine_source}
                         COMMAND ${arg_GENERATOR} ${arg_ENGINE} ${curve} ${engine_source}
                         DEPENDS ${arg_GENERATOR})
      set_property(DIRECTORY PROPERTY ${rule} ON)
    endif()

    string(MAKE_C_IDENTIFIER ${target}_${arg_VARIANT}_${arg_ENGINE}_${curve} symbol)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${symbol}.${arg_EXTENSION})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/kernel.in ${unit} @ONLY)
    set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${arg_OPTIONS}")
    target_sources(${target} PRIVATE ${unit} ${engine_source})
    set_property(TARGET ${target} APPEND PROPERTY PAIRBATCH_KERNELS ${symbol})
  endforeach()
endfunction()

# Defines pairbatch::<function>() in a target, as the list of its kernels and those of any
# further targets.
function(pairbatch_list_kernels function target)
  set(kernels "")
  foreach(owner IN ITEMS ${target} ${ARGN})
    get_target_property(owned ${owner} PAIRBATCH_KERNELS)
    list(APPEND kernels ${owned})
  endforeach()
  list(JOIN kernels ", " symbols)
  list(JOIN kernels ", &" addresses)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/units/${target}_list.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/kernel_list.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# A table-running engine for CUDA, with its registers in each place that a field may need.
function(pairbatch_add_cuda_table_kernels target engine)
  pairbatch_add_kernels(${target} VARIANT ${engine} ENGINE ${engine}-local
                        CURVES ${PAIRBATCH_LOCAL_FIELDS} ${ARGN})
  pairbatch_add_kernels(${target} VARIANT ${engine} ENGINE ${engine}-global
                        CURVES ${PAIRBATCH_GLOBAL_FIELDS} ${ARGN})
endfunction()

# The two forms of the clmul engine on CUDA.
function(pairbatch_add_clmad_kernels target)
  pairbatch_add_cuda_table_kernels(${target} clmul-table ${ARGN})
  pairbatch_add_kernels(${target} VARIANT clmul-printed ENGINE clmul-printed
                        CURVES ${PAIRBATCH_PRINTED_CURVES} ${ARGN})
endfunction()
