// Sums and products of any length. A long run is cut into pieces, so that launches and devices can
// share it, and the pieces' results are then summed in their turn.

#include "host/api/context_state.hpp"
#include "host/protocols/folding_plans.hpp"
#include "host/protocols/group_batches.hpp"

namespace pairbatch {
namespace {

constexpr std::size_t longest_piece = 256;

std::size_t pieces_in(std::size_t length) { return (length + longest_piece - 1) / longest_piece; }

}  // namespace

Bytes Context::State::fold_in_pieces(const PreparedJob& job, View rows, std::size_t width,
                                     std::size_t length, std::size_t result_bytes) {
  const Loan loan(rows);
  std::vector<View> pieces;
  for (std::size_t start = 0; start < rows.size() / width; start += length) {
    for (std::size_t first = 0; first < length; first += longest_piece) {
      pieces.push_back(loan.items.subspan((start + first) * width,
                                          std::min(longest_piece, length - first) * width));
    }
  }
  const scheduler::Request::Buffers buffers =
      buffers_of(std::move(pieces), result_bytes, loan.owner);
  run(job, buffers);
  return copy_of(buffers.results);
}

// A fault spoils every later round of its run, but only the first round knows its cause.
Elements Context::State::sums(const groups::GroupPrograms& programs, View elements,
                              std::size_t length) {
  const PreparedJob& job = job_beside(multiplying_job(programs), &programs, "sums", [&] {
    return Recipe{[&] { return sums_plan(programs); },
                  [&] { return sums_on_reference(programs, pool.threads()); }};
  });
  const std::size_t width = programs.group.element_bytes();
  Elements pieces = elements_of(programs, groups::Operation::add,
                                fold_in_pieces(job, elements, width, length, width + 1));
  if (pieces_in(length) == 1) return pieces;

  Elements totals = sums(programs, pieces.bytes, pieces_in(length));
  for (std::size_t i = pieces.statuses.size(); i-- > 0;) {
    if (pieces.statuses[i] != Status::ok)
      mark_failure(programs.group, totals, i / pieces_in(length), pieces.statuses[i]);
  }
  return totals;
}

Bytes Context::State::pair_products(const pairing::Curve& curve, std::string_view pairing_name,
                                    View records, std::size_t length) {
  const PreparedJob& whole = pairing_job(curve, pairing_name);
  const PreparedJob& job =
      job_beside(whole, &whole, "products", [&, method = in_one_program(curve, pairing_name)] {
        return Recipe{[&curve, method] { return groups::products_plan(curve, method); },
                      [&, method] {
                        return groups::products_on_reference(curve, method.pairing, pool.threads());
                      }};
      });
  const std::size_t width = curve.result_bytes();
  Bytes pieces = fold_in_pieces(job, records, curve.record_bytes(), length, width);
  if (pieces_in(length) == 1) return pieces;

  Bytes products =
      sums(groups::GroupPrograms::of(curve, groups::Kind::gt), pieces, pieces_in(length)).bytes;
  for (std::size_t i = pieces.size() / width; i-- > 0;) {
    if (pieces[i * width] != 0) products[i / pieces_in(length) * width] = pieces[i * width];
  }
  return products;
}

}  // namespace pairbatch
