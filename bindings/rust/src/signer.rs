use std::path::Path;

use crate::sys::{self, call, Handle, Joined};
use crate::{Result, Suite};

/// It cannot be read, is kept out of swap and core files, and is wiped when it is dropped.
#[derive(Debug)]
pub struct SecretKey(Handle);

impl SecretKey {
    /// From the system's random generator.
    pub fn generate(suite: &Suite) -> Result<Self> {
        let (curve, mut key) = (sys::text(&*suite.curve)?, Self::unmade());
        call!(sys::pairbatch_secret_key_generate, curve.as_ptr(), &mut key.0.raw)?;
        Ok(key)
    }

    /// From a big-endian integer.
    pub fn from_bytes(suite: &Suite, secret: &[u8]) -> Result<Self> {
        let (curve, mut key) = (sys::text(&*suite.curve)?, Self::unmade());
        call!(sys::pairbatch_secret_key_from_bytes, curve.as_ptr(), secret.into(), &mut key.0.raw)?;
        Ok(key)
    }

    /// By EIP-2333, along a path such as `m/12381/3600/0/0/0`.
    pub fn from_seed(seed: &[u8], path: &str) -> Result<Self> {
        let (path, mut key) = (sys::text(path)?, Self::unmade());
        call!(sys::pairbatch_secret_key_from_seed, seed.into(), path.as_ptr(), &mut key.0.raw)?;
        Ok(key)
    }

    /// From a keystore of EIP-2335.
    pub fn load_keystore(path: impl AsRef<Path>, password: &str) -> Result<Self> {
        let (path, mut key) = (sys::path(path)?, Self::unmade());
        call!(
            sys::pairbatch_secret_key_load_keystore,
            path.as_ptr(),
            password.as_bytes().into(),
            &mut key.0.raw
        )?;
        Ok(key)
    }

    /// Never over another file.
    pub fn save_keystore(&self, path: impl AsRef<Path>, password: &str) -> Result<()> {
        let path = sys::path(path)?;
        call!(
            sys::pairbatch_secret_key_save_keystore,
            self.0.raw,
            path.as_ptr(),
            password.as_bytes().into()
        )
    }

    fn unmade() -> Self {
        Self(Handle::freed_by(sys::pairbatch_secret_key_free))
    }
}

/// Signs on the calling thread, in constant time. All that it gives is compressed.
#[derive(Debug)]
pub struct Signer {
    handle: Handle,
    widths: sys::Widths,
}

impl Signer {
    /// For one suite.
    pub fn new(suite: &Suite) -> Result<Self> {
        let mut handle = Handle::freed_by(sys::pairbatch_signer_free);
        suite.in_c(|suite| call!(sys::pairbatch_signer_new, suite, &mut handle.raw))?;
        Ok(Self { handle, widths: suite.widths()? })
    }

    /// The one that goes with a secret key.
    pub fn public_key(&mut self, key: &SecretKey) -> Result<Vec<u8>> {
        let mut public = vec![0; self.widths.key];
        call!(sys::pairbatch_public_key, self.handle.raw, key.0.raw, (&mut public).into())?;
        Ok(public)
    }

    /// The same message always gets the same signature.
    pub fn sign(&mut self, key: &SecretKey, message: &[u8]) -> Result<Vec<u8>> {
        let (messages, mut signature) = (Joined::of([message]), vec![0; self.widths.signature]);
        call!(
            sys::pairbatch_sign,
            self.handle.raw,
            key.0.raw,
            messages.strings(),
            (&mut signature).into()
        )?;
        Ok(signature)
    }

    /// Only under the scheme `pop`.
    pub fn prove_possession(&mut self, key: &SecretKey) -> Result<Vec<u8>> {
        let mut proof = vec![0; self.widths.signature];
        call!(sys::pairbatch_prove_possession, self.handle.raw, key.0.raw, (&mut proof).into())?;
        Ok(proof)
    }
}
