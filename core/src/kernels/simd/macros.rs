//! Short ways to write a back end.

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

/// Methods that are one intrinsic on two vectors, whatever it calls their type.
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
