# Most of a small file's compilation goes to its headers. This compiles each folder of a target as
# one unit, so two files in a folder cannot give one private name to different things.
# Call it once the target has all its sources.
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
