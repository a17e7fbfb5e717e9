#include "host/protocols/batch_keys.hpp"

#include <array>

#include "host/protocols/distinct.hpp"

namespace pairbatch::signature {

BatchKeys::BatchKeys(const groups::GroupSteps& steps, KnownKeys& known,
                     std::span<const KeyView> keys)
    : steps_(steps), table_(*known.table), verdicts_(keys.size()), places_(keys.size()) {
  Executor& executor = steps.executor;
  KnownKeys::OnDevice& kept = known.on(executor.engine());
  if (kept.cache.capacity > 0) cache_ = &kept.cache;
  const std::size_t loaded = table_.judge_indices(keys, verdicts_);
  if (loaded > 0) resident_ = kept.resident.members(table_, steps, loaded);
  Distinct given(keys.size() - loaded);
  for (std::size_t i = 0; i < keys.size() && loaded < keys.size(); ++i) {
    if (const auto* bytes = std::get_if<View>(&keys[i])) {
      places_[i] = given.number_of(*bytes);
    } else if (const auto* point = std::get_if<PointView>(&keys[i])) {
      places_[i] = static_cast<std::uint32_t>(points_.size());
      verdicts_[i] = PointRows::verdict_of(points_.emplace_back(table_.rows.row_of(point->row)));
    }
  }

  std::vector<View> to_decode;
  Bytes cached;
  Indices places_of_given;
  Indices hits;
  to_decode.reserve(given.all().size());
  unseen_.reserve(given.all().size());
  kept.cache.find(given, [&](View element) {
    const auto number = static_cast<std::uint32_t>(places_of_given.size());
    places_of_given.push_back(static_cast<std::uint32_t>(unseen_.size()));
    if (element.empty()) {
      unseen_.push_back({to_decode.emplace_back(given.all()[number]), given.hash_at(number)});
    } else {
      hits.push_back(number);
      append(cached, element);
    }
  });
  first_point_ = static_cast<std::uint32_t>(unseen_.size());
  for (const std::uint32_t hit : hits) places_of_given[hit] = first_point_++;
  first_loaded_ = first_point_ + static_cast<std::uint32_t>(points_.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const auto* index = std::get_if<std::size_t>(&keys[i])) {
      places_[i] = verdicts_[i] == Verdict::valid
                       ? first_loaded_ + static_cast<std::uint32_t>(*index)
                       : no_row;
    } else {
      places_[i] = std::holds_alternative<View>(keys[i]) ? places_of_given[places_[i]]
                                                         : first_point_ + places_[i];
    }
  }

  using enum Decoding::Wanted;
  const Array& fresh =
      decoding_.emplace(steps, to_decode, cache_ != nullptr ? elements_too : statuses).members();
  are_identities_ = executor.request(steps.map(groups::Operation::is_identity, fresh));
  const Rows remembered = executor.stage(hits.size(), steps.group.bytes_in_use());
  copy_into(remembered.bytes(), cached);
  given_ = executor.settle(executor.join(std::array{fresh, steps.trust(remembered)}));
}

BatchKeys::BatchKeys(const groups::GroupSteps& steps, const KnownKeys& known,
                     const Array& compressed)
    : steps_(steps),
      table_(*known.table),
      verdicts_(compressed.count),
      places_(counting(compressed.count)),
      first_point_(static_cast<std::uint32_t>(compressed.count)),
      first_loaded_(first_point_),
      decoding_(std::in_place, steps, compressed),
      are_identities_(
          steps.executor.request(steps.map(groups::Operation::is_identity, decoding_->members()))),
      given_(decoding_->members()) {}

Array BatchKeys::read(const Indices& places) const {
  const Rows elements = steps_.executor.stage(places.size(), steps_.group.bytes_in_use());
  Indices loaded(places.size(), no_row);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] < first_loaded_) {
      table_.rows.copy_element(points_[places[i] - first_point_], elements[i]);
    } else {
      loaded[i] = places[i] - first_loaded_;
    }
  }
  table_.copy_elements(loaded, elements.bytes());
  return steps_.trust(elements);
}

// Only a mixture is copied.
Array BatchKeys::members(Indices keys) const {
  enum Source : std::uint8_t { given, resident, unread };
  const auto source_of = [&](std::uint32_t place) {
    if (place < first_point_ || place == no_row) return given;
    return place >= first_loaded_ && place - first_loaded_ < resident_.count ? resident : unread;
  };
  std::array<Indices, 3> rows;
  for (std::uint32_t& key : keys) {
    key = places_[key];
    const Source source = source_of(key);
    rows.at(source).push_back(source == resident ? key - first_loaded_ : key);
  }
  Executor& executor = steps_.executor;
  const std::array parts = {executor.gather(given_, rows[given]),
                            executor.gather(resident_, rows[resident]), read(rows[unread])};
  Array all = executor.join(parts);
  if (std::ranges::count(parts, keys.size(), &Array::count) > 0) return all;
  std::array<std::size_t, 3> next = {0, parts[given].count, keys.size() - parts[unread].count};
  for (std::uint32_t& key : keys) key = static_cast<std::uint32_t>(next.at(source_of(key))++);
  return executor.gather(all, keys);
}

std::vector<Verdict> BatchKeys::verdicts() {
  const std::vector<Status> statuses = decoding_->statuses();
  const View are_identities = steps_.executor.rows_of(*are_identities_).bytes();
  const auto verdict_on = [&](std::size_t place) {
    return table_.rows.verdict_on(statuses[place], are_identities[place] != 0);
  };
  for (std::size_t key = 0; key < places_.size(); ++key) {
    if (places_[key] < statuses.size()) verdicts_[key] = verdict_on(places_[key]);
  }
  if (cache_ == nullptr) return verdicts_;

  const Rows elements = decoding_->elements();
  for (std::size_t place = 0; place < unseen_.size(); ++place) {
    if (verdict_on(place) == Verdict::valid) unseen_[place].element = elements[place];
  }
  std::erase_if(unseen_, [](const KeyCache::Entry& each) { return each.element.empty(); });
  cache_->remember(std::exchange(unseen_, {}));
  return verdicts_;
}

}  // namespace pairbatch::signature
