#include "host/protocols/verification.hpp"

#include "host/protocols/distinct.hpp"
#include "host/protocols/equations.hpp"
#include "host/protocols/hashing.hpp"
#include "host/protocols/possession.hpp"

namespace pairbatch::signature {
namespace {

using groups::GroupSteps;
using groups::Operation;

// The signatures of one batch, without the claims' proofs of possession.
class Verification {
 public:
  Verification(Executor& executor, const Rules& rules, DeviceKeys& known)
      : executor_(executor),
        rules_(rules),
        known_(known),
        steps_(executor, rules.curve),
        keys_group_(steps_.points(rules.key_side())),
        signatures_group_(steps_.points(rules.signature_side())) {}

  std::vector<Verdict> run(Claims claims) && {
    std::vector<Verdict> verdicts(claims.size());
    std::vector<const PublicKey*> all_keys;
    std::vector<View> compressed;
    for (std::size_t i = 0; i < claims.size(); ++i) {
      verdicts[i] = rules_.judge_form(*claims[i]);
      if (verdicts[i] != Verdict::valid) continue;
      open_.push_back({claims[i], &verdicts[i], all_keys.size(),
                       static_cast<std::uint32_t>(compressed.size())});
      for (const PublicKey& key : claims[i]->keys) all_keys.push_back(&key);
      compressed.emplace_back(claims[i]->signature);
    }

    BatchKeys keys(keys_group_, known_, all_keys);
    equations_.points.add(rules_.key_side(), keys.members());
    const std::shared_ptr<Download> sums_are_identities = sum_keys(keys);
    Decoding signatures(signatures_group_, compressed);
    equations_.points.add(rules_.signature_side(), signatures.members());

    const std::vector<Verdict> of_keys = keys.verdicts();
    const View cancels = executor_.rows_of(*sums_are_identities).bytes();
    for (const Open& each : open_) {
      const auto own = std::span(of_keys).subspan(each.first_key, each.claim->keys.size());
      const auto bad_key =
          std::ranges::find_if(own, [](Verdict verdict) { return verdict != Verdict::valid; });
      if (bad_key != own.end()) {
        *each.verdict = *bad_key;
      } else if (std::ranges::any_of(cancels.subspan(each.first_sum, each.sums), std::identity())) {
        *each.verdict = Verdict::keys_cancel;
      } else {
        *each.verdict =
            verdict_for(signatures.status(each.signature), Verdict::signature_malformed);
      }
    }
    std::erase_if(open_, [](const Open& each) { return *each.verdict != Verdict::valid; });
    if (!open_.empty()) solve(keys);
    return verdicts;
  }

 private:
  // A claim in which no fault has been found yet.
  struct Open {
    const Claim* claim;
    Verdict* verdict;
    std::size_t first_key;
    std::uint32_t signature;
    std::size_t first_sum = 0;
    std::size_t sums = 0;
  };

  // The keys that share a message must not cancel. A fast aggregate then becomes a single claim
  // under their sum. Under aug, the keys of what is hashed are copies of one, which cannot cancel.
  std::shared_ptr<Download> sum_keys(const BatchKeys& keys) {
    Indices addends;
    Segments segments;
    for (Open& each : open_) {
      const Claim& claim = *each.claim;
      if (claim.keys.size() == 1 || !rules_.has_pop()) continue;
      std::map<View, Indices, ByEveryByte> by_message;
      for (std::size_t i = 0; i < claim.keys.size(); ++i) {
        by_message[claim.messages.size() == 1 ? View() : claim.messages[i]].push_back(
            keys.row_of(each.first_key + i));
      }
      each.first_sum = segments.size();
      for (const auto& [message, rows] : by_message) {
        if (rows.size() == 1) continue;
        std::ranges::copy(rows, std::back_inserter(addends));
        segments.push_back(rows.size());
        ++each.sums;
      }
    }
    const Array sums = keys_group_.sums(executor_.gather(keys.members(), addends), segments);
    first_sum_ = equations_.points.add(rules_.key_side(), sums);
    return executor_.request(keys_group_.map(Operation::is_identity, sums));
  }

  [[nodiscard]] Bytes bytes_of(const PublicKey& key) const {
    const auto* index = std::get_if<std::size_t>(&key);
    return index == nullptr ? std::get<Bytes>(key) : known_.table->compressed(*index);
  }

