use std::ffi::{c_char, c_void, CStr};
use std::time::Duration;

use crate::sys::{self, call, Handle, Joined};
use crate::{Result, Verdicts};

/// Work pauses for work of a higher priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Priority {
    /// Such as old blocks.
    Background = 2,
    /// Such as gossip.
    #[default]
    Ordinary = 0,
    /// Such as the newest block.
    Urgent = 1,
}

/// How a [`Context`] computes. Each default lets the library choose.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Such as `cpu` or `cuda:0,cuda:1`. By default, every GPU that works and the CPU.
    pub devices: String,
    /// A name from `pairbatch devices`.
    pub engine: String,
    /// On the CPU.
    pub threads: usize,
    /// The claims in a full launch.
    pub batch: usize,
    /// The share of results, from 0 to 1, that the reference recomputes.
    pub check_rate: f64,
    /// How long a claim may wait for its launch to fill.
    pub longest_wait: Duration,
    /// Told of fallbacks and retired devices, from any thread. It must not panic.
    pub on_notice: Option<fn(&str)>,
}

/// Devices and their scheduler. Keep one, and share it among threads.
#[derive(Debug)]
pub struct Context(pub(crate) Handle);

extern "C" fn pass_on(notice: *const c_char, listener: *mut c_void) {
    // SAFETY: `Context::new` made this pointer from such a function.
    let listener = unsafe { std::mem::transmute::<*mut c_void, fn(&str)>(listener) };
    // SAFETY: the notice lasts until this returns.
    listener(&unsafe { CStr::from_ptr(notice) }.to_string_lossy());
}

impl Context {
    /// Opens the devices.
    pub fn new(options: &Options) -> Result<Self> {
        let (devices, engine) = (sys::text(&*options.devices)?, sys::text(&*options.engine)?);
        let in_c = sys::Options {
            struct_size: std::mem::size_of::<sys::Options>(),
            devices: devices.as_ptr(),
            engine: engine.as_ptr(),
            threads: options.threads,
            batch: options.batch,
            check_rate: options.check_rate,
            longest_wait_ns: options.longest_wait.as_nanos().try_into().unwrap_or(u64::MAX),
            on_notice: options.on_notice.and(Some(pass_on)),
            user_data: options.on_notice.map_or(std::ptr::null_mut(), |it| it as *mut c_void),
        };
        let mut handle = Handle::freed_by(sys::pairbatch_context_free);
        call!(sys::pairbatch_context_new, &in_c, &mut handle.raw)?;
        Ok(Self(handle))
    }

    /// The pairing check of EIP-2537 on `bls12-381`, or of EIP-197 on `bn254`, for each input.
    pub fn check(
        &self,
        curve: &str,
        inputs: impl IntoIterator<Item = impl AsRef<[u8]>>,
        priority: Priority,
    ) -> Result<Verdicts> {
        let (curve, inputs) = (sys::text(curve)?, Joined::of(inputs));
        Verdicts::from_call(inputs.count(), |verdicts| {
            call!(
                sys::pairbatch_check_arrays,
                self.0.raw,
                curve.as_ptr(),
                inputs.strings(),
                priority as u32,
                verdicts
            )
        })
    }
}
