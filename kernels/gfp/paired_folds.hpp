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

// A column at a time, so that m stays in registers. The first and last limbs of f have no partner,
// which leaves one product and one addition between a limb of m and the next.
PB_INLINE void pb_fold_up(pb_column* columns) {
  pb_word m[pb_folds];
  pb_column diagonal[pb_folds];
  constexpr pb_u64 raise = PB_BIAS - (PB_BIAS >> PB_LIMB_BITS);  // as in pb_carry_up
  pb_column run = pb_splat(raise);
  pb_constant_limbs fold = pb_fold;
  const pb_fold_differences* differences = &pb_differences;
  PB_HIDE(fold);
  PB_HIDE(differences);
  PB_UNROLL
  for (int k = 0; k < 2 * pb_folds; ++k) {  // the terms m[i] f[k - i], of column k + 1
    pb_column sum = columns[k + 1];
    if (k > 0 && k < pb_folds) pb_multiply_add(&sum, m[0], fold[k]);
    if (k >= pb_folds) pb_multiply_add(&sum, m[k - pb_folds], fold[pb_folds]);
    if (k > 1 && k <= pb_folds) run += diagonal[k - 1] = pb_multiply_32(m[k - 1], fold[k - 1]);
    if (k >= pb_folds) run -= k == pb_folds ? pb_splat(raise) : diagonal[k - pb_folds];
    PB_UNROLL
    for (int j = pb_folds - 1; j > 0; --j) {
      if (j < k - j && k - j < pb_folds)
        pb_multiply_add(&sum, m[k - j] - m[j], differences->from[k - j][j]);
    }
    if (k + 1 < 2 * pb_folds) sum += run;
    PB_PIN(sum);
    if (k < pb_folds) {
      m[k] = pb_low_limb(columns[k]);
      sum += columns[k] >> PB_LIMB_BITS;
      PB_PIN(sum);
      pb_multiply_add(&sum, m[k], fold[0]);
    }
    columns[k + 1] = sum;
  }
}
