//! The AVX-512 backend, with 512-bit vectors. It uses only features that every AVX-512 processor since Skylake has.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::{SEGMENT, Simd, Stride, Vector, holds_rows, x86};
use crate::random::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Avx512> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        present.then_some(Avx512(()))
    }

    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            x86::align_stack();
            kernel()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(kernel) }
    }
}

#[derive(Clone, Copy)]
pub struct Zmm(__m512i);

impl Simd for Avx512 {
    type Vector = Zmm;
    const BYTES: usize = 64;

    intrinsics! {
        fn splat32(self, value: u32) -> Zmm = Zmm(_mm512_set1_epi32(value as i32));
        fn table(self, entries: &[u8; SEGMENT]) -> Zmm = Zmm(_mm512_broadcast_i32x4(cast(*entries)));
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Zmm {
        Zmm(pod_read_unaligned(&bytes[..64]))
    }

    #[inline(always)]
    fn load_strided<const N: usize, T: Stride>(self, bytes: &[u8], stride: T) -> [Zmm; N] {
        let stride = stride.bytes();
        assert!(holds_rows(bytes, 4 * N, stride));
        let mut vectors = [self.splat8(0); N];
        let (mut row, apart) = (bytes.as_ptr(), N * stride);
        seq!(INDEX in 0..16 {
            if let Some(vector) = vectors.get_mut(INDEX) {
                // SAFETY: `self` proves that the processor has these instructions. Every row read is below
                // `4 * N`, and the assertion above checks that those rows are within `bytes`.
                unsafe {
                    let rows = _mm512_castsi128_si512(_mm_loadu_si128(row.cast()));
                    let rows = _mm512_inserti32x4::<1>(rows, _mm_loadu_si128(row.add(apart).cast()));
                    let rows = _mm512_inserti32x4::<2>(rows, _mm_loadu_si128(row.add(2 * apart).cast()));
                    vector.0 = _mm512_inserti32x4::<3>(rows, _mm_loadu_si128(row.add(3 * apart).cast()));
                }
                row = row.wrapping_add(stride);
                row = if T::IS_CONSTANT { row } else { x86::opaque(row) };
            }
        });
        vectors
    }
}

bit_operators!(Zmm, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_set1_epi32);

impl Word for Zmm {
    binary!(plus = _mm512_add_epi32);
    intrinsics! {
        fn rotated(self, bits: u32) -> Self = Self(_mm512_rolv_epi32(self.0, _mm512_set1_epi32(bits as i32)));
    }
}

// The compiler keeps masks in mask registers, and optimizes away the conversions to and from vectors below.
impl Vector for Zmm {
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..64].copy_from_slice(bytes_of(&self.0));
    }

    #[inline(always)]
    fn segment(self, index: usize) -> [u8; SEGMENT] {
        cast::<_, [[u8; SEGMENT]; 4]>(self.0)[index]
    }

    #[inline(always)]
    fn and_unequal8(self, a: Self, b: Self) -> Self {
        #[inline]
        #[target_feature(enable = "avx512f,avx512bw")]
        fn chained(mask: __m512i, a: __m512i, b: __m512i) -> __m512i {
            let mut kept = _mm512_mask_cmpneq_epi8_mask(_mm512_movepi8_mask(mask), a, b);
            // SAFETY: the assembly block is empty. It keeps the compiler from turning a chain of masked
            // comparisons into a tree that takes twice as many instructions.
            unsafe {
                std::arch::asm!("/* {0} */", inout(kreg) kept, options(pure, nomem, nostack, preserves_flags))
            };
            _mm512_movm_epi8(kept)
        }
        // SAFETY: `self` exists only if the processor has these instructions.
        Self(unsafe { chained(self.0, a.0, b.0) })
    }

    #[inline(always)]
    fn gather_segments([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: the vectors exist only if the processor has these instructions.
        unsafe {
            let (ab, cd) = (_mm512_shuffle_i64x2::<0x44>(a.0, b.0), _mm512_shuffle_i64x2::<0x44>(c.0, d.0));
            let (first, second) =
                (_mm512_shuffle_i64x2::<0x88>(ab, cd), _mm512_shuffle_i64x2::<0xdd>(ab, cd));
            let (ab, cd) = (_mm512_shuffle_i64x2::<0xee>(a.0, b.0), _mm512_shuffle_i64x2::<0xee>(c.0, d.0));
            let (third, fourth) =
                (_mm512_shuffle_i64x2::<0x88>(ab, cd), _mm512_shuffle_i64x2::<0xdd>(ab, cd));
            [Self(first), Self(second), Self(third), Self(fourth)]
        }
    }

    binary! {
        add8 = _mm512_add_epi8,
        sub8 = _mm512_sub_epi8,
        min8 = _mm512_min_epu8,
        max8 = _mm512_max_epu8,
        mean8 = _mm512_avg_epu8,
        lookup = _mm512_shuffle_epi8,
        mul_low16 = _mm512_mullo_epi16,
        mul_high16 = _mm512_mulhi_epu16,
        add16 = _mm512_add_epi16,
        max16 = _mm512_max_epu16,
        max32 = _mm512_max_epu32,
        unzip16 = _mm512_packus_epi16,
        min16 = _mm512_min_epu16,
    }

    intrinsics! {
        fn eq8(self, other: Self) -> Self = Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)));
        fn gt8(self, other: Self) -> Self = Self(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0)));
        fn select8(self, yes: Self, no: Self) -> Self =
            Self(_mm512_mask_blend_epi8(_mm512_movepi8_mask(self.0), no.0, yes.0));
        fn count8(self, mask: Self) -> Self =
            Self(_mm512_mask_add_epi8(self.0, _mm512_movepi8_mask(mask.0), self.0, _mm512_set1_epi8(1)));
        fn bits8(self) -> u64 = _mm512_movepi8_mask(self.0);
        fn eq16(self, other: Self) -> Self = Self(_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)));
        fn sum8(self) -> u32 = _mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as u32;
        fn shr16(self, bits: u32) -> Self = Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn gather_halves(self) -> Self =
            Self(_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), self.0));
        fn gt16(self, other: Self) -> Self = Self(_mm512_movm_epi16(_mm512_cmpgt_epi16_mask(self.0, other.0)));
        fn select16(self, yes: Self, no: Self) -> Self =
            Self(_mm512_mask_blend_epi16(_mm512_movepi16_mask(self.0), no.0, yes.0));
        fn shl16(self, bits: u32) -> Self = Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn sum_bytes16(self) -> Self = Self(_mm512_maddubs_epi16(self.0, _mm512_set1_epi8(1)));
        fn zip16(self, other: Self) -> [Self; 2] =
            [Self(_mm512_unpacklo_epi16(self.0, other.0)), Self(_mm512_unpackhi_epi16(self.0, other.0))];
        fn zip8(self, other: Self) -> [Self; 2] =
            [Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))];
    }
}
