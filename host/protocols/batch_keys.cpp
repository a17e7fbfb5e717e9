#include "host/protocols/batch_keys.hpp"

#include <array>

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
  const std::size_t loaded = known.table->judge_indices(keys, verdicts_);
  Distinct given(keys.size() - loaded);
  for (std::size_t i = 0; i < keys.size() && loaded < keys.size(); ++i) {
    if (const auto* bytes = std::get_if<View>(&keys[i])) rows_[i] = given.number_of(*bytes);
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
    const auto* index = std::get_if<std::size_t>(&keys[i]);
    rows_[i] = index == nullptr ? rows_of_given[rows_[i]]
               : verdicts_[i] == Verdict::valid
                   ? static_cast<std::uint32_t>(rows_of_given.size() + *index)
                   : no_row;
  }

  using enum Decoding::Wanted;
  const Array& fresh =
      decoding_.emplace(steps, to_decode, cache_ != nullptr ? elements_too : statuses).members();
  are_identities_ = executor_.request(steps.map(groups::Operation::is_identity, fresh));
  given_ = executor_.settle(executor_.join(std::array{fresh, steps.read(cached)}));
  if (loaded > 0 && known.table->size() > 0) table_ = kept.resident.members(*known.table, steps);
}

BatchKeys::BatchKeys(const groups::GroupSteps& steps, const Array& compressed)
    : executor_(steps.executor),
      verdicts_(compressed.count),
      rows_(counting(compressed.count)),
      decoding_(std::in_place, steps, compressed),
      are_identities_(
          executor_.request(steps.map(groups::Operation::is_identity, decoding_->members()))),
      given_(decoding_->members()) {}

// Only a mixture is copied, since an aggregate may name much of the table.
groups::Selection BatchKeys::select(Indices keys) const {
  for (std::uint32_t& key : keys) key = rows_[key];
  if (table_.count == 0) return {given_, std::move(keys)};
  if (given_.count == 0) return {table_, std::move(keys)};
  const auto first_loaded = static_cast<std::uint32_t>(given_.count);
  Indices loaded;
  for (std::uint32_t& row : keys) {
    if (row < first_loaded || row == no_row) continue;
    loaded.push_back(row - first_loaded);
    row = first_loaded + static_cast<std::uint32_t>(loaded.size() - 1);
  }
  return {executor_.settle(executor_.join(std::array{given_, executor_.gather(table_, loaded)})),
          std::move(keys)};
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
