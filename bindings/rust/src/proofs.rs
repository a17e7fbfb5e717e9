use crate::sys::{self, call, Handle, Joined};
use crate::{Context, Priority, Result, Verdicts};

/// Verifies Groth16 proofs under one key. Threads may share it.
#[derive(Debug)]
pub struct Groth16Verifier(Handle);

impl Groth16Verifier {
    /// The key is the contents of a file of snarkjs, gnark or arkworks. Binary proofs are read as
    /// arkworks writes them if the key was.
    pub fn new(context: &Context, key: &[u8]) -> Result<Self> {
        Self::with_options(context, key, "", false)
    }

    /// The same, for binary proofs whose encoding is `arkworks` or `compressed`, whatever the key's.
    /// A key under which anyone can forge proofs is refused, unless that is allowed.
    pub fn with_options(
        context: &Context,
        key: &[u8],
        encoding: &str,
        allow_insecure: bool,
    ) -> Result<Self> {
        let encoding = sys::text(encoding)?;
        let mut handle = Handle::freed_by(sys::pairbatch_groth16_free);
        call!(
            sys::pairbatch_groth16_new,
            context.0.raw,
            key.into(),
            encoding.as_ptr(),
            allow_insecure.into(),
            &mut handle.raw
        )?;
        Ok(Self(handle))
    }

    /// Each record is a proof, as its prover wrote it, and its public inputs, big-endian.
    pub fn verify<'a>(
        &self,
        records: impl IntoIterator<Item = (&'a [u8], &'a [[u8; 32]])>,
        priority: Priority,
    ) -> Result<Verdicts> {
        let (mut proofs, mut inputs) = (Joined::default(), Joined::default());
        for (proof, its_inputs) in records {
            proofs.push(proof);
            inputs.push(&its_inputs.concat());
        }
        Verdicts::from_call(proofs.count(), |verdicts| {
            call!(
                sys::pairbatch_verify_groth16,
                self.0.raw,
                proofs.strings(),
                inputs.strings(),
                priority as u32,
                verdicts
            )
        })
    }
}

/// Records of KZG openings. Each gets one verdict, and is valid if all its openings are.
#[derive(Clone, Debug, Default)]
pub struct KzgBatch {
    kinds: Vec<u8>,
    members: [Joined; 4],
}

impl KzgBatch {
    /// That the committed polynomial is y at z.
    pub fn point(&mut self, commitment: &[u8; 48], z: &[u8; 32], y: &[u8; 32], proof: &[u8; 48]) {
        self.push(0, [commitment, proof, z, y]);
    }

    /// That the commitment is the blob's.
    pub fn blob(&mut self, blob: &[u8], commitment: &[u8; 48], proof: &[u8; 48]) {
        self.push(1, [commitment, proof, &[], blob]);
    }

    /// Cells of any blobs, such as one column, as one record.
    pub fn cells(
        &mut self,
        commitments: &[[u8; 48]],
        indices: &[u64],
        cells: &[[u8; 2048]],
        proofs: &[[u8; 48]],
    ) {
        let places: Vec<u8> = indices.iter().flat_map(|index| index.to_be_bytes()).collect();
        self.push(2, [&commitments.concat(), &proofs.concat(), &places, &cells.concat()]);
    }

    fn push(&mut self, kind: u8, members: [&[u8]; 4]) {
        self.kinds.push(kind);
        self.members.iter_mut().zip(members).for_each(|(all, one)| all.push(one));
    }
}

/// Verifies the KZG proofs of EIP-4844 and EIP-7594. Threads may share it.
#[derive(Debug)]
pub struct KzgVerifier(Handle);

impl KzgVerifier {
    /// With the setup of Ethereum's mainnet.
    pub fn new(context: &Context) -> Result<Self> {
        let mut handle = Handle::freed_by(sys::pairbatch_kzg_free);
        call!(sys::pairbatch_kzg_new, context.0.raw, &mut handle.raw)?;
        Ok(Self(handle))
    }

    /// With the contents of another setup's file.
    pub fn with_setup(context: &Context, setup: &[u8]) -> Result<Self> {
        let mut handle = Handle::freed_by(sys::pairbatch_kzg_free);
        call!(sys::pairbatch_kzg_with_setup, context.0.raw, setup.into(), &mut handle.raw)?;
        Ok(Self(handle))
    }

    /// A verdict for each record, the same as it would get alone.
    pub fn verify(&self, batch: &KzgBatch, priority: Priority) -> Result<Verdicts> {
        let members = std::array::from_fn(|i| batch.members[i].strings());
        let records = sys::KzgArrays { kinds: batch.kinds.as_ptr(), members };
        Verdicts::from_call(batch.kinds.len(), |verdicts| {
            call!(sys::pairbatch_verify_kzg, self.0.raw, records, priority as u32, verdicts)
        })
    }
}
