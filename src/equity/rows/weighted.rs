//! Plays hands against one weighted range, either one at a time or all at once.
//!
//! The choice of method depends on the earlier rows, so both must give bit-identical results. They do, because the
//! weights are converted to integers. A win is worth two points, and a tie one.

use std::sync::LazyLock;

use croupier_core::cards::{Hand, binomial};
use croupier_core::game::Game;
use croupier_core::kernels::VectorLevel;
use croupier_core::ranking::Score;

use crate::dealing::Combo;
use crate::equity::exact::runouts::each_runout;
use crate::equity::exact::sweep::MIN_UNBLOCKED_SHARE;
use crate::equity::exact::symmetry::Symmetry;
use crate::equity::holdem::by_card::ByCard;
use crate::equity::holdem::ladder::Ladder;
use crate::equity::holdem::scorer::{HoleList, HoleScorer};
use crate::equity::spot::BOARD;
use crate::ranges::holdem::holes;
use crate::ranges::holdem::holes::{COMBINATIONS, IDS};
use crate::run::Run;

/// The integer that represents a weight of 1. It is as precise as an `f64`, and a river's points still fit in 64 bits.
const ONE: f64 = (1u64 << 52) as f64;

static EVERY_HAND: LazyLock<HoleList> = LazyLock::new(|| (0..COMBINATIONS).collect());

pub struct Weighted {
    game: Game,
    level: VectorLevel,
    list: HoleList,
    /// The integer weight of each hand, in the order of `list`.
    weights: Vec<u64>,
}

#[inline(always)]
fn points(ours: Score, theirs: Score) -> u32 {
    u32::from(ours > theirs) + u32::from(ours >= theirs)
}

impl Weighted {
    /// Converts `combos` to integer weights. Their largest weight must be 1.
    pub fn new(game: Game, combos: &[Combo]) -> Weighted {
        Weighted {
            game,
            level: VectorLevel::current(),
            list: combos.iter().map(|combo| holes::number(combo.hand)).collect(),
            weights: combos.iter().map(|combo| (combo.weight * ONE).round() as u64).collect(),
        }
    }

    /// Returns each hand and its weight.
    #[inline(always)]
    pub fn hands(&self) -> impl Iterator<Item = (Hand, u64)> {
        self.list.hands.iter().copied().zip(self.weights.iter().copied())
    }

    /// Returns the points that `hole` would get by winning every deal. Returns `None` if `hole` and `board` block the
    /// whole range, or leave too little weight for integer weights to be accurate.
    pub fn most_points(&self, hole: Hand, board: Hand) -> Option<u128> {
        let live = self.hands().map(|(hand, weight)| weight * u64::from((hand & (hole | board)).is_empty()));
        let live = self.level.accelerate(
            #[inline(always)]
            || live.sum::<u64>(),
        );
        let runouts = binomial(self.game.rules().deck().size() - 4 - board.len(), BOARD - board.len());
        (live as f64 >= MIN_UNBLOCKED_SHARE * ONE).then(|| 2 * u128::from(live) * u128::from(runouts))
    }

    /// Returns the points of `hole` against the range on a flop, a turn or a river.
    pub fn points(&self, hole: Hand, board: Hand) -> u128 {
        let mut scorer = HoleScorer::new(self.game, self.level);
        let live = self.game.rules().deck().cards() - hole - board;
        self.level.accelerate(
            #[inline(always)]
            || match board.len() {
                BOARD => self.on_a_river(&mut scorer, hole, board).into(),
                4 => {
                    let mut sum = 0;
                    for river in live.by_suit() {
                        sum += u128::from(self.on_a_river(&mut scorer, hole, board | river.into()));
                    }
                    sum
                }
                _ => self.on_a_flop(&mut scorer, hole, board, live),
            },
        )
    }

    /// Returns the points on a river, using one SIMD lane for each hand of the range.
    #[inline(always)]
    fn on_a_river(&self, scorer: &mut HoleScorer, hole: Hand, board: Hand) -> u64 {
        let (ours, mut sum) = (self.game.score_valid(hole, board), 0);
        for ((hand, weight), &theirs) in self.hands().zip(scorer.score(&self.list, board)) {
            let weight = if (hand & (hole | board)).is_empty() { weight } else { 0 };
            sum += weight * u64::from(points(ours, theirs));
        }
        sum
    }

    /// Returns the points on a flop, using one SIMD lane for each run-out. A run-out is two cards, so it can be scored
    /// like a hand.
    #[inline(always)]
    fn on_a_flop(&self, scorer: &mut HoleScorer, hole: Hand, board: Hand, live: Hand) -> u128 {
        let (runouts, mut sum) = (&*EVERY_HAND, 0);
        let ours = scorer.score(runouts, hole | board).to_vec();
        for (hand, weight) in self.hands().filter(|&(hand, _)| (hand - live).is_empty()) {
            let (theirs, mut won) = (scorer.score(runouts, hand | board), 0);
            for ((&drawn, &ours), &theirs) in runouts.hands.iter().zip(&ours).zip(theirs) {
                won += if (drawn - (live - hand)).is_empty() { points(ours, theirs) } else { 0 };
            }
            sum += u128::from(weight) * u128::from(won);
        }
        sum
    }

    /// Returns the points of every hand, by hand number. `symmetry` must preserve both the range and the board.
    pub fn points_of_all(&self, board: Hand, symmetry: &Symmetry, run: &Run) -> Vec<u128> {
        let (live, mut weights) = (self.game.rules().deck().cards() - board, [0; COMBINATIONS]);
        self.hands().for_each(|(hand, weight)| weights[holes::number(hand)] = weight);
        let (mut ladder, mut below) = (Ladder::new(self.game, self.level), Vec::new());
        let mut sums = vec![0; COMBINATIONS];
        each_runout(board, live, |drawn| {
            let Some(alike) = symmetry.orbit_size(&[drawn]).filter(|_| !run.is_cancelled()) else { return };
            ladder.place(&EVERY_HAND, board | drawn);
            below.clear();
            below.resize(ladder.scores().len() + 1, ByCard::default());
            ladder
                .standings()
                .for_each(|(number, rung)| below[rung + 1].insert(IDS[number], weights[number]));
            for rung in 1..below.len() {
                let (lower, this) = below.split_at_mut(rung);
                this[0].add(&lower[rung - 1]);
            }
            for (number, rung) in ladder.standings() {
                let beaten = below[rung].beside(IDS[number], 0);
                let points = beaten + below[rung + 1].beside(IDS[number], weights[number]);
                sums[number] += u128::from(alike) * u128::from(points);
            }
        });
        // A canonical run-out credited each hand's points to only one of that hand's suit permutations, so average over
        // all of them.
        let pooled =
            |number| symmetry.renamings_of(holes::hand(number)).map(|hand| sums[holes::number(hand)]);
        (0..COMBINATIONS).map(|number| pooled(number).sum::<u128>() / u128::from(symmetry.size())).collect()
    }
}
