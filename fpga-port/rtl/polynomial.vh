// Arithmetic on polynomials of WIDTH bits, which the including module defines. A ternary digit is
// 00, 01 or 10, so negation exchanges its two bits.

localparam [WIDTH-1:0] LOW_BITS = {(WIDTH / `DIGIT_BITS) {1'b1, {(`DIGIT_BITS - 1) {1'b0}}}}
    >> (`DIGIT_BITS - 1);

function automatic [WIDTH-1:0] negative(input [WIDTH-1:0] x);
  negative = CHARACTERISTIC == 2 ? x : (x & LOW_BITS) << 1 | x >> 1 & LOW_BITS;
endfunction

// In characteristic 3 each bit is one function of four, so one look-up table. The form is that of
// Harrison, Page and Smart (2002).
function automatic [WIDTH-1:0] sum(input [WIDTH-1:0] x, input [WIDTH-1:0] y);
  sum = CHARACTERISTIC == 2 ? x ^ y : negative(x | y) ^ (x | negative(y)) ^ (negative(x) | y);
endfunction

function automatic [WIDTH-1:0] times_sparse(input [WIDTH-1:0] x, input integer count,
                                            input [255:0] terms);
  integer k;
  begin
    times_sparse = 0;
    for (k = 0; k < count; k = k + 1) begin
      times_sparse =
          sum(times_sparse, (terms[16*k+15] ? negative(x) : x) << terms[16*k+:15] * `DIGIT_BITS);
    end
  end
endfunction
