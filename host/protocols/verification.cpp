#include "host/protocols/verification.hpp"

#include <numeric>

#include "host/protocols/affine_sums.hpp"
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
  Verification(Executor& executor, const Rules& rules, KnownKeys& known)
      : executor_(executor),
        rules_(rules),
        known_(known),
        steps_(executor, rules.curve),
        keys_group_(steps_.points(rules.key_side())),
        signatures_group_(steps_.points(rules.signature_side())) {}

  // The keys or signatures of single claims may be on the device, in place of the claims' own.
  std::vector<Verdict> run(Claims claims, const std::optional<Array>& resident_keys = {},
                           const std::optional<Array>& resident_signatures = {}) && {
    std::vector<Verdict> verdicts(claims.size());
    std::vector<KeyView> all_keys;
    std::vector<View> compressed;
    std::vector<View> decoded;
    open_.reserve(claims.size());
    std::size_t key_count = 0;
    for (const ClaimView& claim : claims) key_count += claim.key_count();
    all_keys.reserve(key_count);
    compressed.reserve(claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) {
      verdicts[i] = rules_.judge_form(claims[i]);
      if (verdicts[i] != Verdict::valid) continue;
      std::vector<View>& of_its_form = claims[i].has_decoded_signature() ? decoded : compressed;
      open_.push_back({&claims[i], &verdicts[i], static_cast<std::uint32_t>(all_keys.size()),
                       static_cast<std::uint32_t>(of_its_form.size())});
      for (std::size_t k = 0; k < claims[i].key_count(); ++k) all_keys.push_back(claims[i].key(k));
      of_its_form.push_back(claims[i].signature());
    }

    BatchKeys keys = resident_keys ? BatchKeys(keys_group_, known_, *resident_keys)
                                   : BatchKeys(keys_group_, known_, all_keys);
    const std::shared_ptr<Download> sums_are_identities = sum_keys(keys);
    Decoding signatures = resident_signatures ? Decoding(signatures_group_, *resident_signatures)
                                              : Decoding(signatures_group_, compressed);
    equations_.points.add(rules_.signature_side(), signatures.members());
    const std::vector<Verdict> of_decoded = add_signatures(decoded);

    const std::vector<Verdict> of_keys = keys.verdicts();
    const std::vector<Status> of_signatures = signatures.statuses();
    const View cancels = executor_.rows_of(*sums_are_identities).bytes();
    for (Open& each : open_) {
      const auto own = std::span(of_keys).subspan(each.first_key, each.claim->key_count());
      const auto bad_key =
          std::ranges::find_if(own, [](Verdict verdict) { return verdict != Verdict::valid; });
      if (bad_key != own.end()) {
        *each.verdict = *bad_key;
      } else if (std::ranges::any_of(cancels.subspan(each.first_sum, each.sums), std::identity())) {
        *each.verdict = Verdict::keys_cancel;
      } else if (each.claim->has_decoded_signature()) {
        *each.verdict = of_decoded[each.signature];
        each.signature += static_cast<std::uint32_t>(compressed.size());
      } else {
        *each.verdict = verdict_for(of_signatures[each.signature], Verdict::signature_malformed);
      }
    }
    std::erase_if(open_, [](const Open& each) { return *each.verdict != Verdict::valid; });
    if (!open_.empty()) solve(keys);
    return verdicts;
  }

 private:
  // A claim in which no fault has been found yet.
  struct Open {
    const ClaimView* claim;
    Verdict* verdict;
    std::uint32_t first_key;
    std::uint32_t signature;
    std::uint32_t first_sum = 0;
    std::uint32_t sums = 0;
  };

  std::vector<Verdict> add_signatures(std::span<const View> points) {
    if (points.empty()) return {};
    const PointRows rows(rules_, Role::signature);
    const Rows elements = executor_.stage(points.size(), signatures_group_.group.element_bytes());
    std::vector<Verdict> verdicts(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const View row = rows.row_of(points[i]);
      verdicts[i] = PointRows::verdict_of(row);
      rows.copy_element(row, elements[i]);
    }
    equations_.points.add(rules_.signature_side(),
                          signatures_group_.read(executor_.upload(elements)).members);
    return verdicts;
  }

  // The keys that share a message must not cancel. A fast aggregate then becomes a single claim
  // under their sum. Under aug, the keys of what is hashed are copies of one, which cannot cancel.
  std::shared_ptr<Download> sum_keys(const BatchKeys& keys) {
    Indices addends;
    Segments segments;
    for (Open& each : open_) {
      const ClaimView& claim = *each.claim;
      if (claim.key_count() <= 1 || !rules_.has_pop()) continue;
      each.first_sum = static_cast<std::uint32_t>(segments.size());
      if (claim.message_count() == 1) {
        addends.resize(addends.size() + segments.emplace_back(claim.key_count()));
        std::iota(addends.end() - static_cast<std::ptrdiff_t>(claim.key_count()), addends.end(),
                  each.first_key);
      } else {
        std::map<View, Indices, ByEveryByte> by_message;
        for (std::uint32_t i = 0; i < claim.key_count(); ++i)
          by_message[claim.message(i)].push_back(each.first_key + i);
        for (const auto& [message, signers] : by_message) {
          if (signers.size() == 1) continue;
          std::ranges::copy(signers, std::back_inserter(addends));
          segments.push_back(signers.size());
        }
      }
      each.sums = static_cast<std::uint32_t>(segments.size()) - each.first_sum;
    }
    const Array sums = affine_sums(
        keys_group_, {std::bind_front(&BatchKeys::members, &keys), std::move(addends)}, segments);
    equations_.points.add(rules_.key_side(), sums);
    sums_ = static_cast<std::uint32_t>(sums.count);
    return executor_.request(keys_group_.map(Operation::is_identity, sums));
  }

  // Each claim is e(-G, signature) e(key, hash) ... = 1. The bases are -G, then the hashes of the
  // keys whose possession is claimed, which have a tag of their own, and then those of the
  // messages.
  void solve(const BatchKeys& keys) {
    Distinct possessed;
    const auto base_of_proof = [&](const ClaimView& claim) {
      return 1 + possessed.number_of(known_.table->compressed(claim.key(0)));
    };
    for (const Open& each : open_) {
      if (each.claim->kind() == Claim::Kind::possession) base_of_proof(*each.claim);
    }
    Distinct messages(open_.size());
    const auto first_message = static_cast<std::uint32_t>(1 + possessed.all().size());
    const auto base_of_message = [&](const ClaimView& claim, std::size_t i) {
      return first_message + (rules_.hashes_keys()
                                  ? messages.number_of(rules_.signed_bytes(
                                        known_.table->compressed(claim.key(i)), claim.message(i)))
                                  : messages.number_of(claim.message(i)));
    };

    Indices unsummed;
    const auto point_of_key = [&](std::size_t key) {
      unsummed.push_back(static_cast<std::uint32_t>(key));
      return sums_ + static_cast<std::uint32_t>(unsummed.size() - 1);
    };
    Terms& terms = equations_.terms;
    for (const Open& each : open_) {
      const ClaimView& claim = *each.claim;
      const bool is_under_a_sum = claim.message_count() == 1 && each.sums > 0;
      terms.add({each.signature, 0});
      if (claim.kind() == Claim::Kind::possession)
        terms.add({point_of_key(each.first_key), base_of_proof(claim)});
      for (std::size_t i = 0; i < std::min(claim.message_count(), claim.key_count()); ++i) {
        terms.add({is_under_a_sum ? each.first_sum : point_of_key(each.first_key + i),
                   base_of_message(claim, i)});
      }
      terms.close_list();
    }
    equations_.points.add(rules_.key_side(), keys.members(unsummed));

    add_bases(rules_.key_side(), keys_group_.map(Operation::negate, keys_group_.generator()));
    add_bases(rules_.signature_side(),
              hash_to_group(signatures_group_, rules_.proof_tag(), possessed.all()));
    add_bases(rules_.signature_side(),
              hash_to_group(signatures_group_, rules_.message_tag(), messages.all()));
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
  KnownKeys& known_;
  groups::PairingSteps steps_;
  GroupSteps keys_group_;
  GroupSteps signatures_group_;
  std::vector<Open> open_;
  Equations equations_;
  std::uint32_t sums_ = 0;  // of keys, which are the first points on their side
};

}  // namespace

