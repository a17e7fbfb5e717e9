# libpairbatch_static.a: the C API and every layer beneath it, in one archive. It holds its own fmt,
# Crypto++, utf8proc and CUDA runtime, so a program adds only what PAIRBATCH_STATIC_NEEDS lists.
set(PAIRBATCH_STATIC_NEEDS crypto gmp stdc++ m)

# Debian has no archive of fmt, so its headers' own definitions are compiled, and all are kept.
file(CONFIGURE OUTPUT fmt_definitions.cpp CONTENT "#include <fmt/format.h>\n")
add_library(fmt_definitions STATIC ${CMAKE_CURRENT_BINARY_DIR}/fmt_definitions.cpp)
target_link_libraries(fmt_definitions PRIVATE fmt::fmt-header-only)
target_compile_options(fmt_definitions PRIVATE -w -fno-inline -fkeep-inline-functions)

get_property(parts GLOBAL PROPERTY PAIRBATCH_LAYERS)
list(APPEND parts source_hash built_in_cpu)
set(archives ${CRYPTOPP_LIBRARY} ${UTF8PROC_LIBRARY})
if(PAIRBATCH_HAS_CUDA)
  list(APPEND parts built_in_cuda)
  find_library(CUDART_ARCHIVE libcudart_static.a REQUIRED
               HINTS ${PAIRBATCH_CUDA_BIN}/../lib ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
  list(APPEND archives ${CUDART_ARCHIVE})
endif()
list(APPEND parts fmt_definitions)
foreach(part IN LISTS parts)
  list(APPEND archives $<TARGET_FILE:${part}>)
endforeach()

set(PAIRBATCH_STATIC_LIBRARY ${PROJECT_BINARY_DIR}/lib/libpairbatch_static.a CACHE INTERNAL "")
list(JOIN archives "\naddlib " listed)
set(script ${CMAKE_CURRENT_BINARY_DIR}/static_library.mri)
file(GENERATE OUTPUT ${script} CONTENT "create ${PAIRBATCH_STATIC_LIBRARY}\naddlib ${listed}\nsave\nend\n")
add_custom_command(OUTPUT ${PAIRBATCH_STATIC_LIBRARY} DEPENDS ${parts} ${script}
                   COMMAND ${CMAKE_AR} -M < ${script})
add_custom_target(pairbatch_static ALL DEPENDS ${PAIRBATCH_STATIC_LIBRARY})

# So that the bindings can be built before anything is installed.
list(JOIN PAIRBATCH_STATIC_NEEDS " -l" needs)
set(PAIRBATCH_STATIC_FLAGS "-lpairbatch_static -l${needs}" CACHE INTERNAL "")
set(library pairbatch-static)
set(flags ${PAIRBATCH_STATIC_FLAGS})
file(RELATIVE_PATH to_headers ${PROJECT_BINARY_DIR}/lib/pkgconfig ${PROJECT_SOURCE_DIR}/include)
configure_file(${PROJECT_SOURCE_DIR}/cmake/library.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/${library}.pc @ONLY)
