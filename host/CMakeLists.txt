# All of the library but find_cuda_devices(), which the tests can then take from a fake.
file(GLOB listed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} api/*.cpp devices/cpu_device.cpp devices/thread_pool.cpp encoding/*.cpp scheduler/*.cpp signatures/*.cpp support/*.cpp workers/*.cpp)
add_library(pairbatch_core OBJECT ${listed})
set_source_files_properties(api/catalogue.cpp PROPERTIES
                            COMPILE_DEFINITIONS PAIRBATCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairbatch_core PUBLIC pairbatch_formulas pairbatch_cpu_kernels
                      OpenSSL::Crypto simdjson::simdjson Threads::Threads)

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/vectors/* ${PROJECT_SOURCE_DIR}/kernels/*/*.h
     ${PROJECT_SOURCE_DIR}/fpga-port/opencl/*.h ${PROJECT_SOURCE_DIR}/fpga-port/rtl/*)
pairbatch_embed(pairbatch_core ${embedded})

if(PAIRBATCH_HAS_OPENCL)
  target_sources(pairbatch_core PRIVATE
    devices/kernel_cache.cpp
    devices/opencl_api.cpp
    devices/opencl_compiler.cpp
    devices/opencl_device.cpp
    devices/opencl_queue.cpp)
  target_include_directories(pairbatch_core SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
  target_link_libraries(pairbatch_core PUBLIC ${CMAKE_DL_LIBS})
else()
  target_sources(pairbatch_core PRIVATE devices/without_opencl.cpp)
endif()

if(PAIRBATCH_HAS_FPGA)
  target_sources(pairbatch_core PRIVATE
    devices/fpga_image.cpp
    devices/fpga_opencl_device.cpp
    devices/fpga_simulator.cpp
    devices/verilated_model.cpp)
  target_link_libraries(pairbatch_core PUBLIC pairbatch_fpga)
else()
  target_sources(pairbatch_core PRIVATE devices/without_fpga.cpp)
endif()

add_library(pairbatch_library STATIC)
add_library(pairbatch::pairbatch ALIAS pairbatch_library)
set_target_properties(pairbatch_library PROPERTIES OUTPUT_NAME pairbatch)
target_include_directories(pairbatch_library PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_features(pairbatch_library INTERFACE cxx_std_20)
target_link_libraries(pairbatch_library PUBLIC pairbatch_core)
if(PAIRBATCH_HAS_CUDA)
  target_sources(pairbatch_library PRIVATE devices/cuda_device.cpp devices/shape_partition.cu)
  set_source_files_properties(devices/shape_partition.cu PROPERTIES
                              COMPILE_OPTIONS --expt-relaxed-constexpr)
  target_include_directories(pairbatch_library SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_link_libraries(pairbatch_library PRIVATE pairbatch_cuda_kernels)
else()
  target_sources(pairbatch_library PRIVATE devices/without_cuda.cpp)
endif()

file(GLOB listed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.cpp)
list(REMOVE_ITEM listed cli/main.cpp)
add_library(pairbatch_commands OBJECT ${listed})
target_link_libraries(pairbatch_commands PRIVATE fmt::fmt)

add_executable(pairbatch cli/main.cpp)
target_link_libraries(pairbatch PRIVATE CLI11::CLI11 pairbatch_commands pairbatch_library)
