//! The crate as a client would use it.

use std::path::PathBuf;
use std::sync::OnceLock;

use pairbatch::*;

fn context() -> &'static Context {
    static SHARED: OnceLock<Context> = OnceLock::new();
    SHARED.get_or_init(|| {
        Context::new(&Options { devices: "cpu".into(), ..Options::default() }).unwrap()
    })
}

fn verifier() -> Verifier {
    Verifier::new(context(), &Suite::default()).unwrap()
}

fn votes(count: usize) -> Vec<SampleClaim> {
    Suite::default().sample_claims(1, count, 1).unwrap()
}

fn new_path(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_file(&path);
    path
}

#[test]
fn a_bad_claim_fails_alone_whatever_its_lengths() {
    let (verifier, votes) = (verifier(), votes(2));
    let (key, message, signature) =
        (&votes[0].key[..], &votes[0].message[..], &votes[0].signature[..]);
    let mut batch = verifier.batch();
    batch
        .single(&key[1..], message, signature)
        .single(key, message, &[][..])
        .single(key, b"", signature);
    batch.single(&votes[1].key[..], message, signature).single(key, message, signature);
    let expected = [
        Verdict::KEY_MALFORMED,
        Verdict::SIGNATURE_MALFORMED,
        Verdict::MISMATCH,
        Verdict::MISMATCH,
        Verdict::VALID,
    ];
    assert_eq!(*verifier.verify(&batch).unwrap(), expected);
}

#[test]
fn only_a_sync_aggregate_may_have_no_keys() {
    let verifier = verifier();
    let mut identity = [0; 96];
    identity[0] = 0xc0;
    let mut batch = verifier.batch::<KeyIndex, _>();
    assert!(!verifier.verify(&batch).unwrap().all_valid());
    batch
        .sync_aggregate([], b"root", &identity[..])
        .fast_aggregate([], b"root", &identity[..])
        .aggregate([], &identity[..]);
    assert_eq!(
        *verifier.verify(&batch).unwrap(),
        [Verdict::VALID, Verdict::WRONG_COUNTS, Verdict::WRONG_COUNTS]
    );
}

#[test]
fn decoded_points_serve_on_every_thread_and_sum_as_the_valid_claims_do() {
    let (verifier, votes) = (verifier(), Suite::default().sample_claims(2, 3, 0).unwrap());
    let keys = verifier
        .decode_keys([&votes[0].key[..], &votes[1].key, b"short"], Priority::Ordinary)
        .unwrap();
    assert_eq!(keys[2], Err(Verdict::KEY_MALFORMED));
    let keys: Vec<_> = keys.iter().flatten().collect();
    let signatures = verifier
        .decode_signatures(votes.iter().map(|vote| &vote.signature), Priority::Urgent)
        .unwrap();
    let signatures: Vec<_> = signatures.iter().flatten().collect();

    let mut batch = verifier.batch();
    for (i, vote) in votes.iter().enumerate() {
        batch.single(keys[i % 2], &vote.message, signatures[i]);
    }
    let sum = verifier.aggregate(signatures[..2].iter().copied()).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let (verdicts, found) = verifier.verify_and_aggregate(&batch).unwrap();
                assert_eq!(*verdicts, [Verdict::VALID, Verdict::VALID, Verdict::MISMATCH]);
                assert_eq!(found.as_ref(), Some(&sum));
            });
        }
    });
    let mut whole = verifier.batch();
    whole.aggregate([(keys[0], &votes[0].message[..]), (keys[1], &votes[1].message[..])], &sum[..]);
    assert!(verifier.verify(&whole).unwrap().all_valid());
    assert_eq!(verifier.aggregate([]).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn a_saved_table_grows_under_its_reader_and_remembers_proofs() {
    let (suite, path) = (Suite::default(), new_path("table"));
    let mut signer = Signer::new(&suite).unwrap();
    let secret = SecretKey::generate(&suite).unwrap();
    let (key, proof) =
        (signer.public_key(&secret).unwrap(), signer.prove_possession(&secret).unwrap());
    let (reader, writer) = (verifier(), verifier());
    verifier().save_keys(&path).unwrap();
    reader.open_keys(&path, false).unwrap();
    writer.open_keys(&path, true).unwrap();
    let loaded = writer.load_keys(&[&key[..], &key], &[&proof, &[]], Some(KeyIndex(0))).unwrap();
    assert!(loaded.verdicts.all_valid());
    assert!(writer.load_keys(&[&key], &[], Some(KeyIndex(0))).is_err());
    assert!(reader
        .load_keys(&[&key], &[], None)
        .unwrap_err()
        .to_string()
        .contains("only to be read"));
    assert_eq!(reader.key_count(), Ok(2));

    let signature = signer.sign(&secret, b"root").unwrap();
    let twice = reader.decode_signatures([&signature; 2], Priority::Ordinary).unwrap();
    let sum = reader.aggregate(twice.iter().flatten()).unwrap();
    let mut batch = reader.batch();
    batch.requires_proofs = true;
    for second in 0..3 {
        batch.fast_aggregate([KeyIndex(0), KeyIndex(second)], b"root", &sum[..]);
    }
    batch.possession(KeyIndex(1), &proof[..]);
    assert_eq!(
        *reader.verify(&batch).unwrap(),
        [Verdict::VALID, Verdict::PROOF_MISSING, Verdict::KEY_UNKNOWN, Verdict::VALID]
    );
}

#[test]
fn a_derived_key_comes_back_from_its_keystore() {
    let (suite, path) = (Suite::default(), new_path("keystore"));
    let mut signer = Signer::new(&suite).unwrap();
    let secret = SecretKey::from_seed(&[7; 32], "m/12381/3600/0/0/0").unwrap();
    secret.save_keystore(&path, "pässword").unwrap();
    assert_eq!(
        signer.public_key(&SecretKey::load_keystore(&path, "pässword").unwrap()),
        signer.public_key(&secret)
    );
    assert!(SecretKey::from_bytes(&suite, &[0; 32]).is_err());
}

#[test]
fn failures_are_errors_with_their_causes() {
    let broken = Suite { curve: "e2-239".into(), ..Suite::default() };
    assert!(Verifier::new(context(), &broken).unwrap_err().to_string().contains("broken"));
    let options = Options { devices: "c\0pu".into(), ..Options::default() };
    assert_eq!(Context::new(&options).unwrap_err().kind(), ErrorKind::InvalidArgument);
    let verdicts = context().check("bn254", [&[0; 192][..], &[0; 5]], Priority::Urgent).unwrap();
    assert_eq!(*verdicts, [Verdict::VALID, Verdict::WRONG_LENGTH]);
}

#[test]
fn each_verdict_has_the_librarys_number() {
    let source = include_str!("../src/verdict.rs");
    let header = include_str!("../../../include/pairbatch/pairbatch.h");
    let constants: Vec<_> =
        source.lines().filter_map(|line| line.trim().strip_prefix("pub const ")).collect();
    assert_eq!(constants.len(), 29);
    for constant in constants {
        let in_c =
            format!("PAIRBATCH_{}", constant.replace(": Self = Self(", " = ").replace(");", ","));
        assert!(header.contains(&in_c), "{in_c}");
    }
    assert_eq!(
        format!("{0:?}: {0}", Verdict::KEY_OFF_CURVE),
        "key_off_curve: a key is not on the curve"
    );
}
