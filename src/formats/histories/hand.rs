//! One hand, whatever format it came in. A format fills in what the log states, and replays its actions
//! through `betting.rs` and `cards.rs`, which keep count and notice what is impossible.

use std::fmt::Display;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::Amount;
use crate::cards::{Card, Hand};
use crate::game::Game;
use crate::game::sizes::HAND;

/// Hold'em for so many takes 51 cards.
pub const MOST_SEATS: usize = 23;
pub const MOST_BOARDS: usize = 8;

/// The cards of a seat or a board in the order dealt, with `None` for one that is not shown.
pub type Cards = ArrayVec<Option<Card>, { HAND.most }>;

#[inline]
pub fn known(cards: &[Option<Card>]) -> Hand {
    cards.iter().flatten().copied().collect()
}

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The log's own number, or nothing.
    pub number: String,
    /// With the size of its seats. `None` for a game that is not one of ours.
    pub game: Option<Game>,
    /// A code such as `USD`; or nothing, for chips.
    pub currency: String,
    /// The big blind; or in a game without blinds the small bet. 0 if it is not known.
    pub big_blind: Amount,
    /// Those that were dealt in, clockwise.
    pub seats: Vec<Seat>,
    /// `None` for the last seat.
    pub button: Option<usize>,
    /// The seat of the player whose log it is.
    pub owner: Option<usize>,
    /// One for each time that it was run, each from its first card.
    pub boards: Vec<Cards>,
    /// Whether an ante that is short wins only its match from each seat.
    pub trims_antes: bool,
    /// What the house added to the pot.
    pub bonus: Amount,
    pub result: Stated,
    /// What the house took. `None` if the format cannot say, so that a modest shortfall is taken for it.
    pub fees: Option<Amount>,
    /// The pot before fees and without an uncalled bet, if the log states it.
    pub pot: Option<Amount>,
    /// By how much the log's own sums may be apart.
    pub slack: Amount,
    /// Whether pots are divided without odd chips.
    pub splits_chips: bool,
    /// Why it cannot be settled, where only the format can tell: `the hand was cancelled`.
    pub unsettled: Option<&'static str>,
    /// The first thing in it that cannot have happened.
    pub impossible: Option<String>,
    /// How many cards the first board and each seat still in had when the betting ended.
    pub after_betting: Option<(usize, usize)>,
    /// The seats that gave up at the showdown, in turn.
    pub mucked: Vec<usize>,
    /// Whether any seat showed or mucked.
    pub has_showdown: bool,
    /// Every card that is known to have left the deck.
    pub seen: Hand,
    pub(super) cards_dealt: usize,
    /// The most that a seat has put in on this street.
    pub(super) to_call: Amount,
    /// A bit for each seat that has neither folded nor run out of chips.
    pub(super) able: u32,
    names: String,
}

/// How the log gives its result, in [`Seat::stated`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stated {
    #[default]
    Nothing,
    /// What each seat won or lost.
    Net,
    /// What each took from the pots, after fees and without an uncalled bet. Sites place odd cents in their own ways.
    Collected,
}

#[derive(Clone, Debug, Default)]
pub struct Seat {
    name: Range<usize>,
    /// At the start, if that is known.
    pub stack: Option<Amount>,
    /// Of that, or else of the most that there may be.
    pub(super) left: Amount,
    pub ante: Amount,
    /// Dead blinds.
    pub dead: Amount,
    /// Live chips, over the whole hand.
    pub bet: Amount,
    /// Those of this street.
    pub street: Amount,
    pub(super) has_acted: bool,
    pub folded: bool,
    /// How many cards the board then had.
    pub board_at_fold: usize,
    /// As the log dealt them, before anything was shown or drawn.
    pub dealt: Cards,
    /// What it holds now.
    pub hole: Cards,
    pub stated: Amount,
    /// The uncalled bet that the log gives back to it.
    pub returned: Amount,
    /// What the house paid for its part of the pots, which the house then keeps.
    pub cashed_out: Option<Amount>,
    /// What the house paid it, or took, on top of its part of the pots.
    pub insurance: Amount,
}

impl Seat {
    #[inline]
    pub fn put_in(&self) -> Amount {
        self.ante + self.dead + self.bet
    }

    pub fn is_all_in(&self) -> bool {
        self.left <= Amount::ZERO
    }
}

/// A hand with more than [`MOST_SEATS`].
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a hand has {MOST_SEATS} seats at most")]
pub struct TooManySeats;

impl History {
    /// Makes it ready for the next hand, and keeps its buffers.
    pub fn clear(&mut self) {
        // Each field is named, so that none can be forgotten.
        let History {
            number,
            game,
            currency,
            big_blind,
            seats,
            button,
            owner,
            boards,
            trims_antes,
            bonus,
            result,
            fees,
            pot,
            slack,
            splits_chips,
            unsettled,
            impossible,
            after_betting,
            mucked,
            has_showdown,
            seen,
            cards_dealt,
            to_call,
            able,
            names,
        } = self;
        [number, currency, names].into_iter().for_each(String::clear);
        seats.clear();
        boards.clear();
        mucked.clear();
        (*game, *big_blind, *button, *owner, *trims_antes, *bonus, *result, *fees, *pot, *slack) =
            Default::default();
        (*splits_chips, *unsettled, *impossible, *after_betting, *has_showdown) = Default::default();
        (*seen, *cards_dealt, *to_call, *able) = Default::default();
    }

    /// Seats a player after the others, and gives the seat's number.
    #[inline]
    pub fn sit(&mut self, name: &str, stack: Option<Amount>) -> Result<usize, TooManySeats> {
        if self.seats.len() == MOST_SEATS {
            return Err(TooManySeats);
        }
        let (start, left) = (self.names.len(), stack.unwrap_or(Amount::MOST));
        self.able |= u32::from(left > Amount::ZERO) << self.seats.len();
        self.names.push_str(name);
        self.seats.push(Seat { name: start..self.names.len(), stack, left, ..Seat::default() });
        Ok(self.seats.len() - 1)
    }

    /// As the log writes it, so it must be made printable for a terminal.
    pub fn name(&self, seat: usize) -> &str {
        &self.names[self.seats[seat].name.clone()]
    }

    /// Notes something that cannot have happened, unless something else came first.
    #[cold]
    pub fn object(&mut self, reason: impl Display) {
        self.impossible.get_or_insert_with(|| reason.to_string());
    }

    /// Likewise, for what a seat did: `folds twice`.
    #[cold]
    pub fn object_to(&mut self, seat: usize, deed: impl Display) {
        self.object(format!("{} {deed}", self.name(seat)));
    }
}
