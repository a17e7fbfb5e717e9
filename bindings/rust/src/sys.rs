//! The parts of pairbatch.h that this crate uses.
//!
//! Every call borrows its arguments only until it returns. So a call is sound if its handles are
//! live, and its pointers come from values that outlive it; the lifetimes here show the second.

use std::ffi::{c_char, c_int, c_void, CString};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::{Error, ErrorKind, Result};

#[repr(C)]
pub struct Failure {
    pub code: i32,
    pub message: [u8; 508],
}

#[repr(C)]
pub struct Bytes<'a>(*const u8, usize, PhantomData<&'a [u8]>);

impl<'a> From<&'a [u8]> for Bytes<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len(), PhantomData)
    }
}

#[repr(C)]
pub struct Buffer<'a>(*mut u8, usize, PhantomData<&'a mut [u8]>);

impl<'a> From<&'a mut Vec<u8>> for Buffer<'a> {
    fn from(bytes: &'a mut Vec<u8>) -> Self {
        Self(bytes.as_mut_ptr(), bytes.len(), PhantomData)
    }
}

#[repr(C)]
pub struct Strings<'a>(*const u8, usize, usize, *const u64, PhantomData<&'a Joined>);

/// Strings of bytes, one after another.
#[derive(Clone, Debug)]
pub struct Joined {
    pub bytes: Vec<u8>,
    pub offsets: Vec<u64>,
}

impl Joined {
    pub fn of(strings: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut joined = Self::default();
        strings.into_iter().for_each(|each| joined.push(each.as_ref()));
        joined
    }

    pub fn push(&mut self, string: &[u8]) {
        self.bytes.extend_from_slice(string);
        self.offsets.push(self.bytes.len() as u64);
    }

    pub fn count(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn strings(&self) -> Strings<'_> {
        Strings(self.bytes.as_ptr(), self.count(), 0, self.offsets.as_ptr(), PhantomData)
    }
}

impl Default for Joined {
    fn default() -> Self {
        Self { bytes: Vec::new(), offsets: vec![0] }
    }
}

#[repr(C)]
pub struct Options {
    pub struct_size: usize,
    pub devices: *const c_char,
    pub engine: *const c_char,
    pub threads: usize,
    pub batch: usize,
    pub check_rate: f64,
    pub longest_wait_ns: u64,
    pub on_notice: Option<extern "C" fn(*const c_char, *mut c_void)>,
    pub user_data: *mut c_void,
}

#[repr(C)]
pub struct Suite<'a> {
    pub struct_size: usize,
    pub curve: *const c_char,
    pub scheme: *const c_char,
    pub keys_in: *const c_char,
    pub tag: Bytes<'a>,
    pub proof_tag: Bytes<'a>,
    pub allow_insecure: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Widths {
    pub struct_size: usize,
    pub key: usize,
    pub signature: usize,
    pub key_point: usize,
    pub signature_point: usize,
}

pub const KEYS_ARE_POINTS: u32 = 1;
pub const SIGNATURES_ARE_POINTS: u32 = 2;
pub const REQUIRE_PROOFS: u32 = 4;

#[repr(C)]
pub struct ClaimArrays<'a> {
    pub struct_size: usize,
    pub keys: *const u8,
    pub key_bytes: usize,
    pub key_indices: *const u8,
    pub messages: *const u8,
    pub message_bytes: usize,
    pub signatures: *const u8,
    pub signature_bytes: usize,
    pub kinds: *const u8,
    pub key_offsets: *const u64,
    pub message_offsets: *const u64,
    pub proofs: *const u8,
    pub proof_bytes: usize,
    pub flags: u32,
    pub priority: u32,
    pub batch: PhantomData<&'a [u8]>,
}

#[repr(C)]
#[derive(Default)]
pub struct GroupInfo {
    pub struct_size: usize,
    pub order_r_and_generator: [usize; 6],
    pub coordinates: usize,
    pub element_bytes: usize,
    pub scalar_bytes: usize,
    pub compressed_bytes: usize,
}

#[repr(C)]
pub struct KzgArrays<'a> {
    pub kinds: *const u8,
    pub members: [Strings<'a>; 4],
}

pub type Convert = unsafe extern "C" fn(Raw, Bytes, Buffer, Buffer, &mut Failure) -> i32;
type Raw = *mut c_void;
type Text = *const c_char;
pub type Decode = unsafe extern "C" fn(Raw, Strings, u32, Buffer, *mut u8, &mut Failure) -> i32;

