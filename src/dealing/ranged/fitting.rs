//! Checks that ranges can be dealt together, and prepares their hands and weights.

use croupier_core::cards::Hand;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Combo;
use crate::dealing::DealError;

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
fn single_hands(seats: &[Vec<Combo>]) -> Hand {
    seats.iter().filter(|range| range.len() == 1).fold(Hand::EMPTY, |cards, range| cards | range[0].hand)
}

/// Scales the weights so that the largest is 1, since only their ratios matter. The floor keeps a product of
/// ten weights from underflowing to zero.
pub fn scale_weights(range: &mut [Combo]) {
    let heaviest = range.iter().map(|combo| combo.weight).fold(0.0, f64::max);
    range.iter_mut().for_each(|combo| combo.weight = scaled(combo.weight, heaviest));
}

pub fn scaled(weight: f64, heaviest: f64) -> f64 {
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
