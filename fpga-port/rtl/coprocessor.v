// A coprocessor that runs any field program on one record at a time.
//
// Hold reset for four cycles, and write the microcode. Then, for each record, raise start for a
// cycle and wait for running to fall. The record and the result are in the host's memories:
// record_byte must answer record_address a cycle later, as a block RAM does.
//
// An operation spends a cycle leaving the sequencer, one reading its register, and one executing.
// One read in a cycle is enough, as the accumulator holds the other operand, so the register file
// needs only one set of block RAMs. A register can be read three cycles after it is stored.
`include "parameters.vh"

module coprocessor #(
    `FIELD_PARAMETERS,
    parameter integer DIGIT = 16
) (
    input  wire        clock,
    input  wire        reset,
    input  wire        code_write,
    input  wire [12:0] code_address,
    input  wire [17:0] code_word,
    input  wire        start,
    output wire        running,
    output wire [12:0] record_address,
    input  wire [ 7:0] record_byte,
    output wire [12:0] result_address,
    output wire [ 7:0] result_byte,
    output wire        result_write
);
  `include "opcodes.vh"

  wire [4:0] operation;
  wire [12:0] argument;
  sequencer #(.STEPS((DEGREE + DIGIT - 1) / DIGIT)) sequence_microcode (
      .clock(clock),
      .reset(reset),
      .code_write(code_write),
      .code_address(code_address),
      .code_word(code_word),
      .start(start),
      .running(running),
      .operation(operation),
      .argument(argument)
  );

  wire [7:0] given_byte;
  record_port #(.CHARACTERISTIC(CHARACTERISTIC)) move_bytes (
      .clock(clock),
      .operation(operation),
      .argument(argument),
      .record_address(record_address),
      .record_byte(record_byte),
      .result_address(result_address),
      .result_write(result_write),
      .given_byte(given_byte)
  );

  (* ram_style = "block", no_rw_check *) reg [`ELEMENT_BITS-1:0] registers[0:511];
  reg [`ELEMENT_BITS-1:0] fetched, operand;
  reg [4:0] coming;
  reg [8:0] coming_register, stored_register;
  reg stores, multiplies;
  wire [`ELEMENT_BITS-1:0] element, product;
  always @(posedge clock) begin
    fetched <= registers[argument[8:0]];
    coming <= operation;
    coming_register <= argument[8:0];

    operand <= fetched;
    stored_register <= coming_register;
    stores <= coming == STORE;
    multiplies <= coming == MULTIPLY;

    if (stores) registers[stored_register] <= element;
  end

  accumulator #(`SAME_FIELD) accumulate (
      .clock(clock),
      .coming(coming),
      .operand(operand),
      .product(product),
      .given_byte(given_byte),
      .element(element),
      .result_byte(result_byte)
  );

  multiplier #(`SAME_FIELD, .DIGIT(DIGIT)) multiply (
      .clock(clock),
      .start(multiplies),
      .a(element),
      .b(operand),
      .product(product)
  );
endmodule
