//! The small set of SIMD operations that the kernels use, implemented once for each instruction set.
//!
//! A [`Simd`] value proves that the processor has its instructions, and only such a value can create a
//! [`Vector`]. That is why every operation is safe to call. Every function that a kernel calls below
//! [`dispatch!`] must be `#[inline(always)]`, or it is compiled without those instructions.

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

/// Does nothing. Processors other than x86-64 rely on their hardware prefetchers.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch(_bytes: &[u8], _at: usize) {}

#[cfg(target_endian = "big")]
compile_error!("the kernels and the stored formats assume a little-endian processor");

/// The number of bytes in a segment, a 128-bit part of a vector. Shuffles never cross segment boundaries.
pub const SEGMENT: usize = 16;

/// The distance in bytes from one row to the next.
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

/// A stride known at compile time, so that row offsets become constants.
#[derive(Clone, Copy)]
pub struct Every<const BYTES: usize>;

impl<const BYTES: usize> Stride for Every<BYTES> {
    const IS_CONSTANT: bool = true;

    #[inline(always)]
    fn bytes(self) -> usize {
        BYTES
    }
}

/// Returns true if `rows` segments, `stride` bytes apart, all lie within `bytes`.
#[inline(always)]
fn holds_rows(bytes: &[u8], rows: usize, stride: usize) -> bool {
    stride <= usize::from(u16::MAX) && (rows - 1) * stride + SEGMENT <= bytes.len()
}

/// A SIMD instruction set. Loads and stores panic if the slice is too short.
pub trait Simd: Copy {
    type Vector: Vector;
    const BYTES: usize;

    fn splat32(self, value: u32) -> Self::Vector;
    /// Broadcasts a 16-byte lookup table to every segment.
    fn table(self, entries: &[u8; SEGMENT]) -> Self::Vector;
    fn load(self, bytes: &[u8]) -> Self::Vector;
    /// Loads `N` vectors. Segment `s` of vector `v` is the 16 bytes at offset `(N * s + v) * stride`.
    fn load_strided<const N: usize, T: Stride>(self, bytes: &[u8], stride: T) -> [Self::Vector; N];

    /// Returns [`Simd::BYTES`], for callers that cannot name the type.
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

    /// Counts the set bits in each byte.
    #[inline(always)]
    fn count_ones8(self, bytes: Self::Vector) -> Self::Vector {
        let in_nibble = self.table(&[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        in_nibble.lookup(bytes & self.splat8(15)).add8(in_nibble.lookup(self.shr8(bytes, 4)))
    }
}

/// A SIMD register. The number in a method's name is the lane width in bits. Lanes are unsigned and
/// arithmetic wraps, unless a method says otherwise. Comparisons return masks, whose lanes are all ones or
/// all zeros.
pub trait Vector:
    Word + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The number of bits per lane in a [`Lanes`].
    const LANE_BITS: u32 = 1;

    fn store(self, bytes: &mut [u8]);
    /// Returns the bytes of segment `index`.
    fn segment(self, index: usize) -> [u8; SEGMENT];

    fn add8(self, other: Self) -> Self;
    fn sub8(self, other: Self) -> Self;
    fn min8(self, other: Self) -> Self;
    fn max8(self, other: Self) -> Self;
    /// Returns the mean of each pair of lanes, rounded up.
    fn mean8(self, other: Self) -> Self;
    fn eq8(self, other: Self) -> Self;
    /// Returns a mask of the lanes in which `self` is greater than `other`, compared as signed numbers.
    fn gt8(self, other: Self) -> Self;
    /// Clears the lanes of this mask in which `a` and `b` are equal.
    #[inline(always)]
    fn and_unequal8(self, a: Self, b: Self) -> Self {
        self & !a.eq8(b)
    }
    /// Adds one to each lane that is set in `mask`.
    #[inline(always)]
    fn count8(self, mask: Self) -> Self {
        self.sub8(mask)
    }
    fn select8(self, yes: Self, no: Self) -> Self;
    /// Packs the top bit of each byte into an integer. [`Vector::lanes8`] may be cheaper.
    fn bits8(self) -> u64;
    /// Returns the set lanes of this mask, in the representation that is cheapest for the instruction set.
    #[inline(always)]
    fn lanes8(self) -> Lanes<Self> {
        Lanes::new(self.bits8())
    }
    /// Returns the sum of all the bytes.
    fn sum8(self) -> u32;
    /// Uses each segment of `self` as a lookup table for the same segment of `indices`. An index of 16 or
    /// more gives an unspecified value.
    fn lookup(self, indices: Self) -> Self;
    /// Like [`Vector::lookup`], but uses only the low four bits of each index. Indices must be below 128.
    #[inline(always)]
    fn lookup_low_bits(self, indices: Self) -> Self {
        self.lookup(indices)
    }

    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;
    fn add16(self, other: Self) -> Self;
    fn max16(self, other: Self) -> Self;
    /// Returns a mask of the lanes in which `self` is greater than `other`, compared as signed numbers.
    fn gt16(self, other: Self) -> Self;
    #[inline(always)]
    fn select16(self, yes: Self, no: Self) -> Self {
        self.select8(yes, no)
    }
    fn shl16(self, bits: u32) -> Self;
    /// Returns the sum of the two bytes in each 16-bit lane.
    fn sum_bytes16(self) -> Self;
    fn min16(self, other: Self) -> Self;
    fn eq16(self, other: Self) -> Self;
    fn shr16(self, bits: u32) -> Self;
    /// Narrows 16-bit lanes to bytes, undoing `zip8`. Each segment gets the lanes of `self` and then those of
    /// `other`. Lanes must be below 2^15, and values above 255 saturate to 255.
    fn unzip16(self, other: Self) -> Self;

    /// Interleaves the bytes of `self` and `other` within each segment. The first vector returned comes from
    /// the low half of each segment, and the second from the high half.
    fn zip8(self, other: Self) -> [Self; 2];
    fn zip16(self, other: Self) -> [Self; 2];
    /// Reorders the vector so that the low halves of all segments come first, followed by their high halves.
    fn gather_halves(self) -> Self;
    /// Reorders segments across four vectors: the first segment of each vector, then the second of each, and so on.
    fn gather_segments(vectors: [Self; 4]) -> [Self; 4];

    fn max32(self, other: Self) -> Self;
}
