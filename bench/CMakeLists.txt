add_library(pairbatch_gpu_report OBJECT gpu_report.cpp)
target_link_libraries(pairbatch_gpu_report PRIVATE CLI11::CLI11 fmt::fmt)
add_executable(pairbatch-gpu-report)
target_link_libraries(pairbatch-gpu-report PRIVATE
                      pairbatch_gpu_report pairbatch_commands pairbatch_library)

add_executable(pairbatch-load-bench load_bench.cpp)
target_link_libraries(pairbatch-load-bench PRIVATE CLI11::CLI11 pairbatch_library)

add_executable(pairbatch-limits limits.cpp operation_costs.cpp)
target_link_libraries(pairbatch-limits PRIVATE CLI11::CLI11 pairbatch_commands pairbatch_library)

add_executable(pairbatch-papers paper_figures.cpp papers.cpp shortcuts.cpp)
target_link_libraries(pairbatch-papers PRIVATE CLI11::CLI11 pairbatch_commands pairbatch_library)

if(PAIRBATCH_HAS_SERVER)
  add_executable(pairbatch-server-bench server/callers.cpp server/main.cpp)
  target_link_libraries(pairbatch-server-bench PRIVATE CLI11::CLI11 pairbatch_server pairbatch_library)
  add_dependencies(pairbatch-server-bench pairbatch)
endif()

if(PAIRBATCH_TESTS)
  add_executable(pairbatch-peers peers/blst_batch.cpp peers/main.cpp peers/mcl_pairings.cpp)
  target_link_libraries(pairbatch-peers PRIVATE
                        CLI11::CLI11 pairbatch_commands pairbatch_library ${CMAKE_DL_LIBS})
endif()
