// The chained engine's sums and products on a card.
#pragma once

PB_INLINE void pb_add_addends(pb_total& total, pb_machine machine, pb_step step) {
  PB_KEEP_ROLLED
  for (pb_u32 index = 2 * step->count; index < step->operand_count; ++index) {
    pb_add_multiple(total, pb_load(pb_term_operand(machine, step, index)),
                    pb_term_coefficient(step, index));
  }
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  if (step->operand_count == 1 && pb_term_coefficient(step, 0) == 1) {
    pb_store(machine, step, pb_load(pb_operand(machine, step, 0)).at);
    return;
  }
  pb_total total = {};
  pb_add_addends(total, machine, step);
  pb_upper_half sum = pb_join(total);
  pb_correct(sum);
  pb_store(machine, step, sum.at);
}

// The first product is apart from the loop, so that it starts from zeros that the compiler knows.
// In a packed kernel a square would only make its neighbours wait.
PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  const auto factor = [&](pb_u32 index) { return pb_load(pb_operand(machine, step, index)); };
  pb_total total = {};
  if (!PB_IS_PACKED && pb_operand_word(step, 0) == pb_operand_word(step, 1) && step->count == 1) {
    pb_add_square(total, factor(0));
  } else {
    pb_add_product(total, factor(0), factor(1));
    PB_KEEP_ROLLED
    for (pb_u32 pair = 1; pair < step->count; ++pair)
      pb_add_product(total, factor(2 * pair), factor(2 * pair + 1));
  }
  pb_reduce(total);
  pb_add_addends(total, machine, step);
  pb_upper_half sum = pb_join(total);
  if (step->count > PB_FREE_PRODUCTS || step->operand_count > 2 * step->count) pb_correct(sum);
  return pb_store(machine, step, sum.at);
}
