// Turns the optimised graph of a formula over GF(p) into what the montgomery engine runs.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "kernels/compiler/field.hpp"
#include "kernels/compiler/graph.hpp"

namespace pairbatch::gfp {

// The three steps below, in order.
void lower(program::Graph& graph, const Field& field);

// Leaves every product with the coefficient 1, by scaling one of its factors.
void scale_factors(program::Graph& graph);

// Converts each value that is read, and each that is written or tested, and every constant.
void enter_montgomery_form(program::Graph& graph, const Field& field);

// Adds carries and reductions until it can prove that no limb, column or value overflows, whatever
// the records hold and however often a loop turns.
void prove_bounds(program::Graph& graph, const Field& field);

// The constants that a step adds to one routine. They are defined at its top, outside any loop.
class NewConstants {
 public:
  NewConstants(program::Graph& graph, const Field& field) : graph_(graph), field_(field) {}

  // Holds integer * R^power, so that it stands for the integer if the power is 1.
  program::Value of(int integer, int power = 1);

  void prepend_to(program::Block& routine) &&;

 private:
  program::Graph& graph_;
  const Field& field_;
  std::map<std::pair<int, int>, program::Value> values_;
  std::vector<program::Node> nodes_;
};

}  // namespace pairbatch::gfp
