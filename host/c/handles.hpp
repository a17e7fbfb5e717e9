// What the opaque types of pairbatch.h hold. Whatever needs a context keeps it alive.
#pragma once

#include <memory>

#include <pairbatch/pairbatch.h>
#include <pairbatch/pairbatch.hpp>

struct pairbatch_context {
  std::shared_ptr<pairbatch::Context> shared;
};

struct pairbatch_verifier {
  std::shared_ptr<pairbatch::Context> context;
  pairbatch::Verifier verifier;
  pairbatch::Widths widths;
};

struct pairbatch_group {
  std::shared_ptr<pairbatch::Context> context;
  pairbatch::Group group;
};

struct pairbatch_fixed_pairing {
  std::shared_ptr<pairbatch::Context> context;
  pairbatch::FixedPairing fixed;
};

struct pairbatch_groth16 {
  std::shared_ptr<pairbatch::Context> context;
  pairbatch::Groth16Verifier verifier;
};

struct pairbatch_kzg {
  std::shared_ptr<pairbatch::Context> context;
  pairbatch::KzgVerifier verifier;
};

struct pairbatch_ticket {
  pairbatch::Ticket ticket;
};

struct pairbatch_secret_key {
  pairbatch::SecretKey key;
};

struct pairbatch_signer {
  pairbatch::Signer signer;
};
