// The functions of pairbatch.h that hold a secret key.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

namespace {

const SecretKey& key_of(const pairbatch_secret_key* handle) { return required(handle, "key")->key; }
Signer& signer_of(pairbatch_signer* handle) { return required(handle, "signer")->signer; }

}  // namespace

pairbatch_code pairbatch_secret_key_generate(const char* curve, pairbatch_secret_key** key,
                                             pairbatch_error* error) {
  return made(key, error,
              [&] { return pairbatch_secret_key{SecretKey::generate(required(curve, "curve"))}; });
}

pairbatch_code pairbatch_secret_key_from_bytes(const char* curve, pairbatch_bytes secret,
                                               pairbatch_secret_key** key, pairbatch_error* error) {
  return made(key, error, [&] {
    return pairbatch_secret_key{
        SecretKey::from_bytes(required(curve, "curve"), view_of(secret, "secret"))};
  });
}

pairbatch_code pairbatch_secret_key_from_seed(pairbatch_bytes seed, const char* path,
                                              pairbatch_secret_key** key, pairbatch_error* error) {
  return made(key, error, [&] {
    return pairbatch_secret_key{
        SecretKey::from_seed(view_of(seed, "seed"), required(path, "path"))};
  });
}

pairbatch_code pairbatch_secret_key_child(const pairbatch_secret_key* parent, uint32_t index,
                                          pairbatch_secret_key** key, pairbatch_error* error) {
  return made(key, error, [&] { return pairbatch_secret_key{key_of(parent).child(index)}; });
}

pairbatch_code pairbatch_secret_key_load(const char* path, pairbatch_secret_key** key,
                                         pairbatch_error* error) {
  return made(key, error,
              [&] { return pairbatch_secret_key{SecretKey::load(required(path, "path"))}; });
}

pairbatch_code pairbatch_secret_key_save(const pairbatch_secret_key* key, const char* path,
                                         pairbatch_error* error) {
  return guarded(error, [&] { key_of(key).save(required(path, "path")); });
}

pairbatch_code pairbatch_secret_key_load_keystore(const char* path, pairbatch_bytes password,
                                                  pairbatch_secret_key** key,
                                                  pairbatch_error* error) {
  return made(key, error, [&] {
    return pairbatch_secret_key{
        SecretKey::load_keystore(required(path, "path"), text_of(password, "password"))};
  });
}

pairbatch_code pairbatch_secret_key_save_keystore(const pairbatch_secret_key* key, const char* path,
                                                  pairbatch_bytes password,
                                                  pairbatch_error* error) {
  return guarded(error, [&] {
    key_of(key).save_keystore(required(path, "path"), text_of(password, "password"));
  });
}

const char* pairbatch_secret_key_curve(const pairbatch_secret_key* key) {
  return key == nullptr ? "" : key->key.curve().c_str();
}

void pairbatch_secret_key_free(pairbatch_secret_key* key) { delete key; }

pairbatch_code pairbatch_signer_new(const pairbatch_suite* suite, pairbatch_signer** signer,
                                    pairbatch_error* error) {
  return made(signer, error, [&] { return pairbatch_signer{Signer(suite_from(suite))}; });
}

void pairbatch_signer_free(pairbatch_signer* signer) { delete signer; }

pairbatch_code pairbatch_public_key(pairbatch_signer* signer, const pairbatch_secret_key* key,
                                    pairbatch_buffer public_key, pairbatch_error* error) {
  return guarded(
      error, [&] { fill(public_key, signer_of(signer).public_key(key_of(key)), "public_key"); });
}

pairbatch_code pairbatch_sign(pairbatch_signer* signer, const pairbatch_secret_key* key,
                              pairbatch_strings messages, pairbatch_buffer signatures,
                              pairbatch_error* error) {
  return guarded(error, [&] {
    fill(signatures, signer_of(signer).sign(key_of(key), strings_from(messages, "messages")),
         "signatures");
  });
}

pairbatch_code pairbatch_prove_possession(pairbatch_signer* signer, const pairbatch_secret_key* key,
                                          pairbatch_buffer proof, pairbatch_error* error) {
  return guarded(error,
                 [&] { fill(proof, signer_of(signer).prove_possession(key_of(key)), "proof"); });
}

pairbatch_code pairbatch_signer_aggregate(pairbatch_signer* signer, pairbatch_strings signatures,
                                          pairbatch_buffer signature, pairbatch_error* error) {
  return guarded(error, [&] {
    fill(signature, signer_of(signer).aggregate(strings_from(signatures, "signatures")),
         "signature");
  });
}
