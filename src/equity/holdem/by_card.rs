//! Per-card weight totals of a set of hands, so that card removal takes constant time.

use std::ops::{Add, Sub};

const LANES: usize = 8;
const PLACES: usize = 56;
const IN_ALL: usize = PLACES - 1;

/// The total weight of the hands that hold each card, by card id. The last entry is the weight of all the hands.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct ByCard<T>([T; PLACES]);

impl<T: Copy + Default> Default for ByCard<T> {
    #[inline(always)]
    fn default() -> Self {
        ByCard([T::default(); PLACES])
    }
}

impl<T: Copy + Add<Output = T> + Sub<Output = T>> ByCard<T> {
    #[inline(always)]
    pub fn insert(&mut self, [high, low]: [u8; 2], weight: T) {
        for place in [high.into(), low.into(), IN_ALL] {
            self.0[place] = self.0[place] + weight;
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, &theirs)| *ours = *ours + theirs);
    }

    #[inline(always)]
    pub fn total(&self) -> T {
        self.0[IN_ALL]
    }

    /// Returns the weight of the hands that share no card with the given hand. `own` is that hand's weight in the set.
    /// It is added back because it is subtracted twice, once for each card.
    #[inline(always)]
    pub fn beside(&self, [high, low]: [u8; 2], own: T) -> T {
        self.total() + own - self.0[usize::from(high)] - self.0[usize::from(low)]
    }
}

/// Returns the weight of the pairs of hands, one from each set, that share no card. Each set is given as two running
/// totals, and is the second minus the first. `twins` is the weight of the pairs whose two hands are the same.
///
/// The sums use a fixed number of SIMD lanes, so they round the same way at every vector level.
#[inline(always)]
pub fn pairs(ours: [&ByCard<f64>; 2], theirs: [&ByCard<f64>; 2], twins: f64) -> f64 {
    let product = |at: usize| (ours[1].0[at] - ours[0].0[at]) * (theirs[1].0[at] - theirs[0].0[at]);
    let mut lanes = [0.0; LANES];
    for start in (0..PLACES).step_by(LANES) {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += product(start + lane);
        }
    }
    let halves: [f64; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    2.0 * product(IN_ALL) - ((halves[0] + halves[2]) + (halves[1] + halves[3])) + twins
}
