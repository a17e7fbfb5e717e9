// The accumulator, and every operation but the product. It works while the multiplier does.
//
// It is as wide as an encoded element, so that records and results shift through it by bytes.
`include "parameters.vh"

module accumulator #(
    `FIELD_PARAMETERS
) (
    input  wire                     clock,
    input  wire [              4:0] coming,      // the operation of the next cycle
    input  wire [`ELEMENT_BITS-1:0] operand,
    input  wire [`ELEMENT_BITS-1:0] product,
    input  wire [              7:0] given_byte,
    output wire [`ELEMENT_BITS-1:0] element,
    output wire [              7:0] result_byte
);
  localparam integer WIDTH = (`ELEMENT_BITS + 7) / 8 * 8;
  localparam integer GROUPS = (`ELEMENT_BITS + 15) / 16;
  `include "opcodes.vh"
  `include "polynomial.vh"

  function automatic [WIDTH-1:0] only_if(input chosen, input [`ELEMENT_BITS-1:0] x);
    only_if = {{(WIDTH - `ELEMENT_BITS) {1'b0}}, x & {`ELEMENT_BITS{chosen}}};
  endfunction

  reg [WIDTH-1:0] value;
  assign element = value[`ELEMENT_BITS-1:0];

  wire [`ELEMENT_BITS-1:0] power, root;
  frobenius #(`SAME_FIELD) raise (.element(element), .power(power));
  if (ROOT_TERMS > 0) begin : with_roots
    frobenius_root #(`SAME_FIELD) lower (.element(element), .root(root));
  end else begin : without_roots
    assign root = 0;
  end

  // Each of these reaches every bit, so they are decoded a cycle early.
  reg keeps, adds, subtracts, takes_product, raises, lowers, shifts;
  reg tests_zero, tests_top, sets_flag, writes_bits;
  reg flag;
  wire negates = coming == LOAD_NEGATIVE || coming == SUBTRACT;
  always @(posedge clock) begin
    case (coming)
      LOAD, LOAD_NEGATIVE, TAKE_PRODUCT, CLEAR, TEST_ZERO, TEST_TOP, APPEND_BYTE: keeps <= 0;
      FROBENIUS, TAKE_ROOT, SHIFT, READ, READ_THREES, WRITE: keeps <= 0;
      LOAD_IF_FLAG: keeps <= !flag;
      default: keeps <= 1;
    endcase
    adds <= coming == LOAD || coming == ADD || coming == LOAD_IF_FLAG && flag
        || CHARACTERISTIC == 2 && negates;
    subtracts <= CHARACTERISTIC == 3 && negates;
    takes_product <= coming == TAKE_PRODUCT;
    raises <= coming == FROBENIUS;
    lowers <= coming == TAKE_ROOT;
    shifts <= coming == APPEND_BYTE || coming >= SHIFT && coming <= WRITE;
    tests_zero <= coming == TEST_ZERO;
    tests_top <= coming == TEST_TOP;
    sets_flag <= coming == SET_FLAG;
    writes_bits <= CHARACTERISTIC == 3 && coming == WRITE_BITS;
  end

  // A zero test takes two cycles, and is always running.
  wire [16*GROUPS-1:0] padded = {{(16 * GROUPS - `ELEMENT_BITS) {1'b0}}, element};
  reg [GROUPS-1:0] group_is_zero;
  reg is_zero;
  integer group;
  always @(posedge clock) begin
    for (group = 0; group < GROUPS; group = group + 1) begin
      group_is_zero[group] <= padded[16*group+:16] == 0;
    end
    is_zero <= &group_is_zero;
  end

  wire [7:0] top_byte = value[WIDTH-1-:8];
  wire test_passes = tests_zero && is_zero || tests_top && (top_byte & given_byte) != 0;
  wire [WIDTH-1:0] addend = only_if(adds, operand) | negative(only_if(subtracts, operand));
  always @(posedge clock) begin
    value <= sum(value & {WIDTH{keeps}}, addend) | only_if(takes_product, product)
        | only_if(raises, power) | only_if(lowers, root)
        | {value[WIDTH-9:0], given_byte} & {WIDTH{shifts}} | {{(WIDTH - 1) {1'b0}}, test_passes};
    if (sets_flag) flag <= value[0];
  end

  genvar i;
  for (i = 0; i < 8; i = i + 1) begin : result_bits
    assign result_byte[i] = writes_bits ? value[i*`DIGIT_BITS+:`DIGIT_BITS] != 0 : top_byte[i];
  end
endmodule
