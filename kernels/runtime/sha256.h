// SHA-256 (FIPS 180-4) on one thread, a byte at a time. Hashing is under 1% of a verification.
#ifndef PAIRBATCH_KERNELS_RUNTIME_SHA256_H
#define PAIRBATCH_KERNELS_RUNTIME_SHA256_H

#include "kernels/runtime/platform.h"

enum { PB_DIGEST_BYTES = 32, PB_BLOCK_BYTES = 64 };

// The first 32 bits after the point, in the square roots and the cube roots of the first primes.
PB_TABLE pb_u32 pb_square_roots[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                      0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
PB_TABLE pb_u32 pb_cube_roots[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

typedef struct {
  pb_u32 state[8];
  pb_u32 block[16];
  pb_u32 length;  // in bytes, and below 2^29
} pb_sha256;

PB_INLINE pb_u32 pb_rotated(pb_u32 word, int bits) {
#if defined(__OPENCL_VERSION__)  // two shifts become an instruction that Oclgrind lacks
  return rotate(word, (pb_u32)(32 - bits));
#else
  return word >> bits | word << (32 - bits);
#endif
}

// The block is its own schedule: word t + 16 takes the place of word t.
PB_NOINLINE void pb_sha256_compress(pb_sha256* hash) {
  pb_u32* const w = hash->block;
  pb_u32 v[8];
  for (int i = 0; i < 8; ++i) v[i] = hash->state[i];
  PB_KEEP_ROLLED
  for (int t = 0; t < 64; ++t) {
    const pb_u32 from_e = v[7] +
                          (pb_rotated(v[4], 6) ^ pb_rotated(v[4], 11) ^ pb_rotated(v[4], 25)) +
                          ((v[4] & v[5]) ^ (~v[4] & v[6])) + pb_cube_roots[t] + w[t % 16];
    const pb_u32 from_a = (pb_rotated(v[0], 2) ^ pb_rotated(v[0], 13) ^ pb_rotated(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[2] & (v[0] ^ v[1])));
    PB_UNROLL
    for (int i = 7; i > 0; --i) v[i] = v[i - 1];
    v[4] += from_e;
    v[0] = from_e + from_a;

    const pb_u32 early = w[(t + 1) % 16];
    const pb_u32 late = w[(t + 14) % 16];
    w[t % 16] += (pb_rotated(early, 7) ^ pb_rotated(early, 18) ^ early >> 3) + w[(t + 9) % 16] +
                 (pb_rotated(late, 17) ^ pb_rotated(late, 19) ^ late >> 10);
  }
  for (int i = 0; i < 8; ++i) hash->state[i] += v[i];
}

PB_INLINE void pb_sha256_start(pb_sha256* hash) {
  for (int i = 0; i < 8; ++i) hash->state[i] = pb_square_roots[i];
  for (int i = 0; i < 16; ++i) hash->block[i] = 0;
  hash->length = 0;
}

// It takes the lowest 8 bits.
PB_INLINE void pb_sha256_add(pb_sha256* hash, pb_u32 byte) {
  const pb_u32 word = hash->length / 4 % 16;
  hash->block[word] = hash->block[word] << 8 | (byte & 0xff);
  if (++hash->length % PB_BLOCK_BYTES == 0) pb_sha256_compress(hash);
}

PB_INLINE void pb_sha256_finish(pb_sha256* hash, pb_u8* digest) {
  const pb_u32 bits = 8 * hash->length;
  pb_sha256_add(hash, 0x80);
  while (hash->length % PB_BLOCK_BYTES != PB_BLOCK_BYTES - 8) pb_sha256_add(hash, 0);
  hash->block[14] = 0;
  hash->block[15] = bits;
  pb_sha256_compress(hash);
  for (int i = 0; i < PB_DIGEST_BYTES; ++i)
    digest[i] = (pb_u8)(hash->state[i / 4] >> (24 - i % 4 * 8));
}

#endif
