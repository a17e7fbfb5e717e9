// The short polynomials that vanish at an endomorphism's eigenvalue.
#pragma once

#include <gmpxx.h>

#include <vector>

namespace pairbatch::groups {

using Relation = std::vector<mpz_class>;  // lowest coefficient first

// A reduced basis of the lists of so many integers v with v[0] + v[1] eigenvalue + ... = 0 modulo
// the order.
std::vector<Relation> short_relations(const mpz_class& order, const mpz_class& eigenvalue,
                                      std::size_t length);

// The weights with which the basis adds up to (1, 0, ..., 0).
std::vector<mpq_class> weights_of_one(const std::vector<Relation>& basis);

}  // namespace pairbatch::groups
