// Proof that work was done. A driver can drop a kernel or a copy and still report it as done, which
// leaves an earlier batch's rows in place: for a forged signature, the last one's "valid".
//
// So behind a driver every array ends in a seal of 8 bytes, at any alignment. An upload brings a
// fresh random one, and each step makes its output's from its inputs'. The host follows the same
// sums, and a download whose seal differs has passed through a step that did not run.
#ifndef PAIRBATCH_KERNELS_RUNTIME_SEAL_H
#define PAIRBATCH_KERNELS_RUNTIME_SEAL_H

#include "kernels/runtime/bytecode_format.h"

enum { PB_SEAL_BYTES = 8 };

// One thread of the last group calls this, once that group has written its results.
PB_INLINE void pb_pass_seal(PB_GLOBAL const pb_bytecode_header* header,
                            PB_GLOBAL const pb_u8* records, PB_GLOBAL pb_u8* results,
                            pb_u32 count) {
  if (header->passes_seal == 0) return;
  PB_KEEP_ROLLED
  for (pb_u32 i = 0; i < PB_SEAL_BYTES; ++i) {
    results[(size_t)count * header->result_bytes + i] =
        records[(size_t)count * header->record_bytes + i];
  }
}

#endif
