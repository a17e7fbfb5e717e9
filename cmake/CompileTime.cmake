# Most of a build's time would go to reading the same headers again, and to optimising code that runs once.

file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(common_headers PRIVATE fmt::fmt)
target_precompile_headers(common_headers PRIVATE
  <algorithm> <array> <atomic> <chrono> <condition_variable> <filesystem> <fstream> <functional> <future> <map>
  <memory_resource> <mutex> <numeric> <optional> <random> <set> <shared_mutex> <span> <sstream> <thread> <variant>
  <fmt/format.h> <gmpxx.h>)

# Compiles each folder of a target as one unit, on precompiled headers. So two files in a folder cannot
# give one private name to different things. Call it once the target has all its sources.
function(pairbatch_join_folders target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} is_generated)
    if(source MATCHES "\\.cpp$" AND NOT is_generated)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP all_${name})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_precompile_headers(${target} REUSE_FROM common_headers)
  target_compile_options(${target} PRIVATE -fPIC)  # as they were compiled, where a program would get -fPIE

  # The same files one by one, built only for the fuzzer. They also give editors and clang-tidy an
  # entry for each file in compile_commands.json.
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  add_library(${target}_apart OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${target}_apart SYSTEM PRIVATE
                             $<TARGET_PROPERTY:${target},INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${target}_apart PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
endfunction()

# For targets that trace formulas, read options or set devices up. No record passes through their loops.
function(pairbatch_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-Og>)
  endforeach()
endfunction()
