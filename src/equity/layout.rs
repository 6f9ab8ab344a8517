use std::ops::Range;

use croupier_core::cards::{Card, binomial};

use super::showdowns::{Counter, Showdowns};
use super::spot::{Combo, Spot, single_hands};

/// Where each card of a deal stands. The columns are: dead cards, the seats' known cards or chosen hands, the board
/// so far; and then those that come from the deck, the rest of the board and of each seat. The order is part of
/// what a seed means.
pub struct Layout<'a> {
    spot: &'a Spot,
    /// The column of each card that is the same in every deal.
    certain: Vec<(usize, Card)>,
    /// The seats that choose among some hands, and the first column of each.
    pub choosing: Vec<(&'a [Combo], usize)>,
    /// The columns that come from the deck: the board's, and then each seat's.
    pub dealt: Vec<Range<usize>>,
    holes: Vec<Vec<usize>>,
    board: Range<usize>,
}

impl<'a> Layout<'a> {
    pub fn new(spot: &'a Spot) -> Layout<'a> {
        let unreserved = spot.live - single_hands(&spot.seats);
        let is_random = |range: &[Combo]| {
            range.len() > 1
                && range.len() as u64 == binomial(unreserved.len(), 2)
                && range.iter().all(|combo| combo.weight == 1.0 && (combo.hand - unreserved).is_empty())
        };
        let known = |range: &Vec<Combo>| if is_random(range) { 0 } else { range[0].hand.len() };
        let dead = spot.game.rules().deck().cards() - spot.live - spot.board;
        let board_start = dead.len() + spot.seats.iter().map(known).sum::<usize>();
        let board = board_start..board_start + spot.board.len() + spot.to_draw;

        let mut layout = Layout {
            spot,
            certain: dead.iter().enumerate().chain(board.clone().zip(spot.board)).collect(),
            choosing: Vec::new(),
            dealt: Vec::new(),
            holes: Vec::new(),
            board,
        };
        layout.dealt.push(layout.board.end - spot.to_draw..layout.board.end);
        let (mut held, mut dealt) = (0..dead.len(), layout.board.clone());
        for (range, unknown) in spot.seats.iter().zip(&spot.unknown) {
            held = held.end..held.end + known(range);
            dealt = dealt.end..dealt.end + range[0].hand.len() + unknown - held.len();
            match range[..] {
                _ if held.is_empty() => {}
                [only] => layout.certain.extend(held.clone().zip(only.hand)),
                _ => layout.choosing.push((range, held.start)),
            }
            layout.holes.push(held.clone().chain(dealt.clone()).collect());
            layout.dealt.push(dealt.clone());
        }
        layout
    }

    /// One whose certain cards are in place.
    pub fn counter(&self) -> Counter<'a> {
        let cards = self.dealt.last().map_or(0, |last| last.end);
        let mut showdowns = Showdowns::new(self.spot, cards, self.holes.clone(), self.board.clone());
        self.certain.iter().for_each(|&(column, card)| showdowns.columns[column].fill(card.id()));
        Counter::new(showdowns)
    }
}
