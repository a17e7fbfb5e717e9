//! The crate's rate, with the filling of its batch, beside that of the C function on ready arrays.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};
use std::time::Instant;

use pairbatch::{Context, Options, SampleClaim, Suite, Verifier};

extern "C" {
    fn pairbatch_context_new(
        options: *const [usize; 4],
        context: *mut *mut c_void,
        error: *mut c_char,
    ) -> i32;
    fn pairbatch_verifier_new(
        context: *mut c_void,
        suite: *const c_void,
        verifier: *mut *mut c_void,
        error: *mut c_char,
    ) -> i32;
    fn pairbatch_verify_arrays(
        verifier: *mut c_void,
        claims: *const [usize; 8],
        count: usize,
        verdicts: *mut u8,
        error: *mut c_char,
    ) -> i32;
}

fn in_c(claims: &[SampleClaim]) -> impl FnMut() {
    let (mut context, mut verifier) = (null_mut(), null_mut());
    let options = [32, c"cpu".as_ptr() as usize, 0, 1];
    // SAFETY: those words are the start of a pairbatch_options.
    unsafe {
        assert_eq!(pairbatch_context_new(&options, &mut context, null_mut()), 0);
        assert_eq!(pairbatch_verifier_new(context, null(), &mut verifier, null_mut()), 0);
    }
    let flat = |part: fn(&SampleClaim) -> &Vec<u8>| claims.iter().flat_map(part).copied().collect();
    let parts: [Vec<u8>; 3] =
        [flat(|it| &it.key), flat(|it| &it.message), flat(|it| &it.signature)];
    let mut verdicts = vec![255; claims.len()];
    move || {
        let [keys, messages, signatures] = parts.each_ref().map(|part| part.as_ptr() as usize);
        let arrays = [64, keys, 48, 0, messages, 32, signatures, 96];
        // SAFETY: and these of a pairbatch_claim_arrays, with a row for each verdict.
        unsafe {
            pairbatch_verify_arrays(
                verifier,
                &arrays,
                verdicts.len(),
                verdicts.as_mut_ptr(),
                null_mut(),
            )
        };
        assert!(verdicts.iter().all(|verdict| *verdict == 0));
    }
}

fn seconds(call: &mut impl FnMut()) -> f64 {
    let start = Instant::now();
    call();
    start.elapsed().as_secs_f64()
}

fn main() -> pairbatch::Result<()> {
    let suite = Suite::default();
    let options = Options { devices: "cpu".into(), threads: 1, ..Options::default() };
    println!("claims  messages  C, claims/s  Rust, claims/s  share");
    for (count, messages, rounds) in [(1, 1, 2000), (64, 3, 400), (1024, 1, 40), (1024, 1024, 20)] {
        let claims = suite.sample_claims(1, count, messages)?;
        let verifier = Verifier::new(&Context::new(&options)?, &suite)?;
        let mut through_the_crate = || {
            let mut batch = verifier.batch();
            for claim in &claims {
                batch.single(&claim.key[..], &claim.message, &claim.signature[..]);
            }
            assert!(verifier.verify(&batch).is_ok_and(|verdicts| verdicts.all_valid()));
        };
        let mut directly = in_c(&claims);
        let (mut c, mut rust) = (f64::MAX, f64::MAX);
        for _ in 0..rounds {
            c = c.min(seconds(&mut directly));
            rust = rust.min(seconds(&mut through_the_crate));
        }
        let rate = |time| count as f64 / time;
        println!(
            "{count:6} {messages:9} {:12.0} {:15.0} {:5.1}%",
            rate(c),
            rate(rust),
            100.0 * c / rust
        );
    }
    Ok(())
}
