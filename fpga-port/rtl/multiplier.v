// A digit-serial multiplier, which takes DIGIT coefficients of b in each cycle, the highest first.
//
// With STEPS = ceil(DEGREE / DIGIT), the product of a start in cycle t stands from cycle
// t + STEPS + 1. The next start may come in cycle t + STEPS; the product then stands for one cycle.
`include "parameters.vh"

module multiplier #(
    `FIELD_PARAMETERS,
    parameter integer DIGIT = 16
) (
    input  wire                     clock,
    input  wire                     start,
    input  wire [`ELEMENT_BITS-1:0] a,
    input  wire [`ELEMENT_BITS-1:0] b,
    output reg  [`ELEMENT_BITS-1:0] product
);
  localparam integer BITS = `DIGIT_BITS;
  localparam integer STEPS = (DEGREE + DIGIT - 1) / DIGIT;
  localparam integer SERIAL_BITS = STEPS * DIGIT * BITS;
  localparam integer WIDTH = (DEGREE + DIGIT) * BITS;
  `include "polynomial.vh"

  reg [`ELEMENT_BITS-1:0] parallel;
  reg [SERIAL_BITS-1:0] serial;
  reg continues;  // this is not a product's first step
  reg [11:0] steps_left;  // less one, so that its sign says when to stop

  // The rows of the step are summed as a tree.
  wire [WIDTH-1:0] row = {{(DIGIT * BITS) {1'b0}}, parallel};
  wire [DIGIT*BITS-1:0] digit = serial[SERIAL_BITS-1-:DIGIT*BITS];
  (* mem2reg *) reg [WIDTH-1:0] rows[0:DIGIT-1];
  integer i, stride;
  always @* begin
    for (i = 0; i < DIGIT; i = i + 1) begin
      rows[i] = (row & {WIDTH{digit[i*BITS]}} | negative(row) & {WIDTH{digit[(i+1)*BITS-1]}})
          << i * BITS;
    end
    for (stride = 1; stride < DIGIT; stride = 2 * stride) begin
      for (i = 0; i + stride < DIGIT; i = i + 2 * stride) rows[i] = sum(rows[i], rows[i+stride]);
    end
  end

  wire [`ELEMENT_BITS-1:0] next_product;
  reducer #(`SAME_FIELD, .EXCESS(DIGIT)) reduce (
      .polynomial(sum(rows[0], {product & {`ELEMENT_BITS{continues}}, {(DIGIT * BITS) {1'b0}}})),
      .remainder (next_product)
  );

  always @(posedge clock) begin
    if (start) parallel <= a;
    serial <= start ? {{(SERIAL_BITS - `ELEMENT_BITS) {1'b0}}, b} : serial << DIGIT * BITS;
    continues <= !start;
    if (start) steps_left <= STEPS[11:0] - 12'd1;
    else if (!steps_left[11]) steps_left <= steps_left - 12'd1;
    if (!steps_left[11]) product <= next_product;
  end
endmodule
