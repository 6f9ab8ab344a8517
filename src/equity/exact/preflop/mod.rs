//! Computes exact equity for two hold'em ranges before the flop, without visiting any actual board.
//!
//! First the ranges play as if flushes did not exist. Then only ranks matter, so there are 91 shapes of hand and 6,175
//! kinds of board. That count is then corrected for each suit, on the boards that have three or more cards of it.
//! There a card matters by its rank and by whether it is of that suit, which makes 338 shapes and 36,608 kinds.

mod flushes;
mod ranks;
mod shapes;

use croupier_core::game::Choice;
use croupier_core::ranking::Category;
use itertools::Itertools;
use ranks::RankScores;
use shapes::{Grouping, Shape};

use super::runouts::BoardKinds;
use crate::equity::Each;
use crate::equity::spot::Spot;
use crate::equity::tally::{self, Tally};
use crate::ranges::holdem::holes;
use crate::run::Cancelled;

// The costs below are nanoseconds on one thread. They are compared with those in `enumerate`, and are just as rough.
const SET_UP: f64 = 2e6;
/// The cost of scoring one shape on every kind of board.
const SCORE_SHAPE: f64 = 80e3;
/// The cost of comparing two shapes on every kind of board.
const COMPARE_SHAPES: f64 = 6e3;

/// What one job adds to the count. A correction for flushes also subtracts.
#[derive(Default)]
struct Counts {
    /// For each pair of shapes, the boards on which the first loses, wins and ties.
    boards: Vec<[i32; 3]>,
    /// For each seat, the weight of the deals in which it ends with each category.
    categories: [[f64; Category::ALL.len()]; 2],
}

/// Estimates the time that `run` takes, in nanoseconds. Returns `None` if this method cannot count `spot`.
pub fn cost(spot: &Spot) -> Option<f64> {
    let applies = spot.seats.len() == 2 && spot.board.is_empty() && spot.holes().all(|cards| cards == 2);
    (applies && spot.game.choice() == Choice::Strongest).then(|| {
        let cost = |suits: &Vec<usize>| {
            let [first, second] = [0, 1].map(|seat| {
                let shapes = spot.seats[seat].iter().cartesian_product(suits);
                shapes.map(|(combo, &suit)| Shape::of(combo.hand, Some(suit))).unique().count() as f64
            });
            (first + second) * SCORE_SHAPE + first * second * COMPARE_SHAPES
        };
        SET_UP + alike_suits(spot).iter().map(cost).sum::<f64>()
    })
}

/// Groups the suits that have the same live ranks, since one correction serves them all.
fn alike_suits(spot: &Spot) -> Vec<Vec<usize>> {
    (0..4).into_group_map_by(|&suit| spot.live.suits()[suit]).into_values().sorted().collect()
}

/// Returns the tally, and the number of ways to give both seats a hand.
pub fn run(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    let kinds = BoardKinds::all();
    let by_ranks = Grouping::new(spot, vec![None]);
    let (scores, families) = (RankScores::new(spot, kinds, &by_ranks.shapes), kinds.suited_families());
    let by_suits = alike_suits(spot).into_iter().map(|suits| suits.into_iter().map(Some).collect());
    let by_suits = by_suits.map(|suits| Grouping::new(spot, suits)).collect_vec();
    let flush_scores = flushes::flush_scores(spot);

    let (mut total, all_jobs) = (Tally::new(spot), by_ranks.shapes.len() + by_suits.len() * families.len());
    let mut jobs_done = 0;
    for grouping in [&by_ranks].into_iter().chain(&by_suits) {
        let mut boards = vec![[0; 3]; grouping.weights.len()];
        spot.run.in_order::<_, Counts, Cancelled>(
            0..if grouping.suit().is_some() { families.len() } else { by_ranks.shapes.len() },
            |job, counts| {
                counts.boards.clear();
                counts.boards.resize(grouping.weights.len(), [0; 3]);
                counts.categories = Default::default();
                match grouping.suit() {
                    None => scores.count(spot, kinds, grouping, job, counts),
                    Some(suit) => {
                        let family = flushes::Family::new(spot, suit, &families[job]);
                        family.correct(spot, grouping, &scores, &flush_scores, counts);
                    }
                }
            },
            |counts| {
                let sums = boards.as_flattened_mut().iter_mut();
                sums.zip(counts.boards.as_flattened()).for_each(|(sum, more)| *sum += more);
                tally::add(total.categories.as_flattened_mut(), counts.categories.as_flattened());
                jobs_done += 1;
                spot.report_progress(f64::from(jobs_done) / all_jobs as f64);
                Ok(())
            },
        )?;
        add_outcomes(spot, grouping, &boards, &mut total);
    }
    Ok((total, by_ranks.pairs_of_hands))
}

fn add_outcomes(spot: &Spot, grouping: &Grouping, boards: &[[i32; 3]], total: &mut Tally) {
    let outcomes = |pair: usize, weight: f64| {
        [0b10, 0b01, 0b11].into_iter().zip(boards[pair].map(|boards| weight * f64::from(boards)))
    };
    for (pair, &weight) in grouping.weights.iter().enumerate() {
        outcomes(pair, weight).for_each(|(winners, weight)| total.outcomes[winners] += weight);
    }
    if spot.each == Some(Each::Hand) {
        grouping.each_pair_of_hands(spot, |first, pair, weight| {
            total.add_to_hand(holes::number(first), outcomes(pair, weight));
        });
    }
}
