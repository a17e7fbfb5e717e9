// Groth16 proofs and KZG openings, one record at a time and by their definitions.
//
// A question is strings. First come "groth16" or "kzg", and the key's or the setup's raw elements
// in G1 and in G2. A proof goes on with A, B, C and its inputs. Openings go on with a byte for
// their kind, and their commitments, proofs, places and values. All are as the library's own
// headers have them.
#pragma once

#include <functional>
#include <map>

#include "reference/claim.hpp"
#include "reference/prime_encodings.hpp"

namespace pairbatch::reference {

class ProofJudge {
 public:
  explicit ProofJudge(const PrimeCurve& curve) : curve_(curve) {}

  Verdict answer(const std::function<Bytes()>& next_string);

 private:
  template <class K>
  using Known = std::map<Bytes, std::vector<Point<K>>>;

  struct Fixed {
    const std::vector<Point<Fp>>& in_g1;
    const std::vector<Point<Fp2>>& in_g2;
  };

  [[nodiscard]] Verdict groth16(const Fixed& key, const std::function<Bytes()>& next_string) const;
  [[nodiscard]] Verdict kzg(const Fixed& setup, const std::function<Bytes()>& next_string) const;

  template <class K>
  const std::vector<Point<K>>& points_of(const Bytes& elements, Known<K>& known) const;

  const PrimeCurve& curve_;
  Known<Fp> in_g1_;
  Known<Fp2> in_g2_;
};

}  // namespace pairbatch::reference
