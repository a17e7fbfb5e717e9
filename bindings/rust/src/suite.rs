use crate::sys::{self, call};
use crate::Result;

/// What signers and verifiers agree on. The default is Ethereum's.
#[derive(Clone, Debug)]
pub struct Suite {
    /// `bls12-381` is the only secure one.
    pub curve: String,
    /// `basic`, `aug` or `pop`. If it is empty, it is a standard tag's, or else `pop`.
    pub scheme: String,
    /// `g1` or `g2`. If it is empty, it is a standard tag's, or else `g1`.
    pub keys_in: String,
    /// The domain separation tag of messages. If it is empty, it is the scheme's own.
    pub tag: Vec<u8>,
    /// The same, of proofs of possession.
    pub proof_tag: Vec<u8>,
    /// Accepts a curve that is broken.
    pub allow_insecure: bool,
}

impl Default for Suite {
    fn default() -> Self {
        Self {
            curve: "bls12-381".into(),
            scheme: String::new(),
            keys_in: String::new(),
            tag: Vec::new(),
            proof_tag: Vec::new(),
            allow_insecure: false,
        }
    }
}

/// A valid single claim, whose secret key is no secret.
#[derive(Clone, Debug)]
pub struct SampleClaim {
    /// Compressed.
    pub key: Vec<u8>,
    /// Of 32 bytes.
    pub message: Vec<u8>,
    /// Compressed.
    pub signature: Vec<u8>,
}

impl Suite {
    /// Claims from a seed, for tests. They share so many messages, or with 0 all differ.
    pub fn sample_claims(
        &self,
        seed: u64,
        count: usize,
        messages: usize,
    ) -> Result<Vec<SampleClaim>> {
        let widths = self.widths()?;
        let widths = [widths.key, 32, widths.signature];
        let mut arrays = widths.map(|width| vec![0; count * width]);
        let [keys, texts, signatures] = &mut arrays;
        self.in_c(|suite| {
            call!(
                sys::pairbatch_sample_claims,
                suite,
                seed,
                count,
                messages,
                keys.into(),
                texts.into(),
                signatures.into()
            )
        })?;
        let part = |array: usize, row: usize| {
            arrays[array][row * widths[array]..][..widths[array]].to_vec()
        };
        let claim =
            |row| SampleClaim { key: part(0, row), message: part(1, row), signature: part(2, row) };
        Ok((0..count).map(claim).collect())
    }

    pub(crate) fn widths(&self) -> Result<sys::Widths> {
        let mut widths =
            sys::Widths { struct_size: std::mem::size_of::<sys::Widths>(), ..Default::default() };
        self.in_c(|suite| call!(sys::pairbatch_suite_widths, suite, &mut widths))?;
        Ok(widths)
    }

    pub(crate) fn in_c(&self, with: impl FnOnce(&sys::Suite) -> Result<()>) -> Result<()> {
        let curve = sys::text(&*self.curve)?;
        let scheme = sys::text(&*self.scheme)?;
        let keys_in = sys::text(&*self.keys_in)?;
        with(&sys::Suite {
            struct_size: std::mem::size_of::<sys::Suite>(),
            curve: curve.as_ptr(),
            scheme: scheme.as_ptr(),
            keys_in: keys_in.as_ptr(),
            tag: self.tag[..].into(),
            proof_tag: self.proof_tag[..].into(),
            allow_insecure: self.allow_insecure.into(),
        })
    }
}
