//! The model of one hand, shared by every format. A format fills in what the log states, and replays the
//! actions through `betting.rs` and `cards.rs`, which track chips and cards and flag anything impossible.

use std::fmt::Display;
use std::ops::Range;

use arrayvec::ArrayVec;
use croupier_core::cards::sizes::HAND;
use croupier_core::cards::{Card, Hand};
use croupier_core::game::Game;

use super::{Action, Amount, Draw, Limit, Moment};

/// The most seats in a hand. Hold'em for 23 seats takes 51 cards.
pub const MOST_SEATS: usize = 23;
pub const MOST_BOARDS: usize = 8;

/// The cards of a seat or a board in the order dealt, with `None` for one that is not shown.
pub type DealtCards = ArrayVec<Option<Card>, { HAND.most }>;

#[inline]
pub fn known(cards: &[Option<Card>]) -> Hand {
    cards.iter().flatten().copied().collect()
}

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The site that numbered the hand. It is empty if hand numbers restart in each log.
    pub site: String,
    /// The log's own number for the hand, which may be empty.
    pub number: String,
    /// What tells the hand from all others of its site, if its number does not. It is empty otherwise.
    pub id: String,
    /// The text of the time, in a form that [`Moment::parse`] reads. It is empty if the log gives none.
    pub(super) time: String,
    /// The table's name, which may be empty.
    pub table: String,
    /// The tournament's number, or its name if the log has no number. It is empty in a cash game.
    pub tournament: String,
    /// The game, including its number of hole cards, or `None` if croupier does not rank its hands.
    pub game: Option<Game>,
    /// The currency code, such as `USD`. It is empty for chips.
    pub currency: String,
    /// Whether the game is played for money, so that the house may take a fee without saying so.
    pub is_for_money: bool,
    /// The big blind, or the small bet in a game without blinds. It is 0 if it is not known.
    pub big_blind: Amount,
    /// The small blind that the stakes name, or 0 if they name none.
    pub small_blind: Amount,
    pub limit: Limit,
    /// The least bet, if the log states it apart from the big blind.
    pub least_bet: Option<Amount>,
    /// Whether the log does not name who acts, so that the order of play cannot be wrong.
    pub is_order_implied: bool,
    /// Whether the blinds are those of the game, and not separate actions that could be wrong.
    pub are_blinds_implied: bool,
    pub actions: Vec<Action>,
    /// The cards of each draw, in the order of the actions.
    pub draws: Vec<Draw>,
    /// The players who were dealt in, clockwise.
    pub seats: Vec<Seat>,
    /// The seat with the button. `None` stands for the last seat.
    pub button: Option<usize>,
    /// The seat of the player whose log this is.
    pub owner: Option<usize>,
    /// Whether the format is one player's record, so that a hand with no owner is one that they only watched.
    pub is_players_record: bool,
    /// One board for each time that the hand was run. Each includes the cards that it shares with the others.
    pub boards: Vec<DealtCards>,
    /// The number of board cards that are shown before any betting, such as one in Courchevel.
    pub early_board: usize,
    /// Whether a seat that posts a short ante can win only that much of each other seat's ante.
    pub trims_antes: bool,
    /// The chips that the house added to the pot.
    pub bonus: Amount,
    pub result: Stated,
    /// The rake and other fees, if the log states them.
    pub fees: Option<Amount>,
    /// The part of the fees that one winner may pay alone, such as GGPoker's jackpot fee.
    pub uneven_fees: Amount,
    /// The total of the pot, if the log states it.
    pub pot: Option<Amount>,
    /// The amount by which the log's own totals are allowed to differ.
    pub slack: Amount,
    /// Whether pots are divided exactly, without odd chips.
    pub splits_chips: bool,
    /// Whether stacks that are not known are at least known to be equal.
    pub has_equal_stacks: bool,
    pub is_cancelled: bool,
    /// The reason that the hand is unfinished, in cases that only the format's parser can detect.
    pub unfinished: Option<&'static str>,
    /// A description of the first impossible event in the hand.
    pub impossible: Option<String>,
    /// Whether a card was dealt twice, which also makes the hand impossible.
    pub has_card_twice: bool,
    /// A description of the first payment for which the log gives two conflicting accounts.
    pub contradiction: Option<String>,
    /// The number of cards on the first board, and the number held by each seat still in, when the betting ended.
    pub after_betting: Option<(usize, usize)>,
    /// The seats that mucked at the showdown, in order.
    pub mucked: Vec<usize>,
    /// Whether the log reaches the end of the play: a seat showed or mucked, or the format always goes on to a result.
    pub has_showdown: bool,
    /// Every card that is known to have left the deck.
    pub seen: Hand,
    pub(super) cards_dealt: usize,
    /// The current betting round, counted from 0.
    pub(super) street: u8,
    /// The most that a seat has put in on this street.
    pub(super) to_call: Amount,
    /// A bit mask of the seats that have neither folded nor run out of chips.
    pub(super) able: u32,
    names: String,
}

