// Records with their right results, to put to an engine.
#pragma once

#include <random>

#include <pairbatch/pairbatch.hpp>

#include "host/runtime/known_answers.hpp"
#include "host/runtime/reference_worker.hpp"
#include "kernels/pairing/programs.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {

class PairingTest : public WholePairingTest {
 protected:
  static pairing::Pairing usual_pairing() { return curve().pairings().front(); }
  static pairing::Shape widest_shape() { return curve().shapes().back(); }

  static KnownAnswer judged(const char* note, const Bytes& record) {
    if (curve().needs_subgroup_check()) {
      return {note, record,
              make_reference_worker(curve(), usual_pairing(), 1)->compute({}, record)};
    }
    return in_any_field(curve().field, [&]<class F>(F) -> KnownAnswer {
      const reference::Curve<F> textbook(curve().genus(), curve().b);
      return {note, record, Raw<F>::pair(textbook, name_of(usual_pairing()), record)};
    });
  }

  // The known answers, a bad record, and as many random ones as the reference can soon compute.
  static std::vector<KnownAnswer> pool() {
    std::vector<KnownAnswer> answers = known_answers(curve(), usual_pairing());
    answers.push_back(judged("bad", Bytes(curve().record_bytes(), 3)));
    if (!curve().has_signatures()) return answers;  // PaperCurveTest has random ones, once
    Sampler sampler(curve().name, seed, "mixed");
    const int size = (curve().field.degree() + 100) * static_cast<int>(curve().embedding_degree());
    const int budget = curve().field.characteristic() == 2 ? 20'000'000 : 2'000'000;
    for (int i = 0; i < 1 + budget / (size * size); ++i) {
      answers.push_back(judged("random", sampler.next(1)));
    }
    return answers;
  }

  // The reference is too slow for every item of a large batch, so items are drawn from a pool.
  static std::vector<const KnownAnswer*> draw(const std::vector<KnownAnswer>& from,
                                              std::size_t count) {
    std::mt19937_64 random(seed + count);
    std::vector<const KnownAnswer*> items(count);
    for (const KnownAnswer*& item : items) item = &from[random() % from.size()];
    return items;
  }

  static std::vector<const KnownAnswer*> each_of(const std::vector<KnownAnswer>& answers) {
    std::vector<const KnownAnswer*> items(answers.size());
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = &answers[i];
    return items;
  }

  static void expect_right(PlanWorker& worker, const std::vector<const KnownAnswer*>& items) {
    Bytes records;
    for (const KnownAnswer* item : items) {
      records.insert(records.end(), item->record.begin(), item->record.end());
    }
    const Bytes results = worker.compute({}, records);
    ASSERT_EQ(results.size(), items.size() * curve().result_bytes());
    auto next = results.begin();
    for (std::size_t i = 0; i < items.size(); ++i, next += curve().result_bytes()) {
      ASSERT_EQ(Bytes(next, next + curve().result_bytes()), items[i]->result)
          << "item " << i << " of " << items.size() << " (" << items[i]->note << "), seed " << seed;
    }
  }

  static constexpr std::uint64_t seed = 2007;
};

}  // namespace pairbatch::testing