Plan verification_plan(const Rules& rules, std::shared_ptr<KnownKeys> keys) {
  const ProgramHandle leading =
      groups::PairingSteps::leading_program(rules.curve, usual_method(rules.curve));
  return plan_over<ClaimView>(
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
  KnownKeys none(std::make_shared<KeyTable>(rules), 0);
  return Verification(executor, rules, none).run(views_of(claims));
}

// The host numbers the messages and looks up loaded keys, and under aug it hashes the keys too.
std::vector<Verdict> verify_resident(Executor& executor, const Rules& rules, KnownKeys& known,
                                     const ResidentClaims& claims) {
  const bool keys_stay = !claims.keys_are_indices && !rules.hashes_keys();
  const auto request = [&](const Array& rows, bool is_needed) {
    return executor.request(is_needed ? rows : claims.signatures.slice(0, 0));
  };
  const std::shared_ptr<Download> keys = request(claims.keys, !keys_stay);
  const std::shared_ptr<Download> messages = request(claims.messages, claims.messages.width > 0);
  const void* const keys_on_host = executor.rows_of(*keys).bytes().data();
  const ClaimArrays on_host = {.count = claims.signatures.count,
                               .keys = keys_on_host,
                               .key_bytes = keys_stay ? 0 : claims.keys.width,
                               .key_indices = claims.keys_are_indices ? keys_on_host : nullptr,
                               .messages = executor.rows_of(*messages).bytes().data(),
                               .message_bytes = claims.messages.width};
  return judge_with_proofs(
      rules, *known.table, views_of(on_host), [&](const Rules& /*same*/, Claims all) {
        return Verification(executor, rules, known)
            .run(all, keys_stay ? std::optional(claims.keys) : std::nullopt, claims.signatures);
      });
}

}  // namespace pairbatch::signature
