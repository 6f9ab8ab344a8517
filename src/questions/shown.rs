//! Lays out the cards that a hand history shows as a deal.

use arrayvec::ArrayVec;
use croupier_core::cards::{Card, Hand};
use croupier_core::game::{Game, Seating};
use croupier_core::kernels::Column;
use itertools::Itertools;

use super::plan::{Places, each_place};
use crate::formats::histories::{History, MOST_SEATS, known};
use crate::settling::{PotShare, opening_cards, pot_shares};

/// The seats whose starting cards are known, and the first board.
pub struct Shown<'a> {
    hand: &'a History,
    /// The history's seat for each of `p1`, `p2` and so on.
    seats: ArrayVec<usize, MOST_SEATS>,
    /// The layout of the whole deal, up to its last street.
    pub seating: Seating,
    /// The card at each place of the layout, if it was dealt and is shown.
    cards: Vec<Option<Card>>,
}

impl Shown<'_> {
    /// Returns the deal of a hand, or `None` if the hand cannot be trusted. The log's owner is the first seat.
    pub fn of(hand: &History) -> Option<Shown<'_>> {
        let game = hand
            .game
            .filter(|_| hand.impossible.is_none() && hand.unfinished.is_none() && !hand.is_cancelled)?;
        let hole = game.usual_hole(if game.is_stud() { hand.board_size() } else { 0 });
        let board = game.whole_board(hole);
        let is_shown = |&seat: &usize| {
            let player = &hand.seats[seat];
            let opening = player.hole.get(..opening_cards(game));
            !player.is_order_lost && opening.is_some_and(|cards| !cards.contains(&None))
        };
        let others = (0..hand.seats.len()).filter(|&seat| Some(seat) != hand.owner).filter(is_shown);
        let seats: ArrayVec<_, _> = hand.owner.into_iter().chain(others).collect();
        let mut holes = seats.iter().map(|&seat| &hand.seats[seat].hole[..]).collect_vec();
        // A question about the board alone still needs a seat.
        holes.resize(holes.len().max(1), &[]);
        let seating = game.with_cards(hole).ok()?.seating(holes.len(), Some(board)).ok()?;
        let groups = holes.into_iter().map(|cards| (cards, hole));
        let groups = groups.chain([(hand.boards.first().map_or(&[][..], |cards| cards), board)]);
        let cards =
            groups.flat_map(|(cards, count)| (0..count).map(|place| cards.get(place).copied().flatten()));
        Some(Shown { hand, seats, seating, cards: cards.collect() })
    }

    /// Checks that the hand is of the game that is `asked` about. One report has one set of rules, since they order its
    /// hands and categories.
    pub fn check_game(&self, asked: Game) -> Result<(), &'static str> {
        let Seating { game, hole, .. } = self.seating;
        let is_of_game = asked.is_guessed() || asked.name() == game.name();
        if !is_of_game || asked.cards().is_some_and(|cards| cards != hole) {
            return Err("the hand is of another game");
        }
        match asked.rules() == game.rules() {
            true => Ok(()),
            false => Err("the hand is played under other rules; name its game and rules to ask about it"),
        }
    }

    /// Returns each shown seat's part of the pot, or the reason why there is none.
    pub fn shares(&self) -> Result<ArrayVec<PotShare, MOST_SEATS>, &'static str> {
        if self.seats.is_empty() {
            return Err("the hand has no owner and shows no seat's cards, so no seat is p1");
        }
        let all = pot_shares(self.hand).ok_or("the hand does not show who takes the pot")?;
        Ok(self.seats.iter().map(|&seat| all[seat]).collect())
    }

    /// Writes the deal to the first row of `columns`, or returns `None` if a card at one of the `needed` places is not
    /// shown. The other unknown places get spare cards, since every row must be a valid deal.
    pub fn fill(&self, needed: Places, columns: &mut Vec<Column>) -> Option<()> {
        let all: Hand = known(&self.cards);
        // A draw can deal a card again after a reshuffle.
        let is_whole = all.len() == self.cards.iter().flatten().count();
        (is_whole && each_place(needed).all(|place| self.cards[place].is_some())).then_some(())?;
        let mut spare = (self.seating.game.rules().deck().cards() - all).iter();
        columns.resize(columns.len().max(self.cards.len()), Column::default());
        for (column, card) in columns.iter_mut().zip(&self.cards) {
            column[0] = card.or_else(|| spare.next())?.id();
        }
        Some(())
    }
}
