//! 128-bit vectors as plain arrays, which the compiler maps to whatever the target always has.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{cast, pod_read_unaligned};

use super::{SEGMENT, Simd, Stride, Vector};
use crate::random::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Portable {
    #[inline(never)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Array([u8; SEGMENT]);

/// Methods that combine each pair of lanes.
macro_rules! lanewise {
    ($lane:ty: $($name:ident = |$a:ident, $b:ident| $body:expr),* $(,)?) => {$(
        #[inline]
        fn $name(self, other: Self) -> Self {
            type Lanes = [$lane; SEGMENT / size_of::<$lane>()];
            let (mut ours, theirs): (Lanes, Lanes) = (cast(self.0), cast(other.0));
            for lane in 0..ours.len() {
                let ($a, $b) = (ours[lane], theirs[lane]);
                ours[lane] = $body;
            }
            Array(cast(ours))
        }
    )*};
}

impl Simd for Portable {
    type Vector = Array;
    const BYTES: usize = SEGMENT;

    #[inline]
    fn splat32(self, value: u32) -> Array {
        Array(cast([value; 4]))
    }

    #[inline]
    fn table(self, entries: &[u8; SEGMENT]) -> Array {
        Array(*entries)
    }

    #[inline]
    fn load(self, bytes: &[u8]) -> Array {
        Array(pod_read_unaligned(&bytes[..SEGMENT]))
    }

    #[inline]
    fn load_strided<const N: usize, T: Stride>(self, bytes: &[u8], stride: T) -> [Array; N] {
        from_fn(|row| self.load(&bytes[row * stride.bytes()..]))
    }
}

impl BitAnd for Array {
    type Output = Array;
    lanewise!(u8: bitand = |a, b| a & b);
}

impl BitOr for Array {
    type Output = Array;
    lanewise!(u8: bitor = |a, b| a | b);
}

impl BitXor for Array {
    type Output = Array;
    lanewise!(u8: bitxor = |a, b| a ^ b);
}

impl Not for Array {
    type Output = Array;

    #[inline]
    fn not(self) -> Array {
        self ^ Array([u8::MAX; SEGMENT])
    }
}

impl Word for Array {
    lanewise!(u32: plus = |a, b| a.wrapping_add(b));

    #[inline]
    fn rotated(self, bits: u32) -> Array {
        Array(cast(cast::<_, [u32; 4]>(self.0).map(|word| word.rotate_left(bits))))
    }
}

impl Vector for Array {
    lanewise! { u8:
        add8 = |a, b| a.wrapping_add(b),
        sub8 = |a, b| a.wrapping_sub(b),
        min8 = |a, b| a.min(b),
        max8 = |a, b| a.max(b),
        mean8 = |a, b| (u16::from(a) + u16::from(b)).div_ceil(2) as u8,
    }
    lanewise! { i8:
        eq8 = |a, b| -i8::from(a == b),
        gt8 = |a, b| -i8::from(a > b),
    }
    lanewise! { u16:
        mul_low16 = |a, b| a.wrapping_mul(b),
        mul_high16 = |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16,
        add16 = |a, b| a.wrapping_add(b),
        max16 = |a, b| a.max(b),
        min16 = |a, b| a.min(b),
    }
    lanewise! { i16:
        eq16 = |a, b| -i16::from(a == b),
        gt16 = |a, b| -i16::from(a > b),
    }
    lanewise!(u32: max32 = |a, b| a.max(b));

    #[inline]
    fn store(self, bytes: &mut [u8]) {
        bytes[..SEGMENT].copy_from_slice(&self.0);
    }

    #[inline]
    fn segment(self, _index: usize) -> [u8; SEGMENT] {
        self.0
    }

    #[inline]
    fn select8(self, yes: Array, no: Array) -> Array {
        self & yes | !self & no
    }

    #[inline]
    fn bits8(self) -> u64 {
        // The product gathers the top bits of eight bytes in its highest byte.
        let gather = |bytes: u64| (bytes & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56;
        let [low, high] = cast(self.0);
        gather(low) | gather(high) << 8
    }

    #[inline(never)]
    fn lookup(self, indices: Array) -> Array {
        Array(from_fn(|lane| self.0[usize::from(indices.0[lane] % 16)])) & !Array([0; SEGMENT]).gt8(indices)
    }

    #[inline]
    fn shr16(self, bits: u32) -> Array {
        Array(cast(cast::<_, [u16; 8]>(self.0).map(|lane| lane >> bits)))
    }

    #[inline]
    fn shl16(self, bits: u32) -> Array {
        Array(cast(cast::<_, [u16; 8]>(self.0).map(|lane| lane << bits)))
    }

    #[inline]
    fn select16(self, yes: Array, no: Array) -> Array {
        self.select8(yes, no)
    }

    #[inline]
    fn sum_bytes16(self) -> Array {
        self.shr16(8).add16(self & Portable.splat16(0xff))
    }

    #[inline]
    fn zip16(self, other: Array) -> [Array; 2] {
        let (ours, theirs): ([u16; 8], [u16; 8]) = (cast(self.0), cast(other.0));
        let zipped: [[u16; 2]; 8] = from_fn(|lane| [ours[lane], theirs[lane]]);
        cast::<_, [[u8; SEGMENT]; 2]>(zipped).map(Array)
    }

    #[inline]
    fn gather_halves(self) -> Array {
        self
    }

    #[inline]
    fn gather_segments(vectors: [Array; 4]) -> [Array; 4] {
        vectors
    }

    #[inline]
    fn unzip16(self, other: Array) -> Array {
        Array(cast::<_, [u16; 16]>([self.0, other.0]).map(|lane| lane.min(255) as u8))
    }

    #[inline]
    fn zip8(self, other: Array) -> [Array; 2] {
        let zipped: [[u8; 2]; SEGMENT] = from_fn(|lane| [self.0[lane], other.0[lane]]);
        cast::<_, [[u8; SEGMENT]; 2]>(zipped).map(Array)
    }
}
