//! Computes exact equity for hold'em ranges, in time linear in the sizes of the two widest (the swept ranges).
//!
//! On each board, up to suit isomorphism, every hand is scored once, and hands that tie are grouped into a rung. A hand
//! beats all the weight on lower rungs, minus the weight of the hands that share a card with it. A running total for
//! each card gives that correction. The hands of any other seats are enumerated, and the rungs are swept from worst to
//! best for each such tuple.

mod climb;
mod plan;

use climb::Sweep;
use croupier_core::cards::{Hand, binomial};
use croupier_core::game::Choice;
use itertools::Itertools;
use plan::{SweepPlan, divide};

use super::enumerate::scoring_cost_factor;
use super::tuples::Tuples;
use crate::dealing::each_choice;
use crate::equity::spot::Spot;
use crate::equity::tally::Tally;
use crate::ranges::holdem::holes::COMBINATIONS;
use crate::run::Cancelled;

// The costs below are nanoseconds on one thread. They are compared with those in `enumerate`, and are just as rough.
/// The cost of finding that a board is suit-isomorphic to another.
const SKIP_BOARD: f64 = 10.0;
/// The cost of scoring a hand on a board and finding its rung.
const PLACE_HAND: f64 = 4.0;
/// The cost of clearing the rungs and sweeping them once.
const CLIMB: f64 = 2_000.0;
/// The cost of adding a hand's weight to its rung.
const WEIGH_HAND: f64 = 4.0;
/// The smallest share of the weight that may remain after subtracting the hands that share a card. At this share,
/// twelve of an `f64`'s sixteen digits survive. Below it, hands are paired one by one instead.
pub const MIN_UNBLOCKED_SHARE: f64 = 1e-4;
/// The number of tuples that share one scoring of a board.
const BATCH: usize = 64;

fn tuples<'a>(spot: &'a Spot, seats: &[usize]) -> Tuples<'a> {
    Tuples::new(seats.iter().map(|&seat| &spot.seats[seat][..]))
}

/// Estimates the time that `run` takes, in nanoseconds. Returns `None` for Omaha, which cannot be swept.
pub fn cost(spot: &Spot) -> Option<f64> {
    let (swept, others) = divide(spot);
    let hands = swept.iter().map(|&seat| spot.seats[seat].len()).sum::<usize>().min(COMBINATIONS) as f64;
    let [tuples, _] = tuples(spot, &others).expected();
    let batches = (tuples / BATCH as f64).ceil();
    let play =
        batches * PLACE_HAND * scoring_cost_factor(spot) * hands + tuples * (CLIMB + WEIGH_HAND * hands);
    let board = batches * SKIP_BOARD + play / spot.symmetry.size() as f64;
    (spot.game.choice() != Choice::TwoAndThree)
        .then(|| binomial(spot.live.len(), spot.to_draw) as f64 * board)
}

/// Returns the tally, and the number of ways to give every seat a hand.
pub fn run(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    let (plan, cards) = (SweepPlan::new(spot), spot.live.by_suit().map(Hand::from).collect_vec());
    let mut tuples = tuples(spot, &plan.others);
    let batches = std::iter::from_fn(|| {
        let before = tuples.share_done();
        Some((tuples.next_batch(BATCH, Some)?, before..tuples.share_done()))
    });
    // A job plays one batch of tuples on all the boards that start with the same drawn cards.
    let jobs = batches.flat_map(|batch| {
        let firsts = (0..cards.len()).combinations(spot.to_draw / 2);
        firsts.enumerate().map(move |(place, first)| (batch.clone(), first, place == 0))
    });
    let all_boards = binomial(cards.len(), spot.to_draw) as f64;
    let (mut total, mut ways, mut share_done) = (Tally::new(spot), 0, 0.0);
    spot.run.in_order::<_, (Tally, u64, f64), Cancelled>(
        jobs,
        |((batch, shares), first, is_first), result| {
            let (mut sweep, mut boards) = (Sweep::new(&plan), 0);
            let drawn = first.iter().fold(Hand::EMPTY, |drawn, &at| drawn | cards[at]);
            let later = &cards[first.last().map_or(0, |last| last + 1)..];
            each_choice(later, spot.to_draw - first.len(), drawn, &mut |drawn| {
                if let Some(alike) = spot.symmetry.orbit_size(&[drawn]).filter(|_| !spot.run.is_cancelled()) {
                    spot.level.accelerate(
                        #[inline(always)]
                        || sweep.play(drawn, alike as f64, &batch),
                    );
                    boards += alike;
                }
            });
            let ways = batch.iter().filter(|_| is_first).map(|tuple| plan.pairs_without(tuple.cards())).sum();
            let share = (shares.end - shares.start) * boards as f64 / all_boards;
            *result = (sweep.tally, ways, share);
        },
        |(tally, more_ways, share)| {
            total.add(tally);
            (ways, share_done) = (ways + *more_ways, share_done + *share);
            spot.report_progress(share_done);
            Ok(())
        },
    )?;
    Ok((total, ways))
}
