//! Helpers shared by the x86 backends.

/// Prefetches the cache line at `bytes[at]`. `at` may be out of bounds.
#[inline(always)]
#[expect(unsafe_code)]
pub fn prefetch(bytes: &[u8], at: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(at).cast()) }
}

/// Implements [`Simd::pick`](super::Simd::pick) for every x86 backend.
#[inline]
#[target_feature(enable = "ssse3")]
pub fn pick(bytes: [u8; 8], places: [u8; 8]) -> [u8; 8] {
    use std::arch::x86_64::{_mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_shuffle_epi8};
    let [bytes, places] =
        [_mm_cvtsi64_si128(i64::from_le_bytes(bytes)), _mm_cvtsi64_si128(i64::from_le_bytes(places))];
    _mm_cvtsi128_si64(_mm_shuffle_epi8(bytes, places)).to_le_bytes()
}

/// Hides a pointer's value from the optimizer. When the stride is not a constant, the compiler would
/// otherwise precompute every row's offset and spill them all to the stack.
#[inline(always)]
#[expect(unsafe_code)]
pub fn opaque(row: *const u8) -> *const u8 {
    let mut address = row.addr();
    // SAFETY: the assembly block is empty, so the address does not change.
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags))
    };
    row.with_addr(address)
}
