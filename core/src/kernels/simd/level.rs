//! Selects a SIMD instruction set at run time.

use std::fmt;
use std::sync::LazyLock;

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512, sse4::Sse4};
use crate::quote::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4(Sse4),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    /// Scalar code, with no SIMD instructions.
    Portable,
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorLevel(pub(in crate::kernels) Backend);

/// Runs `$kernel`, compiled for the instruction set of `$level`, with `$simd` bound to that set's `Simd`
/// value. At the portable level, runs `$plain` instead.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr, else $plain:expr) => {
        match $level.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::simd::Backend::Avx512($simd) => $simd.run(
                #[inline(always)]
                || $kernel,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::simd::Backend::Avx2($simd) => $simd.run(
                #[inline(always)]
                || $kernel,
            ),
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::simd::Backend::Sse4($simd) => $simd.run(
                #[inline(always)]
                || $kernel,
            ),
            #[cfg(target_arch = "aarch64")]
            $crate::kernels::simd::Backend::Neon($simd) => $simd.run(
                #[inline(always)]
                || $kernel,
            ),
            $crate::kernels::simd::Backend::Portable => $plain,
        }
    };
}
pub(in crate::kernels) use dispatch;

/// The level names, from the widest to the narrowest. Setting `CROUPIER_SIMD` to one allows it and those after it.
const NAMES: [&str; 5] = ["avx512", "avx2", "sse4", "neon", "portable"];
const PORTABLE: VectorLevel = VectorLevel(Backend::Portable);

/// An error for a value of `CROUPIER_SIMD` that is not the name of an instruction set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorLevelError(String);

impl fmt::Display for VectorLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CROUPIER_SIMD is \"{}\": use avx512, avx2, sse4, neon or portable", self.0)
    }
}

impl std::error::Error for VectorLevelError {}

/// Returns the name of the widest instruction set that the processor has and `CROUPIER_SIMD` allows.
pub fn vector_level() -> Result<&'static str, VectorLevelError> {
    VectorLevel::from_environment().map(VectorLevel::name)
}

impl VectorLevel {
    /// Returns every level that this processor supports, the widest first.
    pub fn available() -> impl Iterator<Item = VectorLevel> + Clone {
        let all = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            Sse4::detect().map(Backend::Sse4),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Backend::Neon),
            Some(Backend::Portable),
        ];
        all.into_iter().flatten().map(VectorLevel)
    }

    /// Returns the widest available level that `CROUPIER_SIMD` allows.
    fn from_environment() -> Result<VectorLevel, VectorLevelError> {
        let cap = std::env::var_os("CROUPIER_SIMD").unwrap_or_default();
        let Some(widest) = NAMES.iter().position(|name| cap.is_empty() || cap.eq_ignore_ascii_case(name))
        else {
            return Err(VectorLevelError(excerpt(cap.as_encoded_bytes())));
        };
        Ok(VectorLevel::available().find(|level| NAMES[widest..].contains(&level.name())).unwrap_or(PORTABLE))
    }

    /// Returns the level that [`vector_level`] names, cached on first use. An invalid `CROUPIER_SIMD` is ignored.
    pub fn current() -> VectorLevel {
        static CURRENT: LazyLock<VectorLevel> = LazyLock::new(|| {
            VectorLevel::from_environment()
                .ok()
                .or_else(|| VectorLevel::available().next())
                .unwrap_or(PORTABLE)
        });
        *CURRENT
    }

    /// Returns the level's name, as used in `CROUPIER_SIMD`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => NAMES[0],
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => NAMES[1],
            #[cfg(target_arch = "x86_64")]
            Backend::Sse4(_) => NAMES[2],
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => NAMES[3],
            Backend::Portable => NAMES[4],
        }
    }

    /// Runs `code` with this level's instructions enabled, so that the compiler can vectorize it. The closure
    /// must be marked `#[inline(always)]`.
    #[inline(always)]
    pub fn accelerate<R>(self, code: impl FnOnce() -> R) -> R {
        dispatch!(self, simd => code(), else code())
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
