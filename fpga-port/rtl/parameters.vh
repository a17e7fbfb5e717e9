// The parameters that every arithmetic module takes. `pairbatch-fpga parameters` prints them for
// a curve; the defaults are those of h2-367.
//
// A sparse polynomial is a count and a list of 16-bit terms, the highest in the lowest bits. Each
// is an exponent, with bit 15 set if the coefficient is -1.
//   MODULUS        the terms of the modulus below the leading one
//   ROOT           the p-th root of x, or no terms to leave the root unit out
//   ROOT_SQUARED   its square, in characteristic 3
`ifndef PAIRBATCH_PARAMETERS_VH
`define PAIRBATCH_PARAMETERS_VH

`define FIELD_PARAMETERS \
    /* verilator lint_off UNUSEDPARAM */ \
    parameter integer CHARACTERISTIC = 2, \
    parameter integer DEGREE = 367, \
    parameter integer MODULUS_TERMS = 2, \
    parameter [255:0] MODULUS = 256'h0000_0015, \
    parameter integer ROOT_TERMS = 2, \
    parameter [255:0] ROOT = 256'h000b_00b8, \
    parameter integer ROOT_SQUARED_TERMS = 0, \
    parameter [255:0] ROOT_SQUARED = 256'h0 \
    /* verilator lint_on UNUSEDPARAM */

`define SAME_FIELD \
    .CHARACTERISTIC(CHARACTERISTIC), .DEGREE(DEGREE), \
    .MODULUS_TERMS(MODULUS_TERMS), .MODULUS(MODULUS), .ROOT_TERMS(ROOT_TERMS), .ROOT(ROOT), \
    .ROOT_SQUARED_TERMS(ROOT_SQUARED_TERMS), .ROOT_SQUARED(ROOT_SQUARED)

// An element is laid out as in a record: one bit for each coefficient, or two.
`define DIGIT_BITS (CHARACTERISTIC - 1)
`define ELEMENT_BITS (DEGREE * `DIGIT_BITS)

`endif
