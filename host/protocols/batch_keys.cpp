#include "host/protocols/batch_keys.hpp"

#include <array>

#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

Verdict verdict_on_key(Status status, bool is_identity) {
  return status == Status::ok && is_identity ? Verdict::key_is_identity
                                             : verdict_for(status, Verdict::key_malformed);
}

BatchKeys::BatchKeys(const groups::GroupSteps& steps, DeviceKeys& known,
                     std::span<const PublicKey* const> keys)
    : executor_(steps.executor), cache_(known.cache), verdicts_(keys.size()), rows_(keys.size()) {
  enum Source : std::uint8_t { decoded, cached, loaded };
  using Place = std::pair<Source, std::size_t>;
  std::vector<Place> places;
  std::map<View, Place, ByEveryByte> by_bytes;
  Bytes cached_elements;
  Indices indices;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const auto* index = std::get_if<std::size_t>(keys[i])) {
      verdicts_[i] = known.table->verdict_of(*index);
      places.emplace_back(loaded, indices.size());
      indices.push_back(verdicts_[i] == Verdict::valid ? static_cast<std::uint32_t>(*index)
                                                       : no_row);
      continue;
    }
    const View bytes = std::get<Bytes>(*keys[i]);
    const auto [entry, is_new] =
        by_bytes.try_emplace(bytes, cached, cached_elements.size() / steps.group.element_bytes());
    if (is_new && !cache_.find(bytes, cached_elements)) {
      entry->second = {decoded, unseen_.size()};
      unseen_.push_back(bytes);
    }
    places.push_back(entry->second);
  }

  const Array& fresh = decoding_
                           .emplace(steps, unseen_,
                                    cache_.capacity > 0 ? Decoding::Wanted::elements_too
                                                        : Decoding::Wanted::statuses)
                           .members();
  are_identities_ = executor_.request(steps.map(groups::Operation::is_identity, fresh));
  const Array remembered = steps.read(cached_elements);
  const bool names_the_table = !indices.empty() && known.table->size() > 0;
  const Array table = names_the_table ? known.resident.members(*known.table, steps) : fresh;
  members_ = executor_.settle(
      executor_.join(std::array{fresh, remembered, executor_.gather(table, indices)}));

  const std::array<std::size_t, 3> starts = {0, fresh.count, fresh.count + remembered.count};
  std::ranges::transform(places, rows_.begin(), [&](const Place& place) {
    return static_cast<std::uint32_t>(starts.at(place.first) + place.second);
  });
}

std::vector<Verdict> BatchKeys::verdicts() {
  std::vector<Verdict> of_unseen;
  for (std::size_t i = 0; i < unseen_.size(); ++i) {
    of_unseen.push_back(
        verdict_on_key(decoding_->status(i), executor_.rows_of(*are_identities_)[i].front() != 0));
    if (of_unseen.back() == Verdict::valid && cache_.capacity > 0)
      cache_.remember(unseen_[i], decoding_->element(i));
  }
  for (std::size_t key = 0; key < rows_.size(); ++key) {
    if (rows_[key] < of_unseen.size()) verdicts_[key] = of_unseen[rows_[key]];
  }
  return verdicts_;
}

}  // namespace pairbatch::signature
