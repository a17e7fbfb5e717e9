//! Sums of multiples, Groth16 proofs and KZG openings.

use pairbatch::*;

const KEY: &[u8] = include_bytes!("../../../tests/data/groth16/verification_key.json");
const PROOF: &[u8] = include_bytes!("../../../tests/data/groth16/proof.json");

fn context() -> Context {
    Context::new(&Options { devices: "cpu".into(), ..Options::default() }).unwrap()
}

fn ending_in<const N: usize>(first: u8, last: u8) -> [u8; N] {
    std::array::from_fn(|i| {
        if i == 0 {
            first
        } else if i == N - 1 {
            last
        } else {
            0
        }
    })
}

#[test]
fn each_sum_is_right_or_names_its_fault() {
    let group = Group::new(&context(), "bn254", "g1").unwrap();
    let generator = ending_in::<32>(0x80, 1);
    let points = group.decompress(&[generator, generator, generator, [0xff; 32]].concat()).unwrap();
    let scalars = [2, 3, 5, 1].map(|n| ending_in::<32>(0, n)).concat();
    let sums = group.msm(points.bytes(), &scalars, &[2, 1, 1], Priority::Ordinary).unwrap();
    let compressed = group.compress(sums.bytes()).unwrap();
    let found: Vec<_> = compressed.iter().collect();
    assert_eq!(found[0].unwrap(), found[1].unwrap());
    assert_ne!(found[0].unwrap(), generator);
    assert!(found[2].is_err());
    assert!(group.msm(points.bytes(), &scalars, &[5], Priority::Ordinary).is_err());
}

#[test]
fn each_groth16_proof_has_its_own_verdict() {
    let verifier = Groth16Verifier::new(&context(), KEY).unwrap();
    let (right, wrong) = ([ending_in(0, 33)], [ending_in(0, 34)]);
    let records = [(PROOF, &right[..]), (PROOF, &wrong), (PROOF, &[]), (b"", &right)];
    assert_eq!(
        *verifier.verify(records, Priority::Urgent).unwrap(),
        [Verdict::VALID, Verdict::MISMATCH, Verdict::WRONG_INPUT_COUNT, Verdict::PROOF_MALFORMED]
    );
    assert!(Groth16Verifier::new(&context(), PROOF).is_err());
}

#[test]
fn the_zero_polynomial_opens_only_to_zero() {
    let identity = ending_in(0xc0, 0);
    let mut batch = KzgBatch::default();
    for last in [0, 1] {
        batch.point(&identity, &ending_in(0, 9), &ending_in(0, last), &identity);
        batch.blob(&ending_in::<131072>(0, last), &identity, &identity);
        batch.cells(&[identity], &[127], &[ending_in(0, last)], &[identity]);
    }
    let verdicts =
        KzgVerifier::new(&context()).unwrap().verify(&batch, Priority::Ordinary).unwrap();
    assert_eq!(*verdicts, [[Verdict::VALID; 3], [Verdict::MISMATCH; 3]].concat());
    assert!(KzgVerifier::with_setup(&context(), b"").is_err());
}
