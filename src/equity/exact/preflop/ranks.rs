//! Counts the showdowns between shapes as if flushes did not exist.

use croupier_core::kernels::score::{HandColumns, Scores};
use croupier_core::kernels::{Column, ROWS};
use croupier_core::ranking::{Category, Score, TIER_SHIFT};
use itertools::izip;

use super::Counts;
use super::shapes::{Grouping, Shape};
use crate::equity::exact::runouts::{BoardKinds, copies};
use crate::equity::spot::Spot;

/// The score of each pair of ranks on each plain kind of board. Pairs that no range has are left empty.
pub struct RankScores([[Vec<Score>; 13]; 13]);

impl RankScores {
    pub fn new(spot: &Spot, kinds: &BoardKinds, shapes: &[Shape]) -> RankScores {
        let (mut table, mut columns) = (RankScores(Default::default()), [Column::default(); 7]);
        let mut scores = Scores::default();
        for &Shape { ranks: [high, low], .. } in shapes {
            // A plain board has at most two cards of a suit, so these cards cannot make a flush.
            columns[0].fill(4 * high as u8 + 1);
            columns[1].fill(4 * low as u8 + 2);
            for boards in &kinds.plain_boards.0 {
                columns[2..].copy_from_slice(boards);
                HandColumns::new(spot.game, &columns, 0..2, 2..7).score(spot.level, ROWS, &mut scores);
                table.0[high][low].extend(scores.0);
            }
        }
        table
    }

    pub fn of(&self, shape: Shape) -> &[Score] {
        &self.0[shape.ranks[0]][shape.ranks[1]]
    }

    /// Counts the first seat's shape number `row` against each shape of the second seat.
    pub fn count(
        &self,
        spot: &Spot,
        kinds: &BoardKinds,
        grouping: &Grouping,
        row: usize,
        counts: &mut Counts,
    ) {
        let (first, mut ways) = (grouping.shapes[row], Vec::new());
        for (pair, &second) in (row * grouping.shapes.len()..).zip(&grouping.shapes) {
            let weight = grouping.weights[pair];
            if weight == 0.0 {
                continue;
            }
            let mut left = copies(spot.live);
            first.ranks.into_iter().chain(second.ranks).for_each(|rank| left[rank] -= 1);
            kinds.weigh_plain(left, &mut ways);
            spot.level.accelerate(
                #[inline(always)]
                || {
                    let [ours, theirs] = [self.of(first), self.of(second)];
                    counts.boards[pair] = [
                        boards_where(&ways, ours, theirs, |ours, theirs| ours < theirs),
                        boards_where(&ways, ours, theirs, |ours, theirs| ours > theirs),
                        boards_where(&ways, ours, theirs, |ours, theirs| ours == theirs),
                    ];
                    for (totals, scores) in counts.categories.iter_mut().zip([ours, theirs]) {
                        for category in Category::ALL {
                            let least = Score::floor_of(spot.game.rules(), category);
                            let boards =
                                boards_where(&ways, scores, scores, |score, _| tier(score) == tier(least));
                            totals[category as usize] += weight * f64::from(boards);
                        }
                    }
                },
            );
        }
    }
}

#[inline(always)]
fn boards_where(ways: &[u32], ours: &[Score], theirs: &[Score], test: impl Fn(Score, Score) -> bool) -> i32 {
    izip!(ways, ours, theirs)
        .map(|(&ways, &ours, &theirs)| if test(ours, theirs) { ways as i32 } else { 0 })
        .sum()
}

#[inline(always)]
fn tier(score: Score) -> u32 {
    u32::from(score) >> TIER_SHIFT
}
