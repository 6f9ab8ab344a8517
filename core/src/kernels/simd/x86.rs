//! What AVX2 and AVX-512 share.

/// Methods of a vector type that are one expression of intrinsics each.
macro_rules! intrinsics {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($this $(, $argument: $type)*) -> $result {
            // SAFETY: the receiver exists only if the processor has these instructions,
            // and none of them touches memory.
            unsafe { $body }
        }
    )*};
}

/// Methods that are one intrinsic on two vectors.
macro_rules! binary {
    ($($name:ident = $intrinsic:ident),* $(,)?) => {
        intrinsics! { $(fn $name(self, other: Self) -> Self = Self($intrinsic(self.0, other.0));)* }
    };
}

macro_rules! bit_operators {
    ($vector:ty, $and:ident, $or:ident, $xor:ident, $splat:ident) => {
        impl std::ops::BitAnd for $vector {
            type Output = Self;
            binary!(bitand = $and);
        }
        impl std::ops::BitOr for $vector {
            type Output = Self;
            binary!(bitor = $or);
        }
        impl std::ops::BitXor for $vector {
            type Output = Self;
            binary!(bitxor = $xor);
        }
        impl std::ops::Not for $vector {
            type Output = Self;
            intrinsics! { fn not(self) -> Self = Self($xor(self.0, $splat(-1))); }
        }
    };
}

/// Asks for the cache line at `bytes[at]`, which need not exist.
#[inline(always)]
#[expect(unsafe_code)]
pub fn prefetch(bytes: &[u8], at: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(at).cast()) }
}

/// Whether `rows` segments, `stride` bytes apart, all lie within `bytes`.
#[inline(always)]
pub fn holds_rows(bytes: &[u8], rows: usize, stride: usize) -> bool {
    stride <= usize::from(u16::MAX) && (rows - 1) * stride + super::SEGMENT <= bytes.len()
}

/// Hides a pointer's value from the compiler. Where the stride is not a constant, it would
/// otherwise work out every row's offset ahead and spill them all.
#[inline(always)]
#[expect(unsafe_code)]
pub fn opaque(row: *const u8) -> *const u8 {
    let mut address = row.addr();
    // SAFETY: there is no instruction here, so the address stays as it is.
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags))
    };
    row.with_addr(address)
}
