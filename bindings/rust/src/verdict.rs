use std::ffi::{c_char, CStr};
use std::fmt;
use std::ops::Deref;

use crate::{sys, Result};

/// The outcome of one claim, key or check. It displays as its reason.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
#[must_use]
pub struct Verdict(u8);

#[allow(missing_docs)] // each displays its own meaning
impl Verdict {
    pub const VALID: Self = Self(0);
    pub const WRONG_COUNTS: Self = Self(1);
    pub const NEEDS_POP: Self = Self(2);
    pub const REPEATED_MESSAGE: Self = Self(3);
    pub const KEY_UNKNOWN: Self = Self(4);
    pub const KEY_MALFORMED: Self = Self(5);
    pub const KEY_OUTSIDE_FIELD: Self = Self(6);
    pub const KEY_OFF_CURVE: Self = Self(7);
    pub const KEY_OUTSIDE_SUBGROUP: Self = Self(8);
    pub const KEY_IS_IDENTITY: Self = Self(9);
    pub const KEYS_CANCEL: Self = Self(10);
    pub const SIGNATURE_MALFORMED: Self = Self(11);
    pub const SIGNATURE_OUTSIDE_FIELD: Self = Self(12);
    pub const SIGNATURE_OFF_CURVE: Self = Self(13);
    pub const SIGNATURE_OUTSIDE_SUBGROUP: Self = Self(14);
    pub const WRONG_LENGTH: Self = Self(15);
    pub const POINT_OUTSIDE_FIELD: Self = Self(16);
    pub const POINT_OFF_CURVE: Self = Self(17);
    pub const POINT_OUTSIDE_SUBGROUP: Self = Self(18);
    pub const MISMATCH: Self = Self(19);
    pub const PROOF_MISSING: Self = Self(20);
    pub const PROOF_INVALID: Self = Self(21);
    pub const SCALAR_OUTSIDE_FIELD: Self = Self(22);
    pub const WRONG_INPUT_COUNT: Self = Self(23);
    pub const PROOF_MALFORMED: Self = Self(24);
    pub const COMMITMENT_UNSUPPORTED: Self = Self(25);
    pub const POINT_MALFORMED: Self = Self(26);
    pub const WRONG_SIZES: Self = Self(27);
    pub const CELL_INDEX_TOO_LARGE: Self = Self(28);
}

impl Verdict {
    /// Accept nothing else: later releases may add more ways to be invalid.
    pub fn is_valid(self) -> bool {
        self == Self::VALID
    }

    /// Such as `key_off_curve`, for a metric's label.
    pub fn name(self) -> &'static str {
        self.in_words(sys::pairbatch_name_of_verdict)
    }

    fn in_words(self, words_for: unsafe extern "C" fn(u8) -> *const c_char) -> &'static str {
        // SAFETY: both such functions take any number, and give a string that is never freed.
        unsafe { CStr::from_ptr(words_for(self.0)) }.to_str().unwrap_or_default()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.in_words(sys::pairbatch_describe_verdict))
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl std::error::Error for Verdict {}

/// A verdict for each item, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a call that succeeds may still have found every claim invalid"]
pub struct Verdicts(Vec<Verdict>);

impl Verdicts {
    /// False if there are none, since nothing was then found valid.
    pub fn all_valid(&self) -> bool {
        !self.is_empty() && self.iter().all(|each| each.is_valid())
    }

    pub(crate) fn from_call(
        count: usize,
        fill: impl FnOnce(*mut u8) -> Result<()>,
    ) -> Result<Self> {
        let mut verdicts = vec![Verdict(u8::MAX); count];
        fill(verdicts.as_mut_ptr().cast())?;
        Ok(Self(verdicts))
    }
}

impl Deref for Verdicts {
    type Target = [Verdict];

    fn deref(&self) -> &[Verdict] {
        &self.0
    }
}
