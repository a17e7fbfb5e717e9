// microcode/instruction.hpp says what each does, and how a word is laid out.
/* verilator lint_off UNUSEDPARAM */
localparam [4:0] NOTHING = 0, LOAD = 1, LOAD_NEGATIVE = 2, LOAD_IF_FLAG = 3, ADD = 4, SUBTRACT = 5;
localparam [4:0] STORE = 6, MULTIPLY = 7, TAKE_PRODUCT = 8, CLEAR = 9, TEST_ZERO = 10;
localparam [4:0] TEST_TOP = 11, SET_FLAG = 12, APPEND_BYTE = 13, SET_MASK = 14, WRITE_BITS = 15;
localparam [4:0] FROBENIUS = 16, TAKE_ROOT = 17, SHIFT = 18, READ = 19, READ_THREES = 20;
localparam [4:0] WRITE = 21;
localparam [4:0] SET_ADDRESS = 24, LOOP = 25, END_LOOP = 26, CALL = 27, RETURN = 28, HALT = 29;
/* verilator lint_on UNUSEDPARAM */
