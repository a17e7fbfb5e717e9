# What the two legs make of a field and a program. The devices that run them are in host/devices.
add_library(pairbatch_fpga STATIC
  core.cpp
  microcode/assembler.cpp
  microcode/block_builder.cpp
  microcode/registers.cpp
  microcode/schedule.cpp
  opencl/source.cpp)
target_link_libraries(pairbatch_fpga PUBLIC pairbatch_formulas)

add_executable(pairbatch-fpga tool/main.cpp)
target_link_libraries(pairbatch-fpga PRIVATE CLI11::CLI11 pairbatch_commands pairbatch_library)
