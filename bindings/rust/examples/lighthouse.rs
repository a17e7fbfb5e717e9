//! Stands in for Lighthouse's `verify_signature_sets`, which takes keys and signatures that are
//! already decoded, and says only whether all are valid.

use std::error::Error;

use pairbatch::{Context, Options, Priority, PublicKey, Signature, Suite, Verifier};

struct SignatureSet<'a> {
    signature: &'a Signature,
    signing_keys: Vec<&'a PublicKey>,
    message: [u8; 32],
}

/// No sets is false, and so is a set with no keys. A failure is an error, and never a verdict.
fn verify_signature_sets<'a>(
    verifier: &Verifier,
    sets: impl IntoIterator<Item = &'a SignatureSet<'a>>,
) -> pairbatch::Result<bool> {
    let mut batch = verifier.batch();
    batch.priority = Priority::Urgent;
    for set in sets {
        batch.fast_aggregate(set.signing_keys.iter().copied(), &set.message, set.signature);
    }
    Ok(verifier.verify(&batch)?.all_valid())
}

fn main() -> Result<(), Box<dyn Error>> {
    let suite = Suite::default();
    let verifier = Verifier::new(&Context::new(&Options::default())?, &suite)?;

    // A committee votes for one block. Its keys are decoded once, and kept.
    let votes = suite.sample_claims(1, 64, 1)?;
    let keys = verifier.decode_keys(votes.iter().map(|vote| &vote.key), Priority::Background)?;
    let keys = keys.into_iter().collect::<Result<Vec<_>, _>>()?;

    // An aggregator sums the valid votes.
    let mut gossip = verifier.batch();
    for (key, vote) in keys.iter().zip(&votes) {
        gossip.single(key, &vote.message, &vote.signature[..]);
    }
    let (_, sum) = verifier.verify_and_aggregate(&gossip)?;
    let signature =
        verifier.decode_signatures(sum, Priority::Urgent)?.pop().ok_or("no vote is valid")??;

    let mut set = SignatureSet {
        signature: &signature,
        signing_keys: keys.iter().collect(),
        message: votes[0].message[..].try_into()?,
    };
    assert!(verify_signature_sets(&verifier, [&set])?);
    set.signing_keys.pop();
    assert!(!verify_signature_sets(&verifier, [&set])?);
    assert!(!verify_signature_sets(&verifier, [])?);
    println!("the aggregate is valid for the whole committee, and not for part of it");
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
