//! Helpers shared by the x86 backends.

/// Prefetches the cache line at `bytes[at]`. `at` may be out of bounds.
#[inline(always)]
#[expect(unsafe_code)]
pub fn prefetch(bytes: &[u8], at: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(at).cast()) }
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

/// Aligns the calling function's stack frame to a cache line. The compiler otherwise spills vectors to slots that are
/// aligned to only 16 bytes, and a spill that straddles two lines costs several times as much.
#[inline(always)]
pub fn align_stack() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code)] u8);
    std::hint::black_box(&mut std::mem::MaybeUninit::<CacheLine>::uninit());
}
