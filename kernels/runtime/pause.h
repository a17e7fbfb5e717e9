// On a CPU, one group of lanes can take milliseconds. So the interpreter looks up at each call and
// each turn of a loop, and lets the device pause it for more pressing work.
#ifndef PAIRBATCH_KERNELS_RUNTIME_PAUSE_H
#define PAIRBATCH_KERNELS_RUNTIME_PAUSE_H

#include "kernels/runtime/platform.h"

#if defined(PB_PAUSES)

// The device puts this just before the workspace.
typedef struct {
  const int* is_outranked;  // which other threads change
  void (*give_way)(void* device);
  void* device;
} pb_pause;

PB_INLINE void pb_pause_if_asked(const void* workspace) {
  const pb_pause* const pause = (const pb_pause*)workspace - 1;
  if (__builtin_expect(__atomic_load_n(pause->is_outranked, __ATOMIC_RELAXED), 0))
    pause->give_way(pause->device);
}
#define PB_MAY_PAUSE pb_pause_if_asked(machine.scratch)

#else
#define PB_MAY_PAUSE
#endif

#endif
