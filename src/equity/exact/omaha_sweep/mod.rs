//! Computes exact equity for two Omaha ranges, in time linear in their sizes.
//!
//! On each board the hands are sorted by score, and the second range's weight is added up from worst to best. A hand
//! beats that running total, less the hands that share a card with it. Those are removed by inclusion and exclusion:
//! the total is kept for every subset of a hand's cards, and subsets of odd size count against those of even size.

mod board;
mod side;

use board::BoardSweep;
use croupier_core::cards::binomial;
use croupier_core::game::Choice;
use side::Sides;

use super::runouts::each_runout;
use crate::equity::spot::Spot;
use crate::equity::tally::Tally;
use crate::run::Cancelled;

// The costs below are nanoseconds on one thread. They are compared with those in `enumerate`, and are just as rough.
/// The cost of scoring and sorting the pairs of cards on one board.
const SET_UP_BOARD: f64 = 25_000.0;
/// The cost of one subset of one hand on one board, in Omaha and in hi-lo.
const VISIT_SUBSET: [f64; 2] = [3.0, 13.0];
/// The target length of a job: long enough that threads seldom synchronise, and short enough to cancel promptly.
const JOB: f64 = 30e6;
/// The most subsets that the two ranges' hands may have in all, in Omaha and in hi-lo. This bounds the memory.
const MOST_SUBSETS: [usize; 2] = [20_000_000, 9_000_000];
/// The lightest weight that keeps seven digits when it is rounded to a whole number of [`side::UNIT`].
const LIGHTEST: f64 = 1e-5;

fn subsets(spot: &Spot) -> usize {
    spot.seats.iter().map(|range| range.len() << spot.seating.hole).sum()
}

fn cost_of_board(spot: &Spot) -> f64 {
    SET_UP_BOARD + subsets(spot) as f64 * VISIT_SUBSET[usize::from(spot.game.is_hi_lo())]
}

/// Estimates the time that `run` takes, in nanoseconds. Returns `None` if this method cannot count `spot`.
pub fn cost(spot: &Spot) -> Option<f64> {
    let applies = spot.seats.len() == 2
        && spot.game.choice() == Choice::TwoAndThree
        && subsets(spot) <= MOST_SUBSETS[usize::from(spot.game.is_hi_lo())]
        && spot.seats.iter().flatten().all(|combo| combo.weight >= LIGHTEST);
    let boards = binomial(spot.live.len(), spot.to_draw) as f64 / spot.symmetry.size() as f64;
    // Numbering the subsets costs about as much as ten boards.
    applies.then(|| (boards + 10.0) * cost_of_board(spot))
}

/// Returns the tally, and the number of ways to give both seats a hand.
pub fn run(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    match spot.seating.hole {
        4 => run_with::<4>(spot),
        5 => run_with::<5>(spot),
        _ => run_with::<6>(spot),
    }
}

fn run_with<const CARDS: usize>(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    let (sides, mut runouts) = (Sides::<CARDS>::new(spot), Vec::new());
    each_runout(spot.board, spot.live, |drawn| {
        runouts.extend(spot.symmetry.orbit_size(&[drawn]).map(|alike| (drawn, alike)))
    });
    let (mut total, mut done) = (Tally::new(spot), 0);
    spot.run.in_order::<_, (Tally, usize), Cancelled>(
        runouts.chunks((JOB / cost_of_board(spot)).ceil() as usize),
        |runouts, result| {
            let mut sweep = BoardSweep::new(spot, &sides);
            for &(drawn, alike) in runouts {
                spot.level.accelerate(
                    #[inline(always)]
                    || sweep.play(drawn, alike as f64),
                );
            }
            *result = (sweep.tally, runouts.len());
        },
        |(tally, boards)| {
            total.add(tally);
            done += *boards;
            spot.report_progress(done as f64 / runouts.len() as f64);
            Ok(())
        },
    )?;
    Ok((total, sides.pairs_of_hands()))
}
