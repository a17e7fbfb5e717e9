include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

add_library(pairbatch_gpu_report OBJECT gpu_report.cpp)
target_link_libraries(pairbatch_gpu_report PRIVATE CLI11::CLI11 fmt::fmt)
add_executable(pairbatch-gpu-report)
target_link_libraries(pairbatch-gpu-report PRIVATE
                      pairbatch_gpu_report host_cli)

add_executable(pairbatch-load-bench load_bench.cpp)
target_link_libraries(pairbatch-load-bench PRIVATE CLI11::CLI11 host_encoding)

add_executable(pairbatch-limits limits.cpp operation_costs.cpp)
target_link_libraries(pairbatch-limits PRIVATE CLI11::CLI11 host_cli)

add_executable(pairbatch-papers paper_figures.cpp papers.cpp shortcuts.cpp)
target_link_libraries(pairbatch-papers PRIVATE CLI11::CLI11 host_cli)

if(PAIRBATCH_HAS_SERVER)
  add_executable(pairbatch-server-bench server/callers.cpp server/main.cpp)
  target_link_libraries(pairbatch-server-bench PRIVATE CLI11::CLI11 host_server)
  add_dependencies(pairbatch-server-bench commands)
endif()

if(PAIRBATCH_TESTS)
  add_executable(pairbatch-peers peers/blst_batch.cpp peers/main.cpp peers/mcl_pairings.cpp)
  target_link_libraries(pairbatch-peers PRIVATE
                        CLI11::CLI11 host_cli ${CMAKE_DL_LIBS})
endif()
