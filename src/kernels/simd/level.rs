//! Choosing an instruction set at run time.

use std::fmt;
use std::sync::LazyLock;

use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::cards::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable(Portable),
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(pub(in crate::kernels) Backend);

/// Runs `$kernel` with `$simd` bound to a level's proof, compiled for its instructions.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr) => {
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
            $crate::kernels::simd::Backend::Portable($simd) => $simd.run(
                #[inline(always)]
                || $kernel,
            ),
        }
    };
}
pub(in crate::kernels) use dispatch;

const NAMES: [&str; 3] = ["avx512", "avx2", "portable"];
const PORTABLE: Level = Level(Backend::Portable(Portable));

/// A value of `CROUPIER_SIMD` that names no level.
#[derive(Clone, Debug, thiserror::Error)]
#[error("CROUPIER_SIMD is \"{0}\": use avx512, avx2 or portable")]
pub struct UnknownLevel(String);

impl Level {
    /// Every level that this processor has, the widest first.
    pub fn available() -> impl Iterator<Item = Level> + Clone {
        #[cfg(target_arch = "x86_64")]
        let wide = [Avx512::detect().map(Backend::Avx512), Avx2::detect().map(Backend::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let wide: [Option<Backend>; 0] = [];
        wide.into_iter().flatten().map(Level).chain([PORTABLE])
    }

    /// The widest level that `CROUPIER_SIMD` allows.
    pub fn from_environment() -> Result<Level, UnknownLevel> {
        let cap = std::env::var_os("CROUPIER_SIMD").unwrap_or_default();
        let Some(widest) = NAMES.iter().position(|name| cap.is_empty() || cap.eq_ignore_ascii_case(name))
        else {
            return Err(UnknownLevel(text::excerpt(cap.as_encoded_bytes())));
        };
        Ok(Level::available().find(|level| NAMES[widest..].contains(&level.name())).unwrap_or(PORTABLE))
    }

    /// As [`Level::from_environment`], read once. A cap that names no level caps nothing.
    pub fn current() -> Level {
        static CURRENT: LazyLock<Level> = LazyLock::new(|| {
            Level::from_environment().ok().or_else(|| Level::available().next()).unwrap_or(PORTABLE)
        });
        *CURRENT
    }

    /// Its name in `CROUPIER_SIMD`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => NAMES[0],
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => NAMES[1],
            Backend::Portable(_) => NAMES[2],
        }
    }

    /// Whether it has real vectors, and so a byte shuffle.
    #[inline]
    pub(in crate::kernels) fn is_wide(self) -> bool {
        self != PORTABLE
    }

    /// Runs plain code, marked `#[inline(always)]`, with this level's instructions at hand.
    #[inline(always)]
    pub fn accelerate<R>(self, code: impl FnOnce() -> R) -> R {
        dispatch!(self, simd => code())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
