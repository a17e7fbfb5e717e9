// Holds the microcode, and turns it into one operation for the datapath in every cycle.
//
// All waiting happens here, so the wide datapath has no stall signal. Counters stop at -1, so that
// each test is of one flip-flop.
module sequencer #(
    parameter integer STEPS = 23  // the cycles of a product
) (
    input  wire        clock,
    input  wire        reset,
    input  wire        code_write,
    input  wire [12:0] code_address,
    input  wire [17:0] code_word,
    input  wire        start,
    output reg         running,
    output reg  [ 4:0] operation,
    output reg  [12:0] argument
);
  `include "opcodes.vh"

  // A word passes through these three, each with the address that follows it.
  reg [12:0] counter;
  wire [17:0] fetched;
  reg [17:0] latched, next;
  reg [12:0] after_fetched, after_latched, after_next;

  reg [12:0] cycles_held;  // less one, as is the other counter
  reg [11:0] multiplier_busy;
  wire holding = !cycles_held[12];
  wire waits = !next[17] && next[12];
  wire issues = !holding && (!waits || multiplier_busy[11]);

  // Loop counters, less two, and return addresses. Whatever moves it holds for a cycle.
  reg [13:0] top, second, third, fourth;
  reg jumps;
  reg [1:0] jumped;  // the words behind a jump are dropped
  reg [12:0] return_address;

  // A block RAM is slow to answer, so its output goes straight to a register that can lie beside it.
  // Each holds two bits of every word: shallower ones would need a multiplexer in between.
  genvar i;
  for (i = 0; i < 18; i = i + 2) begin : slices
    (* ram_style = "block", no_rw_check *) reg [1:0] code[0:8191];
    reg [1:0] bits;
    always @(posedge clock) begin
      if (code_write) code[code_address] <= code_word[i+:2];
      if (issues) bits <= code[counter];
    end
    assign fetched[i+:2] = bits;
  end

  always @(posedge clock) begin
    if (issues) begin
      counter <= counter + 13'd1;
      after_fetched <= counter + 13'd1;
      after_latched <= after_fetched;
      after_next <= after_latched;
      return_address <= after_next;
      latched <= fetched;
      next <= latched;
      argument <= next[12:0];
    end
    if (jumps) counter <= operation == RETURN ? top[12:0] : argument;
    if (!running) counter <= 0;
    jumped <= {jumped[0], jumps || !running};
    if (jumps || jumped != 0) next <= 0;

    running <= !reset && (start || running && operation != HALT);
    jumps <= issues && (next[17:13] == END_LOOP ? !top[13] : next[17:13] >= CALL);
    if (issues) operation <= next[17:13];
    else if (!holding || operation[4:3] != 2'b10) operation <= NOTHING;

    if (reset) cycles_held <= -13'd1;
    else if (holding) cycles_held <= cycles_held - 13'd1;
    else if (issues && next[17]) cycles_held <= next[16] ? 13'd0 : next[12:0];
    else if (issues) cycles_held <= {11'b0, next[10:9]} - 13'd1;

    if (reset) multiplier_busy <= -12'd1;
    else if (issues && next[17:13] == MULTIPLY) multiplier_busy <= STEPS[11:0] - 12'd2;
    else if (!multiplier_busy[11]) multiplier_busy <= multiplier_busy - 12'd1;

    if (operation == LOOP || operation == CALL) begin
      top <= operation == LOOP ? {1'b0, argument} - 14'd2 : {1'b0, return_address};
      {second, third, fourth} <= {top, second, third};
    end else if (operation == END_LOOP && jumps) begin
      top <= top - 14'd1;
    end else if (operation == END_LOOP || operation == RETURN) begin
      {top, second, third} <= {second, third, fourth};
    end
  end
endmodule
