//! The SSE4.1 backend, with 128-bit vectors, for x86 processors without AVX2.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::{SEGMENT, Simd, Stride, Vector, holds_rows};
use crate::random::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sse4(());

impl Sse4 {
    pub fn detect() -> Option<Sse4> {
        let present = is_x86_feature_detected!("ssse3")
            && is_x86_feature_detected!("sse4.1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Sse4(()))
    }

    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "ssse3,sse4.1,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(kernel) }
    }
}

#[derive(Clone, Copy)]
pub struct Xmm(__m128i);

impl Simd for Sse4 {
    type Vector = Xmm;
    const BYTES: usize = SEGMENT;

    intrinsics! {
        fn splat32(self, value: u32) -> Xmm = Xmm(_mm_set1_epi32(value as i32));
    }

    loads_of_one_segment!(Xmm);
}

bit_operators!(Xmm, _mm_and_si128, _mm_or_si128, _mm_xor_si128, _mm_set1_epi32);

/// Emits exactly one two-register instruction, for cases where the compiler would expand the intrinsic into several.
macro_rules! exactly {
    ($instruction:literal, $a:expr, $b:expr) => {{
        let mut result: __m128i = $a;
        std::arch::asm!(concat!($instruction, " {0}, {1}"), inout(xmm_reg) result, in(xmm_reg) $b, options(pure, nomem, nostack, preserves_flags));
        Xmm(result)
    }};
}

impl Word for Xmm {
    binary!(plus = _mm_add_epi32);
    intrinsics! {
        fn rotated(self, bits: u32) -> Self = match bits {
            16 => exactly!("pshufb", self.0, _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13)),
            _ => {
                let (left, right) = (_mm_cvtsi32_si128(bits as i32), _mm_cvtsi32_si128(32 - bits as i32));
                Self(_mm_or_si128(_mm_sll_epi32(self.0, left), _mm_srl_epi32(self.0, right)))
            }
        };
    }
}

impl Vector for Xmm {
    moves_of_one_segment!();

    binary! {
        add8 = _mm_add_epi8,
        sub8 = _mm_sub_epi8,
        min8 = _mm_min_epu8,
        max8 = _mm_max_epu8,
        mean8 = _mm_avg_epu8,
        eq8 = _mm_cmpeq_epi8,
        gt8 = _mm_cmpgt_epi8,
        lookup = _mm_shuffle_epi8,
        mul_low16 = _mm_mullo_epi16,
        add16 = _mm_add_epi16,
        min16 = _mm_min_epu16,
        max16 = _mm_max_epu16,
        eq16 = _mm_cmpeq_epi16,
        gt16 = _mm_cmpgt_epi16,
        unzip16 = _mm_packus_epi16,
        max32 = _mm_max_epu32,
    }

    intrinsics! {
        fn select8(self, yes: Self, no: Self) -> Self = Self(_mm_blendv_epi8(no.0, yes.0, self.0));
        fn bits8(self) -> u64 = u64::from(_mm_movemask_epi8(self.0) as u32);
        fn sum8(self) -> u32 = cast::<_, [u64; 2]>(_mm_sad_epu8(self.0, _mm_setzero_si128())).iter().sum::<u64>() as u32;
        fn mul_high16(self, other: Self) -> Self = exactly!("pmulhuw", self.0, other.0);
        fn shl16(self, bits: u32) -> Self = Self(_mm_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn shr16(self, bits: u32) -> Self = Self(_mm_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn sum_bytes16(self) -> Self = Self(_mm_maddubs_epi16(self.0, _mm_set1_epi8(1)));
        fn zip8(self, other: Self) -> [Self; 2] =
            [Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0))];
        fn zip16(self, other: Self) -> [Self; 2] =
            [Self(_mm_unpacklo_epi16(self.0, other.0)), Self(_mm_unpackhi_epi16(self.0, other.0))];
    }
}
