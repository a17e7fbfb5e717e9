// The cpu device: compiled kernels, one call for each group of lanes, on a pool of threads.
#pragma once

#include "host/devices/compiled_kernels.hpp"
#include "host/devices/device.hpp"

namespace pairbatch {

// Roughly in proportion to the time of one record, on any device.
double work_of(const Field& field, const program::Program& program);

// The caller vouches that this processor can run the variants that it loads.
std::unique_ptr<Device> open_cpu(KernelList kernels, const DeviceSettings& settings);

// A launch on CPU cores: whole groups, long enough to hide the cost of waking a thread, and short
// enough not to hold up an urgent record. With clmul it takes about 15 ms.
std::size_t cpu_batch(const Field& field, const program::Program& program, const GroupShape& shape,
                      std::size_t cores);

}  // namespace pairbatch
