#include "host/protocols/verification.hpp"

#include <array>

#include "host/protocols/distinct.hpp"
#include "host/protocols/equations.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch::signature {

Verification::Verification(const Rules& rules, KeyTable& table, Runner runner)
    : rules_(rules), table_(table), arithmetic_(rules.toolkit, std::move(runner)) {
  const Bytes generator = arithmetic_.generator(rules.key_side());
  negative_generator_ = arithmetic_.multiply(rules.key_side(), rules.toolkit.facts.r - 1,
                                             std::array{View(generator)});
}

std::vector<KeyHandle> Verification::judge_keys(std::span<const View> compressed) const {
  const CheckedPoints decoded = arithmetic_.decode(rules_.key_side(), compressed);
  std::vector<KeyHandle> keys;
  for (std::size_t i = 0; i < compressed.size(); ++i) {
    JudgedKey key = {verdict_for(decoded.fault(i), Verdict::key_malformed)};
    if (key.verdict != Verdict::key_malformed) key.compressed = copy_of(compressed[i]);
    if (key.verdict == Verdict::valid) {
      key.point = copy_of(decoded.point(i));
      if (is_identity(key.point)) key.verdict = Verdict::key_is_identity;
    }
    keys.push_back(std::make_shared<const JudgedKey>(std::move(key)));
  }
  return keys;
}

std::vector<Verdict> Verification::verify(std::span<const Claim> claims, const Rules& forms) const {
  std::vector<Verdict> verdicts(claims.size());
  std::vector<Open> open;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    verdicts[i] = forms.judge_form(claims[i]);
    open.push_back({&claims[i], &verdicts[i]});
  }
  drop_the_failed(open);
  find_keys(open);
  sum_keys(open);

  std::vector<View> compressed(open.size());
  for (std::size_t i = 0; i < open.size(); ++i) compressed[i] = open[i].claim->signature;
  const CheckedPoints signatures = arithmetic_.decode(rules_.signature_side(), compressed);
  for (std::size_t i = 0; i < open.size(); ++i) {
    *open[i].verdict = verdict_for(signatures.fault(i), Verdict::signature_malformed);
    open[i].signature = signatures.point(i);
  }
  drop_the_failed(open);

  solve(open);
  return verdicts;
}

void Verification::drop_the_failed(std::vector<Open>& open) {
  std::erase_if(open, [](const Open& each) { return *each.verdict != Verdict::valid; });
}

void Verification::find_keys(std::vector<Open>& open) const {
  Distinct unseen;
  std::vector<std::pair<KeyHandle*, std::size_t>> gaps;
  for (Open& each : open) {
    interruption_point();
    each.keys.reserve(each.claim->keys.size());
    for (const PublicKey& key : each.claim->keys) {
      KeyHandle& found = each.keys.emplace_back(table_.find(key));
      if (!found) gaps.emplace_back(&found, unseen.number_of(std::get<Bytes>(key)));
    }
  }
  const std::vector<KeyHandle> judged = judge_keys(unseen.all());
  table_.remember(judged);
  for (const auto& [gap, number] : gaps) *gap = judged[number];

  for (const Open& each : open) {
    for (const KeyHandle& key : each.keys) {
      if (*each.verdict == Verdict::valid) *each.verdict = key->verdict;
    }
  }
  drop_the_failed(open);
}

// The keys that share a message must not cancel. A fast aggregate then becomes a single claim under
// their sum. Under aug, the keys of what is hashed are copies of one, which cannot cancel.
void Verification::sum_keys(std::vector<Open>& open) const {
  if (!rules_.has_pop()) return;
  std::vector<Open*> owners;
  std::vector<std::vector<View>> lists;
  for (Open& each : open) {
    if (each.keys.size() == 1) continue;
    const std::vector<Bytes>& messages = each.claim->messages;
    std::map<View, std::vector<View>, ByEveryByte> by_message;
    for (std::size_t i = 0; i < each.keys.size(); ++i) {
      by_message[messages[messages.size() == 1 ? 0 : i]].emplace_back(each.keys[i]->point);
    }
    for (auto& [message, points] : by_message) {
      if (points.size() == 1) continue;
      owners.push_back(&each);
      lists.push_back(std::move(points));
    }
  }
  const Rows sums = arithmetic_.sums(rules_.key_side(), std::move(lists));
  for (std::size_t i = 0; i < owners.size(); ++i) {
    if (is_identity(sums[i])) *owners[i]->verdict = Verdict::keys_cancel;
    if (owners[i]->claim->kind != Claim::Kind::fast_aggregate) continue;
    owners[i]->keys = {std::make_shared<const JudgedKey>(JudgedKey{.point = copy_of(sums[i])})};
  }
  drop_the_failed(open);
}

// Each claim is e(-G, signature) e(key, hash) ... = 1. The bases are -G, then the hashes of the
// messages, and then those of the keys whose possession is claimed, which have another tag.
void Verification::solve(const std::vector<Open>& open) const {
  Distinct messages;
  Distinct possessed;
  Equations equations = {.bases = {{rules_.key_side(), negative_generator_[0]}}};
  for (const Open& each : open) {
    std::vector<Term>& terms = equations.terms.emplace_back(1, Term{each.signature, 0});
    for (std::size_t i = 0; i < each.claim->messages.size(); ++i) {
      const JudgedKey& key = *each.keys[i];
      Bytes bytes = rules_.signed_bytes(key.compressed, each.claim->messages[i]);
      terms.push_back({key.point, 1 + messages.number_of(std::move(bytes))});
    }
  }
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (open[i].claim->kind != Claim::Kind::possession) continue;
    const JudgedKey& key = *open[i].keys.front();
    equations.terms[i].push_back(
        {key.point, 1 + messages.all().size() + possessed.number_of(key.compressed)});
  }

  const Side side = rules_.signature_side();
  const std::array hashes = {arithmetic_.hash(side, rules_.suite.tag, messages.all()),
                             arithmetic_.hash(side, rules_.suite.proof_tag, possessed.all())};
  for (const Rows& points : hashes) {
    for (const View point : points.views()) equations.bases.push_back({side, point});
  }
  const std::vector<bool> holds = which_hold(arithmetic_, equations);
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (!holds[i]) *open[i].verdict = Verdict::mismatch;
  }
}

}  // namespace pairbatch::signature