  // Each claim is e(-G, signature) e(key, hash) ... = 1. The bases are -G, then the hashes of the
  // messages, and then those of the keys whose possession is claimed, which have another tag.
  void solve(const BatchKeys& keys) {
    const bool hashes_keys = rules_.suite.scheme == "aug";
    Distinct messages;
    Distinct possessed;
    for (const Open& each : open_) {
      const Claim& claim = *each.claim;
      const bool is_under_a_sum = claim.kind == Claim::Kind::fast_aggregate && each.sums > 0;
      std::vector<Term>& terms = equations_.terms.emplace_back(1, Term{each.signature, 0});
      for (std::size_t i = 0; i < claim.messages.size(); ++i) {
        Bytes hashed =
            rules_.signed_bytes(hashes_keys ? bytes_of(claim.keys[i]) : Bytes(), claim.messages[i]);
        terms.push_back({is_under_a_sum ? static_cast<std::uint32_t>(first_sum_ + each.first_sum)
                                        : keys.row_of(each.first_key + i),
                         1 + messages.number_of(std::move(hashed))});
      }
    }
    for (std::size_t i = 0; i < open_.size(); ++i) {
      if (open_[i].claim->kind != Claim::Kind::possession) continue;
      equations_.terms[i].push_back(
          {keys.row_of(open_[i].first_key),
           1 + messages.all().size() +
               possessed.number_of(bytes_of(open_[i].claim->keys.front()))});
    }

    add_bases(rules_.key_side(), keys_group_.map(Operation::negate, keys_group_.generator()));
    add_bases(rules_.signature_side(),
              hash_to_group(signatures_group_, rules_.suite.tag, messages.all()));
    add_bases(rules_.signature_side(),
              hash_to_group(signatures_group_, rules_.suite.proof_tag, possessed.all()));
    const std::vector<bool> holds = which_hold(steps_, equations_);
    for (std::size_t i = 0; i < open_.size(); ++i) {
      if (!holds[i]) *open_[i].verdict = Verdict::mismatch;
    }
  }

  void add_bases(Side side, const Array& members) {
    const std::uint32_t first = equations_.points.add(side, members);
    for (std::uint32_t i = 0; i < members.count; ++i) equations_.bases.push_back({side, first + i});
  }

  Executor& executor_;
  const Rules& rules_;
  DeviceKeys& known_;
  groups::PairingSteps steps_;
  GroupSteps keys_group_;
  GroupSteps signatures_group_;
  std::vector<Open> open_;
  Equations equations_;
  std::uint32_t first_sum_ = 0;
};

}  // namespace

Plan verification_plan(const Rules& rules, std::shared_ptr<DeviceKeys> keys) {
  const ProgramHandle leading =
      groups::PairingSteps::leading_program(rules.curve, usual_method(rules.curve));
  return plan_over<const Claim*>(
      leading, [rules, keys = std::move(keys)](Executor& executor, Claims claims) {
        const std::vector<Verdict> verdicts = judge_with_proofs(
            rules, *keys->table, claims, [&](const Rules& its_rules, Claims some) {
              return Verification(executor, its_rules, *keys).run(some);
            });
        const Rows results = executor.stage(claims.size(), 1);
        std::ranges::copy(verdicts, results.as<Verdict>().begin());
        return results;
      });
}

std::vector<Verdict> verify_uncached(DeviceEngine& engine, const Rules& rules,
                                     std::span<const Claim> claims) {
  Executor executor(engine);
  DeviceKeys none(
      std::make_shared<KeyTable>(groups::GroupPrograms::of(rules.curve, rules.key_side()).group, 0),
      0);
  return Verification(executor, rules, none).run(addresses_of(claims));
}

Plan key_validation_plan(const Rules& rules) {
  const groups::GroupPrograms& programs = groups::GroupPrograms::of(rules.curve, rules.key_side());
  return plan_over<View>(
      programs.program(Operation::decompress),
      [&programs](Executor& executor, std::span<const View> keys) {
        Decoding decoding({executor, programs}, keys, Decoding::Wanted::elements_too);
        const Rows results = executor.stage(keys.size(), programs.group.element_bytes() + 1);
        for (std::size_t i = 0; i < keys.size(); ++i) {
          const Status status = decoding.status(i);
          std::ranges::copy(decoding.element(i), results[i].begin());
          results[i].back() =
              static_cast<std::uint8_t>(verdict_on_key(status, results[i].front() == 0));
        }
        return results;
      });
}

}  // namespace pairbatch::signature
