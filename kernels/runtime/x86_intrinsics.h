// The x86 intrinsics, or SIMDe's portable emulations of them. The tests use those to run the
// AVX-512 source on processors that lack it.
#ifndef PAIRBATCH_KERNELS_RUNTIME_X86_INTRINSICS_H
#define PAIRBATCH_KERNELS_RUNTIME_X86_INTRINSICS_H

#if defined(PB_X86_EMULATED)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <simde/x86/clmul.h>
#include <simde/x86/gfni.h>
#elif defined(__clang__)
#include <immintrin.h>
#else
// GCC 12 warns about the deliberately undefined vectors in its own header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#endif
