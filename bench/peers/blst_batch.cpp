#include "bench/peers/blst_batch.hpp"

#include <stdexcept>
#include <string_view>

#include <openssl/rand.h>

namespace pairbatch::bench {
namespace {

using blst::Affine;
using blst::Group;
using blst::list_from;
using blst::Point;

constexpr std::string_view tag = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
constexpr std::size_t weight_bytes = 8;
constexpr std::size_t weight_bits = 8 * weight_bytes;

Bytes draw_weights(std::size_t count) {
  Bytes weights(count * weight_bytes);
  if (RAND_bytes(weights.data(), static_cast<int>(weights.size())) != 1) {
    throw std::runtime_error("there are no random numbers for the weights");
  }
  return weights;
}

template <std::size_t n>
Affine<n> decode(const Group<n>& group, const Bytes& bytes) {
  Affine<n> point;
  if (bytes.size() != group.compressed_bytes ||
      group.uncompress(&point, bytes.data()) != blst::success) {
    throw std::runtime_error("blst cannot decode one of our points");
  }
  return point;
}

template <std::size_t n>
Affine<n> decode_and_test(const Group<n>& group, const Bytes& bytes) {
  const Affine<n> point = decode(group, bytes);
  if (group.is_identity(&point) || !group.in_subgroup(&point)) {
    throw std::runtime_error("blst finds that one of our points is not of order r");
  }
  return point;
}

template <std::size_t n>
std::vector<Affine<n>> to_affine(const Group<n>& group, const std::vector<Point<n>>& points) {
  std::vector<Affine<n>> affine(points.size());
  group.to_affine(affine.data(), list_from(points.data()).data(), points.size());
  return affine;
}

template <std::size_t n>
Point<n> weighted_sum(const Group<n>& group, const std::vector<Affine<n>>& points,
                      const Bytes& weights) {
  Bytes scratch(group.scratch_bytes(points.size()));
  Point<n> sum;
  group.pippenger(&sum, list_from(points.data()).data(), points.size(),
                  list_from(weights.data()).data(), weight_bits, scratch.data());
  return sum;
}

const Bytes& key_of(const Claim& claim) { return std::get<Bytes>(claim.keys.front()); }

}  // namespace

BlstBatch::BlstBatch(const blst::Library& library, std::vector<Claim> claims)
    : blst_(library), claims_(std::move(claims)), keys_(valid_keys()) {}

bool BlstBatch::stock() const {
  const Bytes weights = draw_weights(claims_.size());
  Bytes batch(blst_.batch_bytes());
  blst_.start_batch(batch.data(), true, tag.data(), tag.size());
  for (std::size_t i = 0; i < claims_.size(); ++i) {
    const Affine<1> key = decode(blst_.g1, key_of(claims_[i]));
    const Affine<2> signature = decode(blst_.g2, claims_[i].signature);
    const Bytes& message = claims_[i].messages.front();
    const int outcome = blst_.g1.add_to_batch(batch.data(), &key, true, &signature, true,
                                              &weights[i * weight_bytes], weight_bits,
                                              message.data(), message.size(), nullptr, 0);
    if (outcome != blst::success) return false;
  }
  blst_.commit_batch(batch.data());
  return blst_.batch_holds(batch.data(), nullptr);
}

bool BlstBatch::tuned() const {
  const Bytes weights = draw_weights(claims_.size());
  const std::vector<Affine<1>> keys = valid_keys();
  std::vector<Point<1>> weighted_keys(claims_.size());
  std::vector<Point<2>> hashes(claims_.size());
  for (std::size_t i = 0; i < claims_.size(); ++i) {
    Point<1> key;
    blst_.g1.from_affine(&key, &keys[i]);
    blst_.g1.multiply(&weighted_keys[i], &key, &weights[i * weight_bytes], weight_bits);
    hashes[i] = hash_of(claims_[i].messages.front());
  }
  return signatures_match(weighted_keys, hashes, weights);
}

bool BlstBatch::on_one_message() const {
  const Bytes weights = draw_weights(claims_.size());
  return signatures_match({weighted_sum(blst_.g1, keys_, weights)},
                          {hash_of(claims_.front().messages.front())}, weights);
}

std::vector<Affine<1>> BlstBatch::valid_keys() const {
  std::vector<Affine<1>> keys;
  keys.reserve(claims_.size());
  for (const Claim& claim : claims_) keys.push_back(decode_and_test(blst_.g1, key_of(claim)));
  return keys;
}

Point<2> BlstBatch::hash_of(const Bytes& message) const {
  Point<2> hash;
  blst_.g2.hash(&hash, message.data(), message.size(), tag.data(), tag.size(), nullptr, 0);
  return hash;
}

bool BlstBatch::signatures_match(const std::vector<Point<1>>& weighted_keys,
                                 const std::vector<Point<2>>& hashes, const Bytes& weights) const {
  std::vector<Affine<2>> signatures;
  signatures.reserve(claims_.size());
  for (const Claim& claim : claims_)
    signatures.push_back(decode_and_test(blst_.g2, claim.signature));
  const auto product = [&](const std::vector<Affine<1>>& p, const std::vector<Affine<2>>& q) {
    blst::Fp12 value;
    blst_.miller_product(&value, list_from(q.data()).data(), list_from(p.data()).data(), p.size());
    return value;
  };
  const blst::Fp12 left = product(to_affine(blst_.g1, weighted_keys), to_affine(blst_.g2, hashes));
  const blst::Fp12 right = product(
      {*blst_.g1.generator()}, to_affine(blst_.g2, {weighted_sum(blst_.g2, signatures, weights)}));
  return blst_.equal_after_final_exponentiation(&left, &right);
}

}  // namespace pairbatch::bench
