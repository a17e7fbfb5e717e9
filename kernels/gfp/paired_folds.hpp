// The pb_fold_up of columns.h, for vectors on which a product and its addition are two
// instructions.
//
// The two products that limbs i and j of m and of the fold f put in one column are
//   m[i] f[j] + m[j] f[i] = (m[i] - m[j]) (f[j] - f[i]) + m[i] f[i] + m[j] f[j].
// The differences of f are constants, and each column takes a run of the last terms, which differs
// from its neighbour's by one of them. So four instructions become three, and the columns come out
// the same. This is Scott's arbitrary-degree Karatsuba (2015).
#pragma once

constexpr int pb_folds = PB_LIMBS - 1;

struct pb_fold_differences {
  pb_word from[pb_folds][pb_folds];
};

static constexpr pb_fold_differences pb_differences = [] {
  constexpr pb_word fold[PB_LIMBS] = {PB_FOLD};
  pb_fold_differences differences{};
  for (int i = 0; i < pb_folds; ++i) {
    for (int j = 0; j < i; ++j) differences.from[i][j] = fold[j] - fold[i];
  }
  return differences;
}();

PB_INLINE void pb_fold_up(pb_column* columns) {
  pb_word m[pb_folds];
  pb_column diagonal[pb_folds];
  constexpr pb_u64 raise = PB_BIAS - (PB_BIAS >> PB_LIMB_BITS);  // as in pb_carry_up
  pb_column run = pb_splat(raise);
  PB_UNROLL
  for (int i = 0; i < pb_folds; ++i) {
    m[i] = pb_low_limb(columns[i]);
    columns[i + 1] += columns[i] >> PB_LIMB_BITS;
    pb_constant_limbs fold = pb_fold;
    pb_constant_limbs differences = pb_differences.from[i];
    PB_HIDE(fold);
    PB_HIDE(differences);
    diagonal[i] = pb_multiply_32(m[i], fold[i]);
    run += diagonal[i];
    columns[i + 1] += run;
    PB_UNROLL
    for (int j = 0; j < i; ++j) pb_multiply_add(columns + i + 1 + j, m[i] - m[j], differences[j]);
    pb_multiply_add(columns + i + PB_LIMBS, m[i], fold[pb_folds]);  // f's last limb has no partner
  }
  run -= raise;
  PB_UNROLL
  for (int i = 1; i < pb_folds; ++i) {
    run -= diagonal[i - 1];
    columns[pb_folds + i] += run;
  }
}
