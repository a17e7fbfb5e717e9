use std::path::Path;

use crate::sys::{self, call, Handle, Joined};
use crate::{
    Batch, Context, Key, KeyIndex, Priority, PublicKey, Result, Sig, Signature, Suite, Verdict,
    Verdicts,
};

/// Verifies claims under one suite. Share it among threads: calls that overlap share launches.
#[derive(Debug)]
pub struct Verifier {
    handle: Handle,
    widths: sys::Widths,
}

/// What came of [`Verifier::load_keys`].
#[derive(Clone, Debug)]
pub struct LoadedKeys {
    /// Of the first key. The others follow, and a bad key takes its index too.
    pub first_index: KeyIndex,
    /// One for each key.
    pub verdicts: Verdicts,
}

type Decoded<Point> = Result<Vec<std::result::Result<Point, Verdict>>>;

impl Verifier {
    /// It keeps the context's devices alive.
    pub fn new(context: &Context, suite: &Suite) -> Result<Self> {
        let mut handle = Handle::freed_by(sys::pairbatch_verifier_free);
        suite.in_c(|suite| {
            call!(sys::pairbatch_verifier_new, context.0.raw, suite, &mut handle.raw)
        })?;
        Ok(Self { handle, widths: suite.widths()? })
    }

    /// An empty batch for this suite.
    pub fn batch<K: Key, S: Sig>(&self) -> Batch<K, S> {
        Batch::new(&self.widths)
    }

    /// A verdict for each claim, the same as it would get alone.
    pub fn verify<K: Key, S: Sig>(&self, batch: &Batch<K, S>) -> Result<Verdicts> {
        Verdicts::from_call(batch.len(), |verdicts| {
            call!(
                sys::pairbatch_verify_arrays,
                self.handle.raw,
                &batch.arrays(),
                batch.len(),
                verdicts
            )
        })
    }

    /// Also gives the compressed sum of the valid claims' signatures, if there are any.
    pub fn verify_and_aggregate<K: Key, S: Sig>(
        &self,
        batch: &Batch<K, S>,
    ) -> Result<(Verdicts, Option<Vec<u8>>)> {
        let mut sum = vec![0; self.widths.signature];
        let verdicts = Verdicts::from_call(batch.len(), |verdicts| {
            call!(
                sys::pairbatch_verify_and_aggregate,
                self.handle.raw,
                &batch.arrays(),
                batch.len(),
                verdicts,
                (&mut sum).into()
            )
        })?;
        let has_sum = verdicts.contains(&Verdict::VALID);
        Ok((verdicts, has_sum.then_some(sum)))
    }

    /// Keys to keep, or why each is none. Many cost less for each.
    pub fn decode_keys(
        &self,
        compressed: impl IntoIterator<Item = impl AsRef<[u8]>>,
        priority: Priority,
    ) -> Decoded<PublicKey> {
        self.decode(
            sys::pairbatch_decode_keys,
            &Joined::of(compressed),
            priority,
            self.widths.key_point,
            PublicKey,
        )
    }

    /// The same for signatures.
    pub fn decode_signatures(
        &self,
        compressed: impl IntoIterator<Item = impl AsRef<[u8]>>,
        priority: Priority,
    ) -> Decoded<Signature> {
        self.decode(
            sys::pairbatch_decode_signatures,
            &Joined::of(compressed),
            priority,
            self.widths.signature_point,
            Signature,
        )
    }

    /// The compressed sum of one or more signatures.
    pub fn aggregate<'a>(
        &self,
        signatures: impl IntoIterator<Item = &'a Signature>,
    ) -> Result<Vec<u8>> {
        let points = Joined::of(signatures.into_iter().map(|each| &each.0));
        let mut sum = vec![0; self.widths.signature];
        call!(
            sys::pairbatch_aggregate,
            self.handle.raw,
            points.bytes[..].into(),
            (&mut sum).into()
        )?;
        Ok(sum)
    }

    /// Validates keys in the background of other work, and adds them to the table.
    ///
    /// There is a proof of possession for each key, where an empty one is absent, or there are
    /// none. Nothing is added unless the first key would get the `expected` index.
    pub fn load_keys<B: AsRef<[u8]>>(
        &self,
        keys: &[B],
        proofs: &[B],
        expected: Option<KeyIndex>,
    ) -> Result<LoadedKeys> {
        let (keys, proofs) = (Joined::of(keys), Joined::of(proofs));
        let expected = expected.map(|index| index.0 as usize);
        let mut first = 0;
        let verdicts = Verdicts::from_call(keys.count(), |verdicts| {
            call!(
                sys::pairbatch_load_key_arrays,
                self.handle.raw,
                keys.strings(),
                proofs.strings(),
                expected.as_ref(),
                &mut first,
                verdicts
            )
        })?;
        Ok(LoadedKeys { first_index: KeyIndex(first as u64), verdicts })
    }

    /// Writes the table to a new file, as `pairbatch keys` does.
    pub fn save_keys(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = sys::path(path)?;
        call!(sys::pairbatch_save_keys, self.handle.raw, path.as_ptr())
    }

    /// Maps such a file, before any key is loaded. Later keys are appended to it, if they may be.
    pub fn open_keys(&self, path: impl AsRef<Path>, may_append: bool) -> Result<()> {
        let path = sys::path(path)?;
        call!(sys::pairbatch_open_keys, self.handle.raw, path.as_ptr(), may_append.into())
    }

    /// In the table.
    pub fn key_count(&self) -> Result<usize> {
        let mut count = 0;
        call!(sys::pairbatch_count_keys, self.handle.raw, &mut count)?;
        Ok(count)
    }

    fn decode<Point>(
        &self,
        function: sys::Decode,
        compressed: &Joined,
        priority: Priority,
        width: usize,
        wrap: fn(Box<[u8]>) -> Point,
    ) -> Decoded<Point> {
        let mut points = vec![0; compressed.count() * width];
        let verdicts = Verdicts::from_call(compressed.count(), |verdicts| {
            call!(
                function,
                self.handle.raw,
                compressed.strings(),
                priority as u32,
                (&mut points).into(),
                verdicts
            )
        })?;
        let outcome = |(point, verdict): (&[u8], &Verdict)| {
            verdict.is_valid().then(|| wrap(point.into())).ok_or(*verdict)
        };
        Ok(points.chunks(width).zip(verdicts.iter()).map(outcome).collect())
    }
}
