//! Dealing to seats that hold ranges.
//!
//! Each seat draws a hand by its weight, and all draw again if any two clash: patching a clash would
//! favour the hands that block least.

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::MOST_SEATS_ON_A_LINE;
use croupier_core::kernels::{Column, VectorLevel, WideDraws};
use croupier_core::random::Words;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::DealError;
use crate::ranges::omaha::{HandSet, IndexedSet, OmahaHands};

/// Ranges are rejected if they give a deal without a clash less often than once in this many tries.
const MOST_TRIES_PER_DEAL: u64 = 100_000;

/// One hand of a range, with its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combo {
    pub hand: Hand,
    pub weight: f64,
}

/// Draws hands for the seats that hold ranges.
#[derive(Debug)]
pub struct RangeDealer {
    seats: Vec<RangeSampler>,
    /// How many cards those seats take in all.
    pub cards: usize,
    /// How many tries a deal takes on average.
    pub tries: f64,
}

/// The hands of a seat's range. Both forms give the same deals.
#[derive(Clone, Copy)]
pub enum SeatRange<'a> {
    /// A list, sorted by mask.
    Listed(&'a [Combo]),
    /// Omaha hands that are too many to list.
    Wide(&'a OmahaHands),
}

/// The most hands that the ranges of one table are listed with, which keeps their memory near 100 MB.
pub const MOST_LISTED: usize = 2_000_000;

/// The hands of a range that have one weight, sorted by mask.
#[derive(Debug)]
enum Group {
    /// Bit masks of temporary card ids.
    Listed(Vec<u64>),
    Wide(IndexedSet),
}

/// Draws hands from one range.
#[derive(Debug)]
struct RangeSampler {
    /// The groups, the heaviest first.
    groups: Vec<Group>,
    /// The cumulative weights of all groups but the last, scaled so that the total weight is 2^64.
    thresholds: Vec<u64>,
    cards: usize,
    /// The bit of each card's temporary id.
    bits: [u64; 52],
}

#[inline]
fn temporary(bits: &[u64; 52], hand: Hand) -> u64 {
    hand.by_suit().map(|card| bits[usize::from(card.id())]).sum()
}

impl RangeSampler {
    fn new(range: SeatRange<'_>, bits: &[u64; 52]) -> RangeSampler {
        let (cards, weighed): (_, Vec<_>) = match range {
            SeatRange::Listed(range) => {
                let heaviest_first =
                    range.iter().sorted_by(|a, b| b.weight.total_cmp(&a.weight)).collect_vec();
                let groups = heaviest_first.chunk_by(|a, b| a.weight == b.weight).map(|group| {
                    let hands = group.iter().map(|combo| temporary(bits, combo.hand)).collect();
                    (group[0].weight * group.len() as f64, Group::Listed(hands))
                });
                (range[0].hand.len(), groups.collect())
            }
            SeatRange::Wide(OmahaHands(sets)) => {
                let group = |(weight, set): &(f64, HandSet)| {
                    (scaled(*weight, sets[0].0) * set.len() as f64, Group::Wide(IndexedSet::new(set.clone())))
                };
                (sets[0].1.size, sets.iter().map(group).collect())
            }
        };
        let (mut sums, groups): (Vec<_>, _) = weighed.into_iter().unzip();
        (1..sums.len()).for_each(|group| sums[group] += sums[group - 1]);
        let total = sums.pop().unwrap_or_default();
        let thresholds = sums.iter().map(|sum| (sum / total * 2f64.powi(64)) as u64).collect();
        RangeSampler { groups, thresholds, cards, bits: *bits }
    }

    #[inline]
    fn draw(&self, draws: &mut WideDraws) -> u64 {
        let drawn = if self.thresholds.is_empty() { 0 } else { draws.wide_word() };
        match &self.groups[self.thresholds.partition_point(|&threshold| threshold <= drawn)] {
            Group::Listed(hands) => hands[draws.below(hands.len())],
            Group::Wide(hands) => temporary(&self.bits, hands.nth(draws.below(hands.set.len()))),
        }
    }
}

impl RangeDealer {
    /// Creates a dealer for `ranges`. `bits` has the bit of each card's temporary id in the stock.
    pub fn new(ranges: &[SeatRange<'_>], bits: &[u64; 52]) -> Result<RangeDealer, DealError> {
        const TRIAL_DEALS: u64 = 30;
        let seats = ranges.iter().map(|&range| RangeSampler::new(range, bits)).collect_vec();
        let dealer = RangeDealer { cards: seats.iter().map(|seat| seat.cards).sum(), seats, tries: 1.0 };
        // The trial uses a fixed seed, so that whether the ranges are rejected does not depend on the user's seed.
        let (mut draws, mut deals) = (WideDraws::new(VectorLevel::current(), 0, u64::MAX), 0);
        let tries = (1..=TRIAL_DEALS * MOST_TRIES_PER_DEAL).find(|_| {
            deals += u64::from(dealer.try_hands(&mut draws, &mut [0; MOST_SEATS_ON_A_LINE]));
            deals == TRIAL_DEALS
        });
        Ok(RangeDealer {
            tries: tries.ok_or(DealError::NearlyAlwaysClash)? as f64 / TRIAL_DEALS as f64,
            ..dealer
        })
    }

    /// Tries once to give each seat a hand. Returns false at the first clash.
    #[inline]
    fn try_hands(&self, draws: &mut WideDraws, hands: &mut [u64]) -> bool {
        let mut taken = 0;
        self.seats.iter().zip(hands).all(|(seat, hand)| {
            *hand = seat.draw(draws);
            let is_free = *hand & taken == 0;
            taken |= *hand;
            is_free
        })
    }

    /// Fills the first `rows` rows of a batch, with each hand's highest card first.
    pub fn fill(&self, mut draws: WideDraws, rows: usize, columns: &mut [Column]) {
        let mut hands = [0; MOST_SEATS_ON_A_LINE];
        for row in 0..rows {
            while !self.try_hands(&mut draws, &mut hands) {}
            let mut places = columns[..self.cards].iter_mut().rev();
            for (seat, &(mut hand)) in self.seats.iter().zip(&hands).rev() {
                for column in places.by_ref().take(seat.cards) {
                    (column[row], hand) = (hand.trailing_zeros() as u8, hand & hand.wrapping_sub(1));
                }
            }
        }
    }
}

/// Checks that the seats can all be dealt at once, and drops the hands that another seat's only hand rules out.
pub fn fit_together(seats: &mut [Vec<Combo>]) -> Result<(), DealError> {
    check_dealable(seats)?;
    reserve_single_hands(seats);
    seats.iter_mut().for_each(|range| scale_weights(range));
    Ok(())
}

/// Removes from the other ranges every hand that clashes with a seat that has only one hand. This repeats,
/// because it may leave more such seats. If a valid deal exists, no range becomes empty.
fn reserve_single_hands(seats: &mut [Vec<Combo>]) {
    let mut reserved = Hand::EMPTY;
    while single_hands(seats) != reserved {
        reserved = single_hands(seats);
        for range in seats.iter_mut().filter(|range| range.len() > 1) {
            range.retain(|combo| (combo.hand & reserved).is_empty());
        }
    }
}

/// Returns the cards of the seats that have only one hand.
pub fn single_hands(seats: &[Vec<Combo>]) -> Hand {
    seats.iter().filter(|range| range.len() == 1).fold(Hand::EMPTY, |cards, range| cards | range[0].hand)
}

/// Scales the weights so that the largest is 1, since only their ratios matter. The floor keeps a product of
/// ten weights from underflowing to zero.
pub fn scale_weights(range: &mut [Combo]) {
    let heaviest = range.iter().map(|combo| combo.weight).fold(0.0, f64::max);
    range.iter_mut().for_each(|combo| combo.weight = scaled(combo.weight, heaviest));
}

fn scaled(weight: f64, heaviest: f64) -> f64 {
    (weight / heaviest).max(1e-30)
}

/// Checks that a deal without a clash exists. This is a set packing problem, so the search has a budget.
pub fn check_dealable(seats: &[Vec<Combo>]) -> Result<(), DealError> {
    const RANDOM_TRIES: usize = 20_000;
    const MOST_STEPS: usize = 100_000_000;

    fn search(
        seats: &[&Vec<Combo>],
        taken: Hand,
        dead_ends: &mut FxHashSet<Hand>,
        steps: &mut usize,
    ) -> Result<bool, DealError> {
        let Some((range, rest)) = seats.split_first() else { return Ok(true) };
        *steps = steps.checked_sub(20).ok_or(DealError::NearlyAlwaysClash)?;
        if dead_ends.contains(&taken) {
            return Ok(false);
        }
        *steps = steps.saturating_sub(100 + range.len());
        for combo in range.iter().filter(|combo| (combo.hand & taken).is_empty()) {
            if search(rest, taken | combo.hand, dead_ends, steps)? {
                return Ok(true);
            }
        }
        dead_ends.insert(taken);
        Ok(false)
    }

    if let Some(seat) = seats.iter().position(Vec::is_empty) {
        return Err(DealError::Blocked(seat + 1));
    }
    // A bad first choice can strand the search among wide ranges, where a few random tries succeed at once.
    let mut random = 1u64;
    let mut draw = |taken: Hand, range: &Vec<Combo>| {
        random = random.wrapping_mul(0xd134_2543_de82_ef95);
        let hand = range[(random >> 32) as usize % range.len()].hand;
        (hand & taken).is_empty().then_some(hand | taken)
    };
    let narrowest_first = seats.iter().sorted_by_key(|range| range.len()).collect_vec();
    let is_dealable = (0..RANDOM_TRIES).any(|_| seats.iter().try_fold(Hand::EMPTY, &mut draw).is_some())
        || search(&narrowest_first, Hand::EMPTY, &mut FxHashSet::default(), &mut { MOST_STEPS })?;
    is_dealable.then_some(()).ok_or(DealError::AlwaysClash)
}
