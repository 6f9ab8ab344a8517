//! The AVX2 backend, with 256-bit vectors.
#![expect(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use seq_macro::seq;

use super::{SEGMENT, Simd, Stride, Vector, holds_rows, x86};
use crate::random::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            x86::align_stack();
            kernel()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(kernel) }
    }
}

#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

impl Simd for Avx2 {
    type Vector = Ymm;
    const BYTES: usize = 32;

    intrinsics! {
        fn splat32(self, value: u32) -> Ymm = Ymm(_mm256_set1_epi32(value as i32));
        fn table(self, entries: &[u8; SEGMENT]) -> Ymm = Ymm(_mm256_broadcastsi128_si256(cast(*entries)));
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Ymm {
        Ymm(pod_read_unaligned(&bytes[..32]))
    }

    #[inline(always)]
    fn load_strided<const N: usize, T: Stride>(self, bytes: &[u8], stride: T) -> [Ymm; N] {
        let stride = stride.bytes();
        assert!(holds_rows(bytes, 2 * N, stride));
        let mut vectors = [self.splat8(0); N];
        let mut row = bytes.as_ptr();
        seq!(INDEX in 0..16 {
            if let Some(vector) = vectors.get_mut(INDEX) {
                // SAFETY: `self` proves that the processor has these instructions. Every row read is below
                // `2 * N`, and the assertion above checks that those rows are within `bytes`.
                vector.0 = unsafe { _mm256_loadu2_m128i(row.add(N * stride).cast(), row.cast()) };
                row = row.wrapping_add(stride);
                row = if T::IS_CONSTANT { row } else { x86::opaque(row) };
            }
        });
        vectors
    }
}

bit_operators!(Ymm, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi32);

impl Word for Ymm {
    binary!(plus = _mm256_add_epi32);

    #[inline(always)]
    fn rotated(self, bits: u32) -> Self {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn rotate(mut words: __m256i, bits: u32) -> __m256i {
            if bits != 16 {
                let (left, right) = (_mm_cvtsi32_si128(bits as i32), _mm_cvtsi32_si128(32 - bits as i32));
                return _mm256_or_si256(_mm256_sll_epi32(words, left), _mm256_srl_epi32(words, right));
            }
            let order: __m256i = cast([[2u8, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13]; 2]);
            // SAFETY: the instruction touches only these registers. It is inline assembly because the
            // compiler would turn the intrinsic into two shuffles.
            unsafe {
                std::arch::asm!("vpshufb {0}, {0}, {1}", inout(ymm_reg) words, in(ymm_reg) order, options(pure, nomem, nostack, preserves_flags))
            };
            words
        }
        // SAFETY: `self` exists only if the processor has these instructions.
        Self(unsafe { rotate(self.0, bits) })
    }
}

impl Vector for Ymm {
    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..32].copy_from_slice(bytes_of(&self.0));
    }

    #[inline(always)]
    fn segment(self, index: usize) -> [u8; SEGMENT] {
        cast::<_, [[u8; SEGMENT]; 2]>(self.0)[index]
    }

    #[inline(always)]
    fn gather_segments([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        // SAFETY: the vectors exist only if the processor has these instructions.
        unsafe {
            [
                Self(_mm256_permute2x128_si256::<0x20>(a.0, b.0)),
                Self(_mm256_permute2x128_si256::<0x20>(c.0, d.0)),
                Self(_mm256_permute2x128_si256::<0x31>(a.0, b.0)),
                Self(_mm256_permute2x128_si256::<0x31>(c.0, d.0)),
            ]
        }
    }

    #[inline(always)]
    fn mul_high16(self, other: Self) -> Self {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn product(mut a: __m256i, b: __m256i) -> __m256i {
            // SAFETY: the instruction touches only these registers. It is inline assembly because, given a
            // constant factor, the compiler widens the intrinsic to 32-bit lanes at four times the cost.
            unsafe {
                std::arch::asm!("vpmulhuw {0}, {0}, {1}", inout(ymm_reg) a, in(ymm_reg) b, options(pure, nomem, nostack, preserves_flags))
            };
            a
        }
        // SAFETY: `self` exists only if the processor has this instruction.
        Self(unsafe { product(self.0, other.0) })
    }

    binary! {
        add8 = _mm256_add_epi8,
        sub8 = _mm256_sub_epi8,
        min8 = _mm256_min_epu8,
        max8 = _mm256_max_epu8,
        mean8 = _mm256_avg_epu8,
        eq8 = _mm256_cmpeq_epi8,
        gt8 = _mm256_cmpgt_epi8,
        lookup = _mm256_shuffle_epi8,
        mul_low16 = _mm256_mullo_epi16,
        add16 = _mm256_add_epi16,
        max16 = _mm256_max_epu16,
        gt16 = _mm256_cmpgt_epi16,
        max32 = _mm256_max_epu32,
        unzip16 = _mm256_packus_epi16,
        min16 = _mm256_min_epu16,
        eq16 = _mm256_cmpeq_epi16,
    }

    intrinsics! {
        fn select8(self, yes: Self, no: Self) -> Self = Self(_mm256_blendv_epi8(no.0, yes.0, self.0));
        fn bits8(self) -> u64 = u64::from(_mm256_movemask_epi8(self.0) as u32);
        fn sum8(self) -> u32 = cast::<_, [u64; 4]>(_mm256_sad_epu8(self.0, _mm256_setzero_si256())).iter().sum::<u64>() as u32;
        fn shr16(self, bits: u32) -> Self = Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn gather_halves(self) -> Self = Self(_mm256_permute4x64_epi64::<0b11_01_10_00>(self.0));
        fn shl16(self, bits: u32) -> Self = Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn sum_bytes16(self) -> Self = Self(_mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1)));
        fn zip16(self, other: Self) -> [Self; 2] =
            [Self(_mm256_unpacklo_epi16(self.0, other.0)), Self(_mm256_unpackhi_epi16(self.0, other.0))];
        fn zip8(self, other: Self) -> [Self; 2] =
            [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))];
    }
}
