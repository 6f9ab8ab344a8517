//! The few vector operations that the kernels are written in, once for each instruction set.
//!
//! A [`Simd`] value proves that the processor has its instructions, and only such a value can
//! make a [`Vector`]. That is why every operation is safe to call. Kernels must be
//! `#[inline(always)]` all the way down from [`dispatch!`], or they lose those instructions.

#[macro_use]
mod macros;

mod lanes;
mod level;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod sse4;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub use lanes::Lanes;
pub(super) use level::{Backend, dispatch};
pub use level::{VectorLevel, VectorLevelError, vector_level};
#[cfg(target_arch = "x86_64")]
pub use x86::prefetch;

use crate::random::Word;

/// Other processors are left to their own prefetching.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch(_bytes: &[u8], _at: usize) {}

#[cfg(target_endian = "big")]
compile_error!("the kernels and the stored formats assume a little-endian processor");

/// Bytes in a segment: shuffles never cross from one segment of a vector to the next.
pub const SEGMENT: usize = 16;

/// The distance from one row to the next.
pub trait Stride: Copy {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    const IS_CONSTANT: bool;
    fn bytes(self) -> usize;
}

impl Stride for usize {
    const IS_CONSTANT: bool = false;

    #[inline(always)]
    fn bytes(self) -> usize {
        self
    }
}

/// A stride that is compiled into the addresses.
#[derive(Clone, Copy)]
pub struct Every<const BYTES: usize>;

impl<const BYTES: usize> Stride for Every<BYTES> {
    const IS_CONSTANT: bool = true;

    #[inline(always)]
    fn bytes(self) -> usize {
        BYTES
    }
}

/// Whether `rows` segments, `stride` bytes apart, all lie within `bytes`.
#[inline(always)]
fn holds_rows(bytes: &[u8], rows: usize, stride: usize) -> bool {
    stride <= usize::from(u16::MAX) && (rows - 1) * stride + SEGMENT <= bytes.len()
}

/// An instruction set. Loads and stores panic if the slice is too short.
pub trait Simd: Copy {
    type Vector: Vector;
    const BYTES: usize;

    fn splat32(self, value: u32) -> Self::Vector;
    /// The same 16 bytes in every segment.
    fn table(self, entries: &[u8; SEGMENT]) -> Self::Vector;
    fn load(self, bytes: &[u8]) -> Self::Vector;
    /// Segment `s` of vector `v` is the 16 bytes at `(N * s + v) * stride`.
    fn load_strided<const N: usize, T: Stride>(self, bytes: &[u8], stride: T) -> [Self::Vector; N];
    /// The bytes at these places, each below 8.
    fn pick(self, bytes: [u8; 8], places: [u8; 8]) -> [u8; 8];

    /// [`Simd::BYTES`], where the type has no name.
    #[inline(always)]
    fn lanes(self) -> usize {
        Self::BYTES
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> Self::Vector {
        self.splat32(u32::from(value) * 0x0101_0101)
    }

    #[inline(always)]
    fn splat16(self, value: u16) -> Self::Vector {
        self.splat32(u32::from(value) * 0x0001_0001)
    }

    #[inline(always)]
    fn shr8(self, bytes: Self::Vector, bits: u32) -> Self::Vector {
        bytes.shr16(bits) & self.splat8(u8::MAX >> bits)
    }

    /// How many bits each byte has set.
    #[inline(always)]
    fn count_ones8(self, bytes: Self::Vector) -> Self::Vector {
        let in_nibble = self.table(&[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        in_nibble.lookup(bytes & self.splat8(15)).add8(in_nibble.lookup(self.shr8(bytes, 4)))
    }
}

/// A register. A method's suffix is the width of its lanes, which are unsigned and wrap unless it
/// says otherwise. Comparisons give masks: lanes of all ones or all zeros.
pub trait Vector:
    Word + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// How many bits of a [`Lanes`] stand for one lane.
    const LANE_BITS: u32 = 1;

    fn store(self, bytes: &mut [u8]);
    /// Segment `index` alone.
    fn segment(self, index: usize) -> [u8; SEGMENT];

    fn add8(self, other: Self) -> Self;
    fn sub8(self, other: Self) -> Self;
    fn min8(self, other: Self) -> Self;
    fn max8(self, other: Self) -> Self;
    /// The mean, rounded up.
    fn mean8(self, other: Self) -> Self;
    fn eq8(self, other: Self) -> Self;
    /// Signed.
    fn gt8(self, other: Self) -> Self;
    /// Narrows a mask to the lanes in which `a` and `b` differ.
    #[inline(always)]
    fn and_unequal8(self, a: Self, b: Self) -> Self {
        self & !a.eq8(b)
    }
    /// Adds one in the lanes of a mask.
    #[inline(always)]
    fn count8(self, mask: Self) -> Self {
        self.sub8(mask)
    }
    fn select8(self, yes: Self, no: Self) -> Self;
    /// The top bit of each byte, side by side. [`Vector::lanes8`] may cost less.
    fn bits8(self) -> u64;
    /// The lanes of a mask, in whatever form is quickest to get.
    #[inline(always)]
    fn lanes8(self) -> Lanes<Self> {
        Lanes::new(self.bits8())
    }
    /// The sum of all its bytes.
    fn sum8(self) -> u32;
    /// The entry that each index picks from its segment. One of 16 or more picks anything.
    fn lookup(self, indices: Self) -> Self;
    /// As [`Vector::lookup`], by the low four bits of any index below 128.
    #[inline(always)]
    fn lookup_low_bits(self, indices: Self) -> Self {
        self.lookup(indices)
    }

    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;
    fn add16(self, other: Self) -> Self;
    fn max16(self, other: Self) -> Self;
    /// Signed.
    fn gt16(self, other: Self) -> Self;
    #[inline(always)]
    fn select16(self, yes: Self, no: Self) -> Self {
        self.select8(yes, no)
    }
    fn shl16(self, bits: u32) -> Self;
    /// The sum of each lane's two bytes.
    fn sum_bytes16(self) -> Self;
    fn min16(self, other: Self) -> Self;
    fn eq16(self, other: Self) -> Self;
    fn shr16(self, bits: u32) -> Self;
    /// Undoes `zip8`: in each segment, the lanes of `self` and then of `other` as bytes. Lanes
    /// must be below 2^15, and those above 255 become 255.
    fn unzip16(self, other: Self) -> Self;

    /// Interleaves the low halves of each segment, and the high halves.
    fn zip8(self, other: Self) -> [Self; 2];
    fn zip16(self, other: Self) -> [Self; 2];
    /// The low halves of all segments, then their high halves.
    fn gather_halves(self) -> Self;
    /// The first segment of each vector, then the second of each, and so on.
    fn gather_segments(vectors: [Self; 4]) -> [Self; 4];

    fn max32(self, other: Self) -> Self;
}
