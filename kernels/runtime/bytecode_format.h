// A field program as an array of 32-bit words: a header, the constants, then the instructions
// of each routine. It is never stored, so this may change freely.
#ifndef PAIRBATCH_KERNELS_RUNTIME_BYTECODE_FORMAT_H
#define PAIRBATCH_KERNELS_RUNTIME_BYTECODE_FORMAT_H

#include "kernels/runtime/platform.h"

// compiler/operation.hpp says what each does, and codegen/bytecode.cpp what its fields hold.
enum {
  PB_OP_SUM,
  PB_OP_PRODUCT,
  PB_OP_FROBENIUS,
  PB_OP_ROOT,
  PB_OP_IS_ZERO,
  PB_OP_SELECT,
  PB_OP_CONSTANT,
  PB_OP_COEFFICIENT,
  PB_OP_READ,
  PB_OP_READ_EXCESS,
  PB_OP_WRITE,
  PB_OP_WRITE_BITS,
  PB_OP_LOOP,
  PB_OP_END_LOOP,
  PB_OP_CALL,
  PB_OP_RETURN,
  PB_OP_HALT,
  PB_OP_LOAD,
  PB_OP_STORE,
  PB_OP_STEP  // of a packed program: for each thread of a record, the word of its instruction
};

// How many loops and calls may be open at once.
enum { PB_CONTROL_DEPTH = 4 };

typedef struct {
  pb_u32 record_bytes;
  pb_u32 result_bytes;
  pb_u32 registers;
  pb_u32 entry;        // index of the first word to run
  pb_u32 passes_seal;  // see seal.h
  pb_u32 width;        // threads that share a record
} pb_bytecode_header;

// Followed by operand_count register numbers. Where terms have coefficients, the upper half of
// each term's first number is its coefficient less 1. The offset of a jump or a constant is an
// index into the bytecode.
typedef struct {
  pb_u32 opcode;
  pb_u32 target;
  pb_u32 count;
  pb_u32 offset;
  pb_u32 bits;
  pb_u32 signs;
  pb_u32 operand_count;
} pb_instruction;

enum { PB_INSTRUCTION_WORDS = sizeof(pb_instruction) / sizeof(pb_u32) };

#endif