extern "C" {
    pub fn pairbatch_name_of_verdict(verdict: u8) -> Text;
    pub fn pairbatch_describe_verdict(verdict: u8) -> Text;

    pub fn pairbatch_context_new(options: &Options, context: &mut Raw, error: &mut Failure) -> i32;
    pub fn pairbatch_context_free(context: Raw);
    pub fn pairbatch_describe_status(status: u8) -> Text;

    pub fn pairbatch_group_new(
        context: Raw,
        curve: Text,
        name: Text,
        group: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_group_free(group: Raw);
    pub fn pairbatch_describe_group(group: Raw, info: &mut GroupInfo, error: &mut Failure) -> i32;
    pub fn pairbatch_compress(
        group: Raw,
        elements: Bytes,
        results: Buffer,
        statuses: Buffer,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_decompress(
        group: Raw,
        compressed: Bytes,
        results: Buffer,
        statuses: Buffer,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_msm(
        group: Raw,
        elements: Bytes,
        scalars: Bytes,
        lengths: *const usize,
        count: usize,
        priority: u32,
        results: Buffer,
        statuses: Buffer,
        error: &mut Failure,
    ) -> i32;

    pub fn pairbatch_groth16_new(
        context: Raw,
        key: Bytes,
        encoding: Text,
        allow_insecure: u32,
        verifier: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_groth16_free(verifier: Raw);
    pub fn pairbatch_verify_groth16(
        verifier: Raw,
        proofs: Strings,
        inputs: Strings,
        priority: u32,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_kzg_new(context: Raw, verifier: &mut Raw, error: &mut Failure) -> i32;
    pub fn pairbatch_kzg_with_setup(
        context: Raw,
        setup: Bytes,
        verifier: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_kzg_free(verifier: Raw);
    pub fn pairbatch_verify_kzg(
        verifier: Raw,
        records: KzgArrays,
        priority: u32,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;

    pub fn pairbatch_check_arrays(
        context: Raw,
        curve: Text,
        inputs: Strings,
        priority: u32,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;

    pub fn pairbatch_suite_widths(suite: &Suite, widths: &mut Widths, error: &mut Failure) -> i32;
    pub fn pairbatch_sample_claims(
        suite: &Suite,
        seed: u64,
        count: usize,
        distinct_messages: usize,
        keys: Buffer,
        messages: Buffer,
        signatures: Buffer,
        error: &mut Failure,
    ) -> i32;

    pub fn pairbatch_verifier_new(
        context: Raw,
        suite: &Suite,
        verifier: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_verifier_free(verifier: Raw);
    pub fn pairbatch_verify_arrays(
        verifier: Raw,
        claims: &ClaimArrays,
        count: usize,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_verify_and_aggregate(
        verifier: Raw,
        claims: &ClaimArrays,
        count: usize,
        verdicts: *mut u8,
        signature: Buffer,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_decode_keys(
        verifier: Raw,
        keys: Strings,
        priority: u32,
        points: Buffer,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_decode_signatures(
        verifier: Raw,
        signatures: Strings,
        priority: u32,
        points: Buffer,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_aggregate(
        verifier: Raw,
        points: Bytes,
        signature: Buffer,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_load_key_arrays(
        verifier: Raw,
        keys: Strings,
        proofs: Strings,
        expected_index: Option<&usize>,
        first_index: &mut usize,
        verdicts: *mut u8,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_save_keys(verifier: Raw, path: Text, error: &mut Failure) -> i32;
    pub fn pairbatch_open_keys(
        verifier: Raw,
        path: Text,
        may_append: c_int,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_count_keys(verifier: Raw, count: &mut usize, error: &mut Failure) -> i32;

    pub fn pairbatch_secret_key_generate(curve: Text, key: &mut Raw, error: &mut Failure) -> i32;
    pub fn pairbatch_secret_key_from_bytes(
        curve: Text,
        secret: Bytes,
        key: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_secret_key_from_seed(
        seed: Bytes,
        path: Text,
        key: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_secret_key_load_keystore(
        path: Text,
        password: Bytes,
        key: &mut Raw,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_secret_key_save_keystore(
        key: Raw,
        path: Text,
        password: Bytes,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_secret_key_free(key: Raw);

    pub fn pairbatch_signer_new(suite: &Suite, signer: &mut Raw, error: &mut Failure) -> i32;
    pub fn pairbatch_signer_free(signer: Raw);
    pub fn pairbatch_public_key(
        signer: Raw,
        key: Raw,
        public_key: Buffer,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_sign(
        signer: Raw,
        key: Raw,
        messages: Strings,
        signatures: Buffer,
        error: &mut Failure,
    ) -> i32;
    pub fn pairbatch_prove_possession(
        signer: Raw,
        key: Raw,
        proof: Buffer,
        error: &mut Failure,
    ) -> i32;
}

/// Calls a function of the C API, whose last argument is its error, and gives a `Result<()>`.
macro_rules! call {
    ($function:expr, $($argument:expr),+) => {{
        let mut failure = $crate::sys::Failure { code: 0, message: [0; 508] };
        // SAFETY: see the top of this module. Each array of verdicts has a byte for each item.
        unsafe { $function($($argument),+, &mut failure) };
        $crate::Error::check(&failure)
    }};
}
pub(crate) use call;

/// Owns what one of the C API's constructors made, once that has set `raw`.
#[derive(Debug)]
pub struct Handle {
    pub raw: Raw,
    free: unsafe extern "C" fn(Raw),
}

impl Handle {
    pub fn freed_by(free: unsafe extern "C" fn(Raw)) -> Self {
        Self { raw: std::ptr::null_mut(), free }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: nothing else frees it, and each such function takes null too.
        unsafe { (self.free)(self.raw) }
    }
}

// SAFETY: no handle belongs to a thread.
unsafe impl Send for Handle {}
// SAFETY: threads may share any handle but a signer, whose methods take `&mut self`.
unsafe impl Sync for Handle {}

pub fn text(given: impl Into<Vec<u8>>) -> Result<CString> {
    CString::new(given)
        .map_err(|_| Error::new(ErrorKind::InvalidArgument, "a name has a zero byte"))
}

pub fn path(given: impl AsRef<Path>) -> Result<CString> {
    text(given.as_ref().as_os_str().as_bytes())
}
