// All that is peculiar to one vendor's compiler. Whoever runs it defines PB_INTEL or PB_AMD; with
// neither, the kernel is plain OpenCL C 1.2 or C++.
#ifndef PAIRBATCH_FPGA_PORT_OPENCL_VENDOR_H
#define PAIRBATCH_FPGA_PORT_OPENCL_VENDOR_H

#include "kernels/runtime/platform.h"

// PB_TASK          a kernel of one work-item, which becomes one pipeline
// PB_PIPELINED     a loop that starts a turn in every cycle
// PB_WIDE_MEMORY   an array of which this many words, of this size, move in one cycle
#if defined(PB_INTEL)

#define PB_TASK __kernel __attribute__((max_global_work_dim(0)))
#define PB_PIPELINED _Pragma("ii 1")
#define PB_WIDE_MEMORY(words, bytes) __attribute__((numbanks(1), bankwidth((words) * (bytes))))

#elif defined(__OPENCL_VERSION__)

#define PB_TASK __kernel __attribute__((reqd_work_group_size(1, 1, 1)))
#if defined(PB_AMD)
#define PB_PIPELINED __attribute__((xcl_pipeline_loop(1)))
#define PB_WIDE_MEMORY(words, bytes) __attribute__((xcl_array_reshape(cyclic, words, 1)))
#else
#define PB_PIPELINED
#define PB_WIDE_MEMORY(words, bytes)
#endif

#else

#define PB_TASK extern "C"
#define PB_PIPELINED
#define PB_WIDE_MEMORY(words, bytes)

#endif

#endif
