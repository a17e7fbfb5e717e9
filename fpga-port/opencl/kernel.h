// The kernels of an FPGA image. The field and the digit are fixed in it, and the program is not:
// it is a table in the board's memory, as on every other device.
#ifndef PAIRBATCH_FPGA_PORT_OPENCL_KERNEL_H
#define PAIRBATCH_FPGA_PORT_OPENCL_KERNEL_H

#define PB_THREADS 1
#define PB_LOCAL_REGISTERS 1
#define PB_LOCAL_SCRATCH 1

#include "fpga-port/opencl/instructions.h"
#include "kernels/runtime/interpreter.h"
#include "kernels/runtime/seal.h"

PB_TASK void pb_run_records(PB_GLOBAL const pb_u32* PB_RESTRICT table,
                            PB_GLOBAL const pb_u8* PB_RESTRICT records,
                            PB_GLOBAL pb_u8* PB_RESTRICT results, pb_u32 count) {
  PB_LOCAL pb_word registers[PB_REGISTERS * PB_REGISTER_WORDS]  //
      PB_WIDE_MEMORY(PB_REGISTER_WORDS, 4 * PB_DIGIT_BITS);
  PB_GLOBAL const pb_bytecode_header* header = (PB_GLOBAL const pb_bytecode_header*)table;
  pb_machine machine;
  machine.frame = machine.scratch = registers;
  machine.record_bytes = header->record_bytes;
  machine.result_bytes = header->result_bytes;
  machine.lanes = 1;
  PB_KEEP_ROLLED
  for (pb_u32 i = 0; i < count; ++i) {
    machine.records = records + (size_t)i * machine.record_bytes;
    machine.results = results + (size_t)i * machine.result_bytes;
    pb_interpret(machine, table, header->entry);
  }
  pb_pass_seal(header, records, results, count);
}

// The host checks this before it trusts an image.
PB_TABLE char pb_label[PB_LABEL_BYTES] = PB_LABEL;

PB_TASK void pb_write_label(PB_GLOBAL char* PB_RESTRICT text) {
  for (int i = 0; i < PB_LABEL_BYTES; ++i) text[i] = pb_label[i];
}

#endif
