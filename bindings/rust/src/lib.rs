//! Batch verification of BLS signatures, Groth16 proofs and KZG openings, on CPUs and GPUs.
//!
//! ```
//! use pairbatch::{Context, Options, SecretKey, Signer, Suite, Verifier};
//!
//! let suite = Suite::default(); // BLS12-381, as Ethereum has it
//! let secret = SecretKey::generate(&suite)?;
//! let mut signer = Signer::new(&suite)?;
//! let (key, signature) = (signer.public_key(&secret)?, signer.sign(&secret, b"hello")?);
//!
//! let context = Context::new(&Options::default())?;
//! let verifier = Verifier::new(&context, &suite)?;
//! let mut batch = verifier.batch();
//! batch.single(&key[..], b"hello", &signature[..]);
//! assert!(verifier.verify(&batch)?.all_valid());
//! # Ok::<(), pairbatch::Error>(())
//! ```

mod batch;
mod context;
mod error;
mod group;
mod proofs;
mod signer;
mod suite;
mod sys;
mod verdict;
mod verifier;

pub use batch::{Batch, Key, KeyIndex, PublicKey, Sig, Signature};
pub use context::{Context, Options, Priority};
pub use error::{Error, ErrorKind, Result};
pub use group::{Elements, Group};
pub use proofs::{Groth16Verifier, KzgBatch, KzgVerifier};
pub use signer::{SecretKey, Signer};
pub use suite::{SampleClaim, Suite};
pub use verdict::{Verdict, Verdicts};
pub use verifier::{LoadedKeys, Verifier};
