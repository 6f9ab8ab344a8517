use std::marker::PhantomData;
use std::ops::BitOr;

use super::Vector;

/// A set of a vector's byte lanes, stored as a scalar bit mask. Iterating over it yields the lane indices.
#[derive(Clone, Copy)]
pub struct Lanes<V>(u64, PhantomData<V>);

impl<V: Vector> Lanes<V> {
    /// Creates a set from a mask with [`Vector::LANE_BITS`] bits per lane. A lane's bits must be all set or all clear.
    #[inline(always)]
    pub(super) fn new(bits: u64) -> Self {
        Lanes(bits, PhantomData)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (!self.is_empty()).then(|| (self.0.trailing_zeros() / V::LANE_BITS) as usize)
    }
}

impl<V: Vector> BitOr for Lanes<V> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Lanes::new(self.0 | other.0)
    }
}

impl<V: Vector> Iterator for Lanes<V> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (first, one_lane) = (self.first()?, (1 << V::LANE_BITS) - 1);
        self.0 ^= one_lane << self.0.trailing_zeros();
        Some(first)
    }
}
