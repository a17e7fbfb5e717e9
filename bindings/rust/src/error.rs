use std::ffi::CStr;
use std::fmt;

use crate::sys;

/// Why a whole call failed. An invalid claim is a [`Verdict`](crate::Verdict), never an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, an option or a file is wrong.
    InvalidArgument,
    /// A device that was asked for cannot be used.
    DeviceUnavailable,
    /// The last device failed during the work.
    DeviceFailed,
    /// A device disagreed with a known answer, or with the reference.
    WrongResult,
    /// Such as a lack of memory.
    Other,
}

/// The result of a call that can fail as a whole.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn check(failure: &sys::Failure) -> Result<()> {
        let kind = match failure.code {
            0 => return Ok(()),
            1 => ErrorKind::InvalidArgument,
            2 => ErrorKind::DeviceUnavailable,
            3 => ErrorKind::DeviceFailed,
            4 => ErrorKind::WrongResult,
            _ => ErrorKind::Other,
        };
        let message = CStr::from_bytes_until_nul(&failure.message).unwrap_or_default();
        Err(Self::new(kind, message.to_string_lossy()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
