// What the operating system says of GPUs, which takes no driver to learn.
#pragma once

namespace pairbatch {

// Whether NVIDIA or AMD has a display or 3D controller on the PCI bus. A server's console chip
// and a virtual machine's adapter are from other makers.
bool has_graphics_card();

// False only if no GPU could be reached. Asking OpenCL itself loads every vendor's compiler.
bool may_have_opencl_gpu();

}  // namespace pairbatch