/// How the log gives its result, in [`Seat::stated`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stated {
    #[default]
    Nothing,
    /// The log gives what each seat won or lost.
    Net,
    /// The log gives what each seat took from the pots, after fees and without an uncalled bet.
    Collected,
}

#[derive(Clone, Debug, Default)]
pub struct Seat {
    name: Range<usize>,
    /// Whether the name stands only for a place at the table, and so for different people in different hands.
    pub is_anonymous: bool,
    /// The chips that the seat began with, if that is known.
    pub stack: Option<Amount>,
    /// The chips that the seat has left. An unknown stack starts as the largest amount.
    pub(super) left: Amount,
    pub ante: Amount,
    /// The dead blinds that the seat posted.
    pub dead: Amount,
    /// The live blind or straddle that the seat posted.
    pub blind: Amount,
    /// The live chips that the seat put in over the whole hand.
    pub bet: Amount,
    /// The live chips that the seat put in on this street.
    pub street: Amount,
    pub(super) has_acted: bool,
    pub folded: bool,
    /// Whether the seat showed all of its cards to the table.
    pub has_shown: bool,
    /// Whether the seat showed its stud cards in a different order than dealt, so that its last card is not known.
    pub is_order_lost: bool,
    /// How many cards the board had when the seat folded.
    pub board_at_fold: usize,
    /// The cards as the log dealt them, before anything was shown or drawn.
    pub dealt: DealtCards,
    /// The cards that the seat holds now.
    pub hole: DealtCards,
    /// The seat's result according to the log, in the form that [`History::result`] names.
    pub stated: Amount,
    /// The uncalled bet that the log gives back to the seat.
    pub returned: Amount,
    pub cash_out: Option<CashOut>,
    /// What the house paid the seat for all-in insurance, less the premium.
    pub insurance: Amount,
}

/// A cash-out, in which an all-in seat sells its equity to the house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CashOut {
    /// The house pays this price, and keeps whatever the seat would have won.
    Price(Amount),
    /// The seat keeps what it wins, and the house makes up the difference, which may be negative.
    Difference(Amount),
}

impl Seat {
    #[inline]
    pub fn put_in(&self) -> Amount {
        self.ante + self.dead + self.bet
    }

    pub fn is_all_in(&self) -> bool {
        self.left <= Amount::ZERO
    }

    /// Whether the house keeps what the seat would have won.
    pub fn has_sold_its_share(&self) -> bool {
        matches!(self.cash_out, Some(CashOut::Price(_)))
    }

    /// Returns what the seat receives after any cash-out, given that it wins `taken` from the pots.
    pub fn after_cash_out(&self, taken: Amount) -> Amount {
        match self.cash_out {
            None => taken,
            Some(CashOut::Price(price)) => price + self.stated,
            Some(CashOut::Difference(difference)) => taken + difference,
        }
    }
}

/// The error for a hand with more than [`MOST_SEATS`] seats.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a hand has {MOST_SEATS} seats at most")]
pub struct TooManySeats;

