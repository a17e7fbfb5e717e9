#include "host/protocols/batch_keys.hpp"

#include <array>
#include <numeric>

#include "host/protocols/distinct.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

Verdict verdict_on_key(Status status, bool is_identity) {
  return status == Status::ok && is_identity ? Verdict::key_is_identity
                                             : verdict_for(status, Verdict::key_malformed);
}

BatchKeys::BatchKeys(const groups::GroupSteps& steps, KnownKeys& known,
                     std::span<const KeyView> keys)
    : executor_(steps.executor), verdicts_(keys.size()), rows_(keys.size()) {
  KnownKeys::OnDevice& kept = known.on(executor_.engine());
  if (kept.cache.capacity > 0) cache_ = &kept.cache;
  Distinct given(keys.size());
  Indices indices;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const auto* index = std::get_if<std::size_t>(&keys[i])) {
      verdicts_[i] = known.table->verdict_of(*index);
      rows_[i] = static_cast<std::uint32_t>(indices.size());
      indices.push_back(verdicts_[i] == Verdict::valid ? static_cast<std::uint32_t>(*index)
                                                       : no_row);
    } else {
      rows_[i] = given.number_of(std::get<View>(keys[i]));
    }
  }

  std::vector<View> to_decode;
  Bytes cached;
  Indices rows_of_given;
  Indices hits;
  to_decode.reserve(given.all().size());
  unseen_.reserve(given.all().size());
  kept.cache.find(given, [&](View element) {
    const auto number = static_cast<std::uint32_t>(rows_of_given.size());
    rows_of_given.push_back(static_cast<std::uint32_t>(unseen_.size()));
    if (element.empty()) {
      unseen_.push_back({to_decode.emplace_back(given.all()[number]), given.hash_at(number)});
    } else {
      hits.push_back(number);
      append(cached, element);
      cached.resize(hits.size() * steps.group.element_bytes());
    }
  });
  for (auto row = static_cast<std::uint32_t>(unseen_.size()); const std::uint32_t hit : hits)
    rows_of_given[hit] = row++;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    rows_[i] = std::holds_alternative<View>(keys[i])
                   ? rows_of_given[rows_[i]]
                   : static_cast<std::uint32_t>(rows_of_given.size() + rows_[i]);
  }

  using enum Decoding::Wanted;
  const Array& fresh =
      decoding_.emplace(steps, to_decode, cache_ != nullptr ? elements_too : statuses).members();
  are_identities_ = executor_.request(steps.map(groups::Operation::is_identity, fresh));
  const bool names_the_table = !indices.empty() && known.table->size() > 0;
  const Array table = names_the_table ? kept.resident.members(*known.table, steps) : fresh;
  members_ = executor_.settle(
      executor_.join(std::array{fresh, steps.read(cached), executor_.gather(table, indices)}));
}

BatchKeys::BatchKeys(const groups::GroupSteps& steps, const Array& compressed)
    : executor_(steps.executor),
      verdicts_(compressed.count),
      rows_(compressed.count),
      decoding_(std::in_place, steps, compressed),
      are_identities_(
          executor_.request(steps.map(groups::Operation::is_identity, decoding_->members()))),
      members_(decoding_->members()) {
  std::iota(rows_.begin(), rows_.end(), 0);
}

std::vector<Verdict> BatchKeys::verdicts() {
  const std::vector<Status> statuses = decoding_->statuses();
  const View are_identities = executor_.rows_of(*are_identities_).bytes();
  const auto verdict_on = [&](std::size_t row) {
    return verdict_on_key(statuses[row], are_identities[row] != 0);
  };
  for (std::size_t key = 0; key < rows_.size(); ++key) {
    if (rows_[key] < statuses.size()) verdicts_[key] = verdict_on(rows_[key]);
  }
  if (cache_ == nullptr) return verdicts_;

  const Rows elements = decoding_->elements();
  for (std::size_t row = 0; row < unseen_.size(); ++row) {
    if (verdict_on(row) == Verdict::valid) unseen_[row].element = elements[row];
  }
  std::erase_if(unseen_, [](const KeyCache::Entry& each) { return each.element.empty(); });
  cache_->remember(std::exchange(unseen_, {}));
  return verdicts_;
}

}  // namespace pairbatch::signature
