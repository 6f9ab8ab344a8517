//! The NEON backend, with 128-bit vectors on 64-bit ARM.
//!
//! NEON has no instruction that extracts one bit from each lane, so its `Lanes` use four bits per lane. It
//! does have byte shifts, byte popcounts, byte sums and bitwise select, all of which x86 must emulate.
#![expect(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::{Lanes, SEGMENT, Simd, Stride, Vector, holds_rows};
use crate::random::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    /// Every 64-bit ARM target with an operating system has NEON, so there is no need to detect or enable it
    /// at run time.
    pub fn detect() -> Option<Neon> {
        cfg!(target_feature = "neon").then_some(Neon(()))
    }

    #[inline(never)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

#[derive(Clone, Copy)]
pub struct Quad(uint8x16_t);

impl Simd for Neon {
    type Vector = Quad;
    const BYTES: usize = SEGMENT;

    intrinsics! {
        fn splat32(self, value: u32) -> Quad = Quad(cast(vdupq_n_u32(value)));
        fn shr8(self, bytes: Quad, bits: u32) -> Quad = Quad(vshlq_u8(bytes.0, vdupq_n_s8(-(bits as i8))));
        fn count_ones8(self, bytes: Quad) -> Quad = Quad(vcntq_u8(bytes.0));
    }

    loads_of_one_segment!(Quad);
}

bit_operators!(Quad, vandq_u8, vorrq_u8, veorq_u8, vdupq_n_u8);

impl Word for Quad {
    binary!(plus = vaddq_u32);
    intrinsics! {
        fn rotated(self, bits: u32) -> Self = {
            let words: uint32x4_t = cast(self.0);
            let left = vshlq_u32(words, vdupq_n_s32(bits as i32));
            Self(match bits {
                7 => cast(vsriq_n_u32::<25>(left, words)),
                8 => vqtbl1q_u8(self.0, cast([3u8, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14])),
                12 => cast(vsriq_n_u32::<20>(left, words)),
                16 => cast(vrev32q_u16(cast(words))),
                _ => cast(vorrq_u32(left, vshlq_u32(words, vdupq_n_s32(bits as i32 - 32)))),
            })
        };
    }
}

impl Vector for Quad {
    const LANE_BITS: u32 = 4;

    moves_of_one_segment!();

    binary! {
        add8 = vaddq_u8,
        sub8 = vsubq_u8,
        min8 = vminq_u8,
        max8 = vmaxq_u8,
        mean8 = vrhaddq_u8,
        eq8 = vceqq_u8,
        gt8 = vcgtq_s8,
        lookup = vqtbl1q_u8,
        mul_low16 = vmulq_u16,
        add16 = vaddq_u16,
        min16 = vminq_u16,
        max16 = vmaxq_u16,
        eq16 = vceqq_u16,
        gt16 = vcgtq_s16,
        max32 = vmaxq_u32,
    }

    intrinsics! {
        fn select8(self, yes: Self, no: Self) -> Self = Self(vbslq_u8(self.0, yes.0, no.0));
        // Narrowing each pair of byte lanes to its middle eight bits keeps four bits of each lane.
        fn lanes8(self) -> Lanes<Self> = Lanes::new(cast(vshrn_n_u16::<4>(cast(self.0))));
        // Each step shifts the bits of every odd lane down to just above those of its even neighbour, and adds them.
        fn bits8(self) -> u64 = {
            let ones: uint16x8_t = cast(vshrq_n_u8::<7>(self.0));
            let twos: uint32x4_t = cast(vsraq_n_u16::<7>(ones, ones));
            let fours: uint64x2_t = cast(vsraq_n_u32::<14>(twos, twos));
            let eights: [u8; SEGMENT] = cast(vsraq_n_u64::<28>(fours, fours));
            u16::from_le_bytes([eights[0], eights[8]]).into()
        };
        fn sum8(self) -> u32 = vaddlvq_u8(self.0).into();
        fn lookup_low_bits(self, indices: Self) -> Self = self.lookup(indices & Self(vdupq_n_u8(15)));
        fn mul_high16(self, other: Self) -> Self = {
            let (a, b): (uint16x8_t, uint16x8_t) = (cast(self.0), cast(other.0));
            let (first, second) = (vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b));
            Self(cast(vuzp2q_u16(cast(first), cast(second))))
        };
        fn shl16(self, bits: u32) -> Self = Self(cast(vshlq_u16(cast(self.0), vdupq_n_s16(bits as i16))));
        fn shr16(self, bits: u32) -> Self = Self(cast(vshlq_u16(cast(self.0), vdupq_n_s16(-(bits as i16)))));
        fn sum_bytes16(self) -> Self = Self(cast(vpaddlq_u8(self.0)));
        fn unzip16(self, other: Self) -> Self = Self(vqmovn_high_u16(vqmovn_u16(cast(self.0)), cast(other.0)));
        fn zip8(self, other: Self) -> [Self; 2] = [Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))];
        fn zip16(self, other: Self) -> [Self; 2] = {
            let (a, b) = (cast(self.0), cast(other.0));
            [Self(cast(vzip1q_u16(a, b))), Self(cast(vzip2q_u16(a, b)))]
        };
    }
}