impl History {
    /// Resets the history for the next hand, and keeps its buffers.
    #[inline]
    pub fn clear(&mut self) {
        // Each field is named, so that none can be forgotten.
        #[rustfmt::skip]
        let History {
            site, number, id, time, table, tournament, currency, names, seats, boards, mucked, actions, draws,
            small_blind, limit, least_bet, is_order_implied, are_blinds_implied, street,
            game, is_for_money, big_blind, button, owner, early_board, trims_antes, bonus, result, fees,
            uneven_fees, pot, slack, splits_chips, has_equal_stacks, is_cancelled, unfinished, impossible,
            has_card_twice, contradiction, after_betting, has_showdown, seen, cards_dealt, to_call, able,
            is_players_record,
        } = self;
        [site, number, id, time, table, tournament, currency, names].into_iter().for_each(String::clear);
        actions.clear();
        draws.clear();
        (*small_blind, *limit, *least_bet, *is_order_implied, *are_blinds_implied, *street) =
            Default::default();
        seats.clear();
        boards.clear();
        mucked.clear();
        (*game, *is_for_money, *big_blind, *button, *owner, *early_board, *trims_antes, *bonus) =
            Default::default();
        (*result, *fees, *uneven_fees, *pot, *slack, *splits_chips, *has_equal_stacks) = Default::default();
        (*is_cancelled, *unfinished, *impossible, *contradiction, *after_betting, *is_players_record) =
            Default::default();
        (*has_card_twice, *has_showdown, *seen, *cards_dealt, *to_call, *able) = Default::default();
    }

    /// Adds a player in the next seat, and returns the seat's index. A player with no name is called `p1`, `p2`
    /// and so on.
    #[inline]
    pub fn sit(&mut self, name: &str, stack: Option<Amount>) -> Result<usize, TooManySeats> {
        if self.seats.len() == MOST_SEATS {
            return Err(TooManySeats);
        }
        let (start, left) = (self.names.len(), stack.unwrap_or(Amount::MOST));
        self.able |= u32::from(left > Amount::ZERO) << self.seats.len();
        match name {
            "" => self.names.push_str(&format!("p{}", self.seats.len() + 1)),
            name => self.names.push_str(name),
        }
        self.seats.push(Seat { name: start..self.names.len(), stack, left, ..Seat::default() });
        Ok(self.seats.len() - 1)
    }

    /// Removes a seat that is listed but was not dealt in. It must not have acted.
    pub fn remove_seat(&mut self, seat: usize) {
        self.seats.remove(seat);
        for own in self.owner.iter_mut().chain(&mut self.mucked) {
            *own -= usize::from(*own > seat);
        }
        self.actions.iter_mut().for_each(|action| action.seat -= u8::from(action.seat() > seat));
        self.draws.iter_mut().for_each(|draw| draw.seat -= usize::from(draw.seat > seat));
    }

    pub fn rename(&mut self, seat: usize, name: &str) {
        self.seats[seat].name = self.names.len()..self.names.len() + name.len();
        self.names.push_str(name);
    }

    pub fn time(&self) -> Option<Moment> {
        Moment::parse(&self.time)
    }

    /// Returns the stakes as a lobby lists them: the blinds, or in fixed limit the two sizes of bet.
    pub fn stakes(&self) -> Option<String> {
        match (self.limit, self.small_blind, self.big_blind) {
            (Limit::Fixed(limit), ..) => Some(format!("{}/{} limit", limit.bets[0], limit.bets[3])),
            (_, _, Amount::ZERO) => None,
            (_, Amount::ZERO, big) => Some(big.to_string()),
            (_, small, big) => Some(format!("{small}/{big}")),
        }
    }

    /// Returns a seat's name exactly as the log writes it. The caller must escape it before printing to a terminal.
    pub fn name(&self, seat: usize) -> &str {
        &self.names[self.seats[seat].name.clone()]
    }

    /// Marks the hand as impossible. Only the first reason is kept.
    #[cold]
    pub fn flag(&mut self, reason: impl Display) {
        self.impossible.get_or_insert_with(|| reason.to_string());
    }

    /// Records that the log contradicts itself about a payment. Only the first reason is kept.
    #[cold]
    pub fn contradict(&mut self, reason: String) {
        self.contradiction.get_or_insert(reason);
    }

    /// Marks the hand as impossible because of a seat's action, such as `acts after folding`.
    #[cold]
    pub fn flag_seat(&mut self, seat: usize, action: impl Display) {
        self.flag(format!("{} {action}", self.name(seat)));
    }
}
