//! The 1,326 hold'em hands by number, and lists of them that are scored together.

use crate::cards::{Card, Hand};
use crate::game::Game;
use crate::game::sizes::HAND;
use crate::kernels::score::{Holding, Scores};
use crate::kernels::{Column, ROWS, VectorLevel};
use crate::ranking::Score;

/// All hold'em hands.
pub const COMBINATIONS: usize = 1326;

/// The higher id and the lower one of each hand, in PioSolver's order.
pub static IDS: [[u8; 2]; COMBINATIONS] = {
    let (mut ids, mut number) = ([[1, 0]; COMBINATIONS], 1);
    while number < COMBINATIONS {
        let [high, low] = ids[number - 1];
        ids[number] = if low + 1 < high { [high, low + 1] } else { [high + 1, 0] };
        number += 1;
    }
    ids
};

/// Of two different ids, in either order.
#[inline]
pub fn number_of_ids(first: u8, second: u8) -> usize {
    let (high, low) = (usize::from(first.max(second)), usize::from(first.min(second)));
    high * (high - 1) / 2 + low
}

/// Of two cards.
#[inline]
pub fn number(hole: Hand) -> usize {
    let mut ids = hole.by_suit().map(Card::id);
    number_of_ids(ids.next().unwrap_or(1), ids.next().unwrap_or(0))
}

#[inline]
pub fn hand(number: usize) -> Hand {
    IDS[number].into_iter().map(Card::from_valid_id).collect()
}

/// Some of the hands.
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

/// Room to score lists of hands in, for a game in which any five cards may play.
pub struct Scorer {
    game: Game,
    level: VectorLevel,
    columns: [Column; HAND.most],
    scores: [Scores; COMBINATIONS.div_ceil(ROWS)],
}

impl Scorer {
    pub fn new(game: Game, level: VectorLevel) -> Scorer {
        Scorer { game, level, columns: Default::default(), scores: Default::default() }
    }

    /// Each hand's score beside five other cards. It means nothing for a hand that shares one of them.
    #[inline]
    pub fn score(&mut self, list: &HoleList, others: Hand) -> &[Score] {
        let Scorer { game, level, columns, scores } = self;
        columns[2..].iter_mut().zip(others.by_suit()).for_each(|(column, card)| column.fill(card.id()));
        for ((batch, hands), scores) in list.batches.iter().zip(list.hands.chunks(ROWS)).zip(&mut *scores) {
            columns[..2].copy_from_slice(batch);
            Holding::new(*game, columns, 0..2, 2..HAND.most).score(*level, hands.len(), scores);
        }
        &bytemuck::cast_slice(scores)[..list.hands.len()]
    }
}
