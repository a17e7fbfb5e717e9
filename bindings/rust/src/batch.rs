use std::marker::PhantomData;

use crate::sys::{self, Joined};
use crate::Priority;

/// A key that has been decoded and validated, from [`Verifier::decode_keys`](crate::Verifier::decode_keys).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PublicKey(pub(crate) Box<[u8]>);

/// The same for a signature. That it decodes says nothing of what it signs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature(pub(crate) Box<[u8]>);

/// A key of the verifier's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyIndex(pub u64);

mod sealed {
    #[derive(PartialEq)]
    pub enum Form {
        Compressed,
        Decoded,
        Index,
    }

    pub trait Row {
        const FORM: Form;
        fn with_bytes(&self, take: impl FnOnce(&[u8]));
    }
}
use sealed::{Form, Row};

/// Compressed bytes, a [`PublicKey`] or a [`KeyIndex`].
pub trait Key: Row {}
/// Compressed bytes or a [`Signature`].
pub trait Sig: Row {}

impl Key for &[u8] {}
impl Key for &PublicKey {}
impl Key for KeyIndex {}
impl Sig for &[u8] {}
impl Sig for &Signature {}

impl Row for &[u8] {
    const FORM: Form = Form::Compressed;
    fn with_bytes(&self, take: impl FnOnce(&[u8])) {
        take(self);
    }
}

impl Row for &PublicKey {
    const FORM: Form = Form::Decoded;
    fn with_bytes(&self, take: impl FnOnce(&[u8])) {
        take(&self.0);
    }
}

impl Row for &Signature {
    const FORM: Form = Form::Decoded;
    fn with_bytes(&self, take: impl FnOnce(&[u8])) {
        take(&self.0);
    }
}

impl Row for KeyIndex {
    const FORM: Form = Form::Index;
    fn with_bytes(&self, take: impl FnOnce(&[u8])) {
        take(&self.0.to_ne_bytes());
    }
}

#[derive(Clone, Debug)]
struct Rows {
    bytes: Vec<u8>,
    width: usize,
}

impl Rows {
    fn of<R: Row>(compressed: usize, decoded: usize) -> Self {
        let width = match R::FORM {
            Form::Compressed => compressed,
            Form::Decoded => decoded,
            Form::Index => std::mem::size_of::<u64>(),
        };
        Self { bytes: Vec::new(), width }
    }

    /// One of the wrong length becomes bytes that are no point, so that its claim fails alone.
    fn push(&mut self, row: &impl Row) {
        row.with_bytes(|bytes| {
            if bytes.len() == self.width {
                self.bytes.extend_from_slice(bytes);
            } else {
                self.bytes.resize(self.bytes.len() + self.width, 0xff);
            }
        });
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Single = 0,
    Aggregate = 1,
    FastAggregate = 2,
    Possession = 3,
    SyncAggregate = 4,
}

/// Claims to verify together, from [`Verifier::batch`](crate::Verifier::batch). All its keys have
/// one form, and so do all its signatures.
#[derive(Clone, Debug)]
pub struct Batch<K, S> {
    /// Ordinary, unless you set it.
    pub priority: Priority,
    /// Set this unless you vouch that every key which shares a message has had its proof of
    /// possession verified. Each such key then needs a valid proof in the table.
    pub requires_proofs: bool,
    kinds: Vec<u8>,
    keys: Rows,
    key_offsets: Vec<u64>,
    messages: Joined,
    signatures: Rows,
    forms: PhantomData<fn(K, S)>,
}

impl<K: Key, S: Sig> Batch<K, S> {
    pub(crate) fn new(widths: &sys::Widths) -> Self {
        Self {
            priority: Priority::Ordinary,
            requires_proofs: false,
            kinds: Vec::new(),
            keys: Rows::of::<K>(widths.key, widths.key_point),
            key_offsets: vec![0],
            messages: Joined::default(),
            signatures: Rows::of::<S>(widths.signature, widths.signature_point),
            forms: PhantomData,
        }
    }

    /// That one key signed one message.
    pub fn single(&mut self, key: K, message: &[u8], signature: S) -> &mut Self {
        self.push(Kind::Single, [key], [message], signature)
    }

    /// That all these keys signed one message.
    pub fn fast_aggregate(
        &mut self,
        keys: impl IntoIterator<Item = K>,
        message: &[u8],
        signature: S,
    ) -> &mut Self {
        self.push(Kind::FastAggregate, keys, [message], signature)
    }

    /// The same, but with no keys the identity is valid, as in Ethereum's sync aggregates.
    pub fn sync_aggregate(
        &mut self,
        keys: impl IntoIterator<Item = K>,
        message: &[u8],
        signature: S,
    ) -> &mut Self {
        self.push(Kind::SyncAggregate, keys, [message], signature)
    }

    /// That each key signed the message beside it.
    pub fn aggregate<'m>(
        &mut self,
        signed: impl IntoIterator<Item = (K, &'m [u8])>,
        signature: S,
    ) -> &mut Self {
        let (keys, messages): (Vec<K>, Vec<&[u8]>) = signed.into_iter().unzip();
        self.push(Kind::Aggregate, keys, messages, signature)
    }

    /// That whoever made the proof holds the key's secret.
    pub fn possession(&mut self, key: K, proof: S) -> &mut Self {
        self.push(Kind::Possession, [key], [], proof)
    }

    /// In claims.
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Whether it has no claims.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    fn push<'m>(
        &mut self,
        kind: Kind,
        keys: impl IntoIterator<Item = K>,
        messages: impl IntoIterator<Item = &'m [u8]>,
        signature: S,
    ) -> &mut Self {
        // The caller's iterator runs first, so that one which panics leaves no part of a claim.
        let keys: Vec<K> = keys.into_iter().collect();
        keys.iter().for_each(|key| self.keys.push(key));
        self.key_offsets.push((self.keys.bytes.len() / self.keys.width) as u64);
        messages.into_iter().for_each(|message| self.messages.push(message));
        self.signatures.push(&signature);
        self.kinds.push(kind as u8);
        self
    }

    pub(crate) fn arrays(&self) -> sys::ClaimArrays<'_> {
        let keys_if =
            |is_chosen: bool| if is_chosen { self.keys.bytes.as_ptr() } else { std::ptr::null() };
        let flag_if = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        sys::ClaimArrays {
            struct_size: std::mem::size_of::<sys::ClaimArrays>(),
            keys: keys_if(K::FORM != Form::Index),
            key_bytes: self.keys.width,
            key_indices: keys_if(K::FORM == Form::Index),
            messages: self.messages.bytes.as_ptr(),
            message_bytes: 0,
            signatures: self.signatures.bytes.as_ptr(),
            signature_bytes: self.signatures.width,
            kinds: self.kinds.as_ptr(),
            key_offsets: self.key_offsets.as_ptr(),
            message_offsets: self.messages.offsets.as_ptr(),
            proofs: std::ptr::null(),
            proof_bytes: 0,
            flags: flag_if(K::FORM == Form::Decoded, sys::KEYS_ARE_POINTS)
                | flag_if(S::FORM == Form::Decoded, sys::SIGNATURES_ARE_POINTS)
                | flag_if(self.requires_proofs, sys::REQUIRE_PROOFS),
            priority: self.priority as u32,
            batch: PhantomData,
        }
    }
}
