//! Macros that remove boilerplate from the SIMD backends.

/// Defines methods whose bodies are each a single expression of intrinsics.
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

/// Defines methods that each apply one intrinsic to two vectors, casting to and from the intrinsic's types.
macro_rules! binary {
    ($($name:ident = $intrinsic:ident),* $(,)?) => {
        intrinsics! { $(fn $name(self, other: Self) -> Self = Self(cast($intrinsic(cast(self.0), cast(other.0))));)* }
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
            intrinsics! { fn not(self) -> Self = Self($xor(self.0, $splat(!0))); }
        }
    };
}

/// Implements the load methods of `Simd` for a backend whose vector is a single segment.
macro_rules! loads_of_one_segment {
    ($vector:ident) => {
        #[inline(always)]
        fn table(self, entries: &[u8; SEGMENT]) -> $vector {
            self.load(entries)
        }

        #[inline(always)]
        fn load(self, bytes: &[u8]) -> $vector {
            $vector(pod_read_unaligned(&bytes[..SEGMENT]))
        }

        #[inline(always)]
        fn load_strided<const N: usize, T: Stride>(self, bytes: &[u8], stride: T) -> [$vector; N] {
            let stride = stride.bytes();
            assert!(holds_rows(bytes, N, stride));
            let mut vectors = [self.splat8(0); N];
            seq!(ROW in 0..16 {
                if let Some(vector) = vectors.get_mut(ROW) {
                    // SAFETY: every row read is below `N`, and the assertion above checks that those rows are
                    // within `bytes`.
                    vector.0 = cast(unsafe { bytes.as_ptr().add(ROW * stride).cast::<[u8; SEGMENT]>().read() });
                }
            });
            vectors
        }
    };
}

/// Implements the data movement methods of `Vector`, which are trivial when the vector is a single segment.
macro_rules! moves_of_one_segment {
    () => {
        #[inline(always)]
        fn store(self, bytes: &mut [u8]) {
            bytes[..SEGMENT].copy_from_slice(bytes_of(&self.0));
        }

        #[inline(always)]
        fn segment(self, _: usize) -> [u8; SEGMENT] {
            cast(self.0)
        }

        #[inline(always)]
        fn gather_halves(self) -> Self {
            self
        }

        #[inline(always)]
        fn gather_segments(vectors: [Self; 4]) -> [Self; 4] {
            vectors
        }
    };
}
