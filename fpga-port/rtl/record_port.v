// The byte-wide side of the coprocessor: addresses for the record and the result, and the byte that
// an operation gives the accumulator two cycles after it leaves the sequencer.
module record_port #(
    parameter integer CHARACTERISTIC = 2
) (
    input  wire        clock,
    input  wire [ 4:0] operation,
    input  wire [12:0] argument,
    output reg  [12:0] record_address,
    input  wire [ 7:0] record_byte,
    output reg  [12:0] result_address,
    output reg         result_write,
    output reg  [ 7:0] given_byte
);
  `include "opcodes.vh"

  wire reads = operation == READ || operation == READ_THREES;
  wire writes = operation == WRITE || operation == WRITE_BITS;

  reg [7:0] mask;  // of the next byte that is read
  reg [7:0] kept_bits;
  reg [7:0] literal;
  reg finds_threes;
  reg will_write;
  reg [12:0] write_address;

  wire [7:0] masked = record_byte & kept_bits;
  wire [7:0] threes = masked & masked >> 1 & 8'h55;
  wire [7:0] digits = CHARACTERISTIC == 2 ? masked : finds_threes ? threes : masked & ~threes;

  always @(posedge clock) begin
    if (operation == SET_ADDRESS) record_address <= argument;
    else if (reads || writes) record_address <= record_address + 13'd1;
    if (operation == SET_MASK) mask <= argument[7:0];
    else if (reads) mask <= 8'hff;

    kept_bits <= reads ? mask : 8'h00;
    literal <= operation == APPEND_BYTE || operation == TEST_TOP ? argument[7:0] : 8'h00;
    finds_threes <= operation == READ_THREES;
    will_write <= writes;
    write_address <= record_address;

    given_byte <= digits | literal;
    result_write <= will_write;
    result_address <= write_address;
  end
endmodule
