//! Lists of hold'em hands that are scored together.

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::HAND;
use croupier_core::game::Game;
use croupier_core::kernels::score::{HandColumns, Scores};
use croupier_core::kernels::{Column, ROWS, VectorLevel};
use croupier_core::ranking::Score;

use crate::ranges::holdem::holes::{COMBINATIONS, IDS, hand};

/// A list of hold'em hands, laid out for scoring in batches.
#[derive(Default)]
pub struct HoleList {
    pub numbers: Vec<u16>,
    pub hands: Vec<Hand>,
    batches: Vec<[Column; 2]>,
}

impl FromIterator<usize> for HoleList {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> HoleList {
        let numbers: Vec<_> = numbers.into_iter().map(|number| number as u16).collect();
        let batches = numbers.chunks(ROWS).map(|numbers| {
            let mut batch = [Column::default(); 2];
            for (row, &number) in numbers.iter().enumerate() {
                [batch[0][row], batch[1][row]] = IDS[usize::from(number)];
            }
            batch
        });
        let hands = numbers.iter().map(|&number| hand(number.into())).collect();
        HoleList { batches: batches.collect(), hands, numbers }
    }
}

/// Reusable buffers for scoring lists of hands, in a game in which any five cards may play.
pub struct HoleScorer {
    game: Game,
    level: VectorLevel,
    columns: [Column; HAND.most],
    scores: [Scores; COMBINATIONS.div_ceil(ROWS)],
}

impl HoleScorer {
    pub fn new(game: Game, level: VectorLevel) -> HoleScorer {
        HoleScorer { game, level, columns: Default::default(), scores: Default::default() }
    }

    /// Scores each hand of `list` with the five `others`. The score is meaningless for a hand that holds one of them.
    #[inline]
    pub fn score(&mut self, list: &HoleList, others: Hand) -> &[Score] {
        let HoleScorer { game, level, columns, scores } = self;
        columns[2..].iter_mut().zip(others.by_suit()).for_each(|(column, card)| column.fill(card.id()));
        for ((batch, hands), scores) in list.batches.iter().zip(list.hands.chunks(ROWS)).zip(&mut *scores) {
            columns[..2].copy_from_slice(batch);
            HandColumns::new(*game, columns, 0..2, 2..HAND.most).score(*level, hands.len(), scores);
        }
        &bytemuck::cast_slice(scores)[..list.hands.len()]
    }
}
