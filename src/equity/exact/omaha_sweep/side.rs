//! The data of an Omaha sweep that is the same on every board.

use croupier_core::cards::{Card, Hand};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::dealing::Combo;
use crate::equity::spot::Spot;
use crate::ranges::holdem::holes;

/// Weights are whole numbers of this, so that subtracting them loses nothing. A million hands still fit an `i64`.
pub const UNIT: f64 = 1.0 / (1u64 << 40) as f64;

/// One seat's hands of `CARDS` cards, in the order of its range.
pub struct Side<const CARDS: usize> {
    pub weights: Vec<i64>,
    /// The numbers of each hand's pairs of cards.
    pub pairs: Vec<u16>,
    /// The numbers of each hand's subsets: first those of even size, and then as many of odd size.
    subsets: Vec<u32>,
}

pub struct Sides<const CARDS: usize> {
    pub seats: [Side<CARDS>; 2],
    /// How many numbers of subsets there are.
    pub subsets: usize,
}

/// Returns the subsets of `hand`, those of even size first.
fn subsets_of(hand: Hand) -> impl Iterator<Item = u64> {
    let smaller = move |&subset: &u64| Some(subset.checked_sub(1)? & hand.mask());
    let of_parity = move |parity| {
        std::iter::successors(Some(hand.mask()), smaller)
            .filter(move |subset| subset.count_ones() % 2 == parity)
    };
    of_parity(0).chain(of_parity(1))
}

impl<const CARDS: usize> Sides<CARDS> {
    pub fn new(spot: &Spot) -> Self {
        // A subset that only one seat can hold removes nothing. All of those share that seat's number, 0 or 1.
        let all = |seat: usize| spot.seats[seat].iter().flat_map(|combo| subsets_of(combo.hand));
        let narrower = usize::from(spot.seats[1].len() < spot.seats[0].len());
        let (mut numbers, mut subsets): (FxHashMap<u64, Option<u32>>, _) =
            (all(narrower).map(|subset| (subset, None)).collect(), 2);
        for subset in all(1 - narrower) {
            if let Some(number @ None) = numbers.get_mut(&subset) {
                (*number, subsets) = (Some(subsets), subsets + 1);
            }
        }
        let pairs = |combo: &Combo| {
            let ids = combo.hand.by_suit().map(Card::id).collect_vec();
            ids.into_iter()
                .array_combinations()
                .map(|[first, second]| holes::number_of_ids(first, second) as u16)
        };
        let side = |seat: usize| Side {
            weights: spot.seats[seat].iter().map(|combo| (combo.weight / UNIT).round() as i64).collect(),
            pairs: spot.seats[seat].iter().flat_map(pairs).collect(),
            subsets: all(seat)
                .map(|subset| numbers.get(&subset).copied().flatten().unwrap_or(seat as u32))
                .collect(),
        };
        Sides { seats: [side(0), side(1)], subsets: subsets as usize }
    }

    /// Returns the number of ways to give both seats a hand.
    pub fn pairs_of_hands(&self) -> u64 {
        let ([first, second], mut totals) = (&self.seats, vec![0; self.subsets]);
        (0..second.weights.len()).for_each(|hand| second.add(hand, 1, &mut totals, 1));
        (0..first.weights.len()).map(|hand| first.beside(hand, &totals) as u64).sum()
    }
}

impl<const CARDS: usize> Side<CARDS> {
    pub const PAIRS: usize = CARDS * (CARDS - 1) / 2;

    /// Returns the hand's subsets of even size, and those of odd size.
    #[inline(always)]
    pub fn subsets(&self, hand: usize) -> (&[u32], &[u32]) {
        self.subsets[hand << CARDS..][..1 << CARDS].split_at(1 << (CARDS - 1))
    }

    /// Adds `weight` to the total of each of the hand's subsets. The totals are `stride` apart.
    #[inline(always)]
    pub fn add(&self, hand: usize, weight: i64, totals: &mut [i64], stride: usize) {
        for &subset in &self.subsets[hand << CARDS..][..1 << CARDS] {
            totals[subset as usize * stride] = totals[subset as usize * stride].wrapping_add(weight);
        }
    }

    /// Returns the weight, in the other seat's `totals`, of the hands that share no card with this one.
    #[inline(always)]
    pub fn beside(&self, hand: usize, totals: &[i64]) -> i64 {
        let (even, odd) = self.subsets(hand);
        even.iter().zip(odd).fold(0, |sum: i64, (&even, &odd)| {
            sum.wrapping_add(totals[even as usize]).wrapping_sub(totals[odd as usize])
        })
    }
}
