// The terms of pairing equations, and how those with one base are merged.
#pragma once

#include <array>

#include "host/protocols/pairing_steps.hpp"
#include "host/protocols/weighted_sums.hpp"

namespace pairbatch::signature {

using pairing::Side;

// The members that equations name by their index, for each side of the pairing.
class Points {
 public:
  // Gives the index of the first.
  std::uint32_t add(Side side, const Array& members);

  // The side must have been given some, if only an empty array.
  Array gather(Executor& executor, Side side, const Indices& indices);

 private:
  std::array<std::vector<Array>, 2> parts_;
};

// A point that may be in many terms, such as the hash of a message. It is never weighted, and so in
// small characteristic need not have order r.
struct Base {
  Side side;
  std::uint32_t point;
};

// The pairing of a base with a point of order r from the other side. Either may be the identity.
struct Term {
  std::uint32_t point;
  std::uint32_t base;
};

// Lists of terms, end to end.
class Terms {
 public:
  // To the list that is open.
  void add(Term term) { all_.push_back(term); }
  void close_list() { starts_.push_back(static_cast<std::uint32_t>(all_.size())); }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const Term> operator[](std::size_t list) const {
    return all().subspan(starts_[list], starts_[list + 1] - starts_[list]);
  }
  [[nodiscard]] std::span<const Term> all() const { return all_; }
  std::span<Term> all() { return all_; }

 private:
  std::vector<Term> all_;
  Indices starts_ = {0};
};

// Sums the points that go with one base in one list, so that each list has one term for each base.
class Merging {
 public:
  explicit Merging(const std::vector<Base>& bases) : bases_(bases) {}

  // To the list that is open. The equation chooses the weight.
  void add(const Term& term, std::size_t equation) {
    open_.push_back({term, static_cast<std::uint32_t>(equation)});
  }
  void close_list();

  // The sums join the points.
  Terms finish(const groups::PairingSteps& steps, Points& points,
               const groups::BatchWeights* weights = nullptr) &&;

 private:
  struct Use {
    Term term;
    std::uint32_t equation;
  };

  struct Sums {
    Indices addends;
    Indices equations;
    Segments segments;
  };

  [[nodiscard]] std::size_t side_of_points(const Term& term) const {
    return static_cast<std::size_t>(bases_[term.base].side == Side::p ? Side::q : Side::p);
  }

  const std::vector<Base>& bases_;
  std::vector<Use> open_;
  std::array<Sums, 2> sums_;
  Terms merged_;
};

}  // namespace pairbatch::signature
