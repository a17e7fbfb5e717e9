#include <pairbatch/group.hpp>

#include "host/api/context_state.hpp"
#include "host/protocols/tags.hpp"
#include "host/runtime/group_facts.hpp"
#include "host/runtime/multipliers.hpp"
#include "host/runtime/names.hpp"
#include "host/support/integers.hpp"
#include "host/support/require.hpp"

namespace pairbatch {
namespace {

using groups::GroupPrograms;

const GroupPrograms& kit_named(const pairing::Curve& curve, std::string_view name,
                               std::string_view algorithm) {
  const auto* kind = std::ranges::find(groups::kind_names, name);
  require(kind != groups::kind_names.end(),
          "no group is named \"{}\"; the groups are g1, g2 and gt", name);
  if (!curve.pairings().empty()) {
    return GroupPrograms::of(curve, static_cast<groups::Kind>(kind - groups::kind_names.begin()));
  }
  require(name == "g1", "{} has no pairing, and so only the group g1", curve.name);
  require(algorithm.empty() || algorithm == "cld" || algorithm == "ld",
          "{} has no algorithm \"{}\"; it has cld, ld", curve.name, algorithm);
  return GroupPrograms::of(curve, groups::Kind::g1,
                           algorithm == "ld" ? groups::Coordinates::ld : groups::Coordinates::cld);
}

}  // namespace

struct Group::State {
  State(Context::State& owner, const GroupPrograms& its_kit)
      : context(owner), kit(its_kit), batches(owner.batches_for(its_kit)) {}

  Context::State& context;
  const GroupPrograms& kit;
  groups::Batches batches;
  GroupInfo info;

  std::mutex secret_mutex;
  std::optional<groups::LocalMultiplier> for_secrets;
};

Group::Group(Context& context, std::string_view curve, std::string_view name)
    : state_(std::make_unique<State>(
          *context.state_,
          kit_named(curve_named(curve), name, context.state_->options.algorithm))) {
  const groups::Description& group = state_->kit.group;
  const View generator = state_->kit.generator();
  state_->info = {.curve = group.curve.name,
                  .name = std::string(name),
                  .order = big_endian(group.order, group.scalar_bytes()),
                  .r = big_endian(GroupFacts(group.curve).r, group.scalar_bytes()),
                  .generator = {generator.begin(), generator.end()},
                  .coordinates = std::size_t{group.degree()} * (name == "gt" ? 1 : 2),
                  .element_bytes = group.element_bytes(),
                  .scalar_bytes = group.scalar_bytes(),
                  .compressed_bytes = state_->batches.compressed_bytes()};
}

Group::Group(Group&& other) noexcept = default;
Group& Group::operator=(Group&& other) noexcept = default;
Group::~Group() = default;

const GroupInfo& Group::info() const { return state_->info; }

Elements Group::add(View p, View q) { return state_->batches.add(p, q); }

Elements Group::sum(View elements, std::size_t length) {
  return state_->context.redone_if_caught([&] { return state_->batches.sum(elements, length); });
}

Elements Group::multiply(View elements, View scalars) {
  return state_->batches.multiply(elements, scalars);
}

Elements Group::multiply_secret(View elements, View scalars) {
  state_->context.home.require_this_one();
  const auto locally = [&state = *state_](groups::Operation, View records) {
    const std::lock_guard lock(state.secret_mutex);
    if (!state.for_secrets) state.for_secrets.emplace(state.kit, Secrecy::secret);
    return state.for_secrets->multiply(records);
  };
  return groups::Batches(state_->kit, locally).multiply(elements, scalars, Secrecy::secret);
}

Elements Group::compress(View elements) { return state_->batches.compress(elements); }

Elements Group::decompress(View compressed) { return state_->batches.decompress(compressed); }

Elements Group::hash(std::span<const Bytes> messages, std::string_view tag, std::string_view hash) {
  const groups::Description& group = state_->kit.group;
  require(group.curve.has_standards && group.kind != groups::Kind::gt,
          "no standard hashes to {} of {}; use g1 or g2 of bls12-381 or bn254", info().name,
          info().curve);
  require(!tag.empty(), "a hash needs a tag, which names its protocol");
  signature::require_named_hash(group.curve, tag, hash);
  const signature::Arithmetic arithmetic(signature::StagePrograms::of(group.curve),
                                         state_->context.runner_for(group.curve));
  const pairing::Side side = group.side();
  const std::vector<View> views(messages.begin(), messages.end());
  const signature::Rows points = state_->context.redone_if_caught(
      [&] { return arithmetic.to_raw(side, arithmetic.hash(side, tag, views).views()); });
  return {signature::copy_of(points.bytes()), std::vector<Status>(messages.size())};
}

}  // namespace pairbatch
