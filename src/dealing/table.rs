//! A table as its user describes it, with whatever cards are known.

use std::str::FromStr;

use croupier_core::cards::sizes::{BOARD, HAND, HOLDEM_HOLE};
use croupier_core::cards::{Card, CardError, Hand, text};
use croupier_core::game::{Game, GameError, Seating};
use croupier_core::ranking::Rules;
use itertools::Itertools;

use super::dealer::Sequence;
use super::ranged::check_dealable;
use super::{Combo, DealError, Dealer, MOST_LISTED, SeatRange, Stock, scale_weights};
use crate::ranges::omaha::{HandOrder, OmahaHands};
use crate::ranges::{HandRange, OMAHA_HOLE, RangeError, is_omaha};

const UNKNOWN: &str = "??";

/// The cards of a seat or a board, in order, with `??` for any that is yet to be dealt: `QhJh2c??`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownCards(pub(crate) Vec<Option<Card>>);

impl FromStr for KnownCards {
    type Err = CardError;

    fn from_str(cards: &str) -> Result<KnownCards, CardError> {
        let mut places = Vec::new();
        for run in cards.replace('/', " ").split(UNKNOWN) {
            text::cards(run.as_bytes()).try_for_each(|card| card.map(|card| places.push(Some(card))))?;
            places.push(None);
        }
        places.pop();
        Ok(KnownCards(places))
    }
}

impl std::fmt::Display for KnownCards {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.0.iter().map(|card| card.map_or(UNKNOWN.to_owned(), |card| card.to_string())).join(" "))
    }
}

impl serde::Serialize for KnownCards {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Spaces are removed, because they separate the seats in CSV.
        serializer.serialize_str(&self.to_string().replace(' ', ""))
    }
}

/// A game, its seats and its board, and the known and dead cards, which are removed from the deck.
///
/// ```
/// use croupier::{Game, Table};
///
/// let table = Table::new(Game::HOLDEM).seats(2).hold("AhKh".parse()?).board("QhJh2c??".parse()?);
/// let cards = table.seeded(7)?.deal(0)?;
/// assert_eq!((cards.len(), cards[1].to_string(), cards[4].to_string()), (8, "Kh".into(), "Qh".into()));
/// assert_eq!(table.every_deal()?.count(), 1081 * 45);
/// # Ok::<(), croupier::DealError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Table {
    game: Game,
    seats: Option<usize>,
    holds: Vec<KnownCards>,
    /// The seats that hold ranges, each with its number from 0.
    ranges: Vec<(usize, HandRange)>,
    /// The seats whose known cards have commas between them, which in Omaha could also mean "or".
    lists: Vec<(usize, HandRange)>,
    board: KnownCards,
    board_size: Option<usize>,
    dead: Hand,
}

/// A seat's number from 0, and the hands of its range.
pub type ListedRange = (usize, Vec<Combo>);

/// The hands of a table's ranges.
struct SeatHands {
    listed: Vec<Vec<Combo>>,
    /// The seats whose hands are too many to list.
    wide: Vec<(usize, OmahaHands)>,
}

impl SeatHands {
    fn of(&self, seat: usize) -> SeatRange<'_> {
        let wide = self.wide.iter().find(|(wide, _)| *wide == seat);
        wide.map_or(SeatRange::Listed(&self.listed[seat]), |(_, hands)| SeatRange::Wide(hands))
    }
}

impl Table {
    /// Creates a table with the game's full board. By default it has one seat, or one for each [`Table::hold`].
    pub fn new(game: impl Into<Game>) -> Table {
        let (game, board) = (game.into(), KnownCards::default());
        Table {
            game,
            seats: None,
            holds: Vec::new(),
            ranges: Vec::new(),
            lists: Vec::new(),
            board,
            board_size: None,
            dead: Hand::EMPTY,
        }
    }

    /// Sets the number of seats.
    pub fn seats(self, seats: usize) -> Table {
        Table { seats: Some(seats), ..self }
    }

    /// Sets some or all of the cards of the next seat, starting with the first seat. Unless the game [fixes the
    /// number of hole cards](Game::with_cards), giving more cards than usual raises that number for every seat.
    pub fn hold(mut self, cards: KnownCards) -> Table {
        self.holds.push(cards);
        self
    }

    /// Gives the next seat a range, in hold'em or Omaha. A deal is as likely as the product of its hands' weights.
    /// If no game was named, it is hold'em unless a seat's cards or a range [say Omaha](HandRange::implies_omaha).
    pub fn range(mut self, range: HandRange) -> Table {
        let cards = range.longest_term().or(range.known_cards().map(|cards| cards.len() + range.unknown));
        self.ranges.push((self.holds.len(), range));
        self.hold(KnownCards(vec![None; cards.unwrap_or(0)]))
    }

    /// Gives the next seat some cards or a range, as `text` says. `order` is for the percentages of an Omaha range.
    ///
    /// Cards in a row are [known cards](Table::hold), in their order. Commas separate the hands of a range, unless each
    /// separates single cards.
    pub fn hold_text(self, text: &str, order: Option<HandOrder>) -> Result<Table, RangeError> {
        let range = HandRange::parse_for(self.game, text);
        match text.parse::<KnownCards>() {
            Ok(cards) if !text.contains([',', ';']) => Ok(self.hold(cards)),
            Ok(cards) if range.as_ref().ok().is_none_or(|range| range.known_cards().is_some()) => {
                let mut table = self;
                table.lists.extend(range.ok().map(|range| (table.holds.len(), range)));
                Ok(table.hold(cards))
            }
            _ => Ok(self.range(range?.order(order))),
        }
    }

    /// Sets some cards of the board. The board is dealt in full, unless `??` marks the cards to come.
    pub fn board(self, cards: KnownCards) -> Table {
        Table { board_size: cards.0.contains(&None).then_some(cards.0.len()), board: cards, ..self }
    }

    /// Sets a board of `cards` cards, none of them known.
    pub fn board_size(self, cards: usize) -> Table {
        Table { board: KnownCards::default(), board_size: Some(cards), ..self }
    }

    /// Takes cards out of the deck.
    pub fn dead(self, dead: Hand) -> Table {
        Table { dead, ..self }
    }

    /// Returns how the cards of a deal are divided among the seats and the board.
    pub fn seating(&self) -> Result<Seating, DealError> {
        self.lay_out().map(|(seating, _)| seating)
    }

    /// Like [`Dealer::seeded`], but deals from the cards that are left.
    pub fn seeded(&self, seed: u64) -> Result<Dealer, DealError> {
        let (seating, stock) = self.lay_out()?;
        Ok(Dealer::of(seating, stock, Sequence::Seeded(seed)))
    }

    /// Returns a dealer that enumerates every deal once, ignoring the order of cards within a seat or the board.
    pub fn every_deal(&self) -> Result<Dealer, DealError> {
        let (seating, stock) = self.lay_out()?;
        Dealer::every_deal(seating, stock)
    }

    /// Like [`Dealer::tricky_for`], for this table. No card may be known or dead.
    pub fn tricky(&self, seed: u64) -> Result<Dealer, DealError> {
        let (seating, stock) = self.lay_out()?;
        if stock.left != self.game.rules().deck().cards() || stock.ranges.is_some() {
            return Err(DealError::Tricky);
        }
        Ok(Dealer::tricky_for(seating, seed)?)
    }

    pub(crate) fn has_set_seats(&self) -> bool {
        self.seats.is_some()
    }

    /// Gives the table at least `seats` seats, unless their number has been set.
    pub(crate) fn with_seats_for(self, seats: usize) -> Table {
        Table { seats: self.seats.or(Some(seats.max(self.holds.len()))), ..self }
    }

    pub(crate) fn with_board_game(self) -> Result<Table, GameError> {
        Ok(Table { game: self.board_game()?, ..self })
    }

    /// Returns the game if it was named. Otherwise returns hold'em, or Omaha if the seats have enough cards.
    fn board_game(&self) -> Result<Game, GameError> {
        let game = self.game;
        if !game.is_guessed() {
            return Ok(game);
        }
        let hole = if game == game.rules().into() { self.longest_hold() } else { game.usual_hole(0) };
        let named = if hole < OMAHA_HOLE { Game::HOLDEM } else { Game::OMAHA };
        named.under(game.rules())?.with_cards(hole.max(named.usual_hole(0)))
    }

    fn longest_hold(&self) -> usize {
        self.holds.iter().map(|cards| cards.0.len()).max().unwrap_or(0)
    }

    pub(crate) fn lay_out(&self) -> Result<(Seating, Stock), DealError> {
        let (held, board) = (self.holds.len(), self.size_of_board());
        let seats = self.seats.unwrap_or(held.max(1));
        let longest = self.longest_hold();
        let game = if self.ranges.is_empty() { self.game } else { self.board_game()? };
        let seating = game.with_extra_hole_cards(longest, board.unwrap_or(0)).seating(seats, board)?;
        if held > seats {
            return Err(DealError::Seats { held, seats });
        }
        let mut row = vec![None; seating.cards()];
        // An Omaha pattern checks its own size, which may be less than its longest reading, as in `JJAAx`.
        let is_pattern = |seat| is_omaha(seating.game) && self.ranges.iter().any(|range| range.0 == seat);
        for (seat, KnownCards(cards)) in self.holds.iter().enumerate().filter(|&(seat, _)| !is_pattern(seat))
        {
            let too_many = DealError::Held { seat: seat + 1, given: cards.len(), hole: seating.hole };
            row[seating.hole_places(seat)].get_mut(..cards.len()).ok_or(too_many)?.copy_from_slice(cards);
        }
        row[seating.board_places()][..self.board.0.len()].copy_from_slice(&self.board.0);
        let stock = Stock::new(self.game.rules().deck(), row, self.dead)?;
        let stock = self.with_ranges(seating, stock)?;
        self.other_game(longest).map_or(Ok((seating, stock)), |other| Err(DealError::UnclearGame(other)))
    }

    fn with_ranges(&self, seating: Seating, stock: Stock) -> Result<Stock, DealError> {
        let hands = self.seat_hands(seating, stock.left)?;
        stock.with_ranges(self.ranges.iter().map(|&(seat, _)| (seating.hole_places(seat), hands.of(seat))))
    }

    /// Returns each seat that is not dealt at random with its hands, or `None` if some seat has too many to list.
    pub(crate) fn listed_ranges(
        &self,
        seating: Seating,
        left: Hand,
    ) -> Result<Option<Vec<ListedRange>>, DealError> {
        let hands = self.seat_hands(seating, left)?;
        let ranges = self.ranges.iter().map(|&(seat, _)| (seat, hands.of(seat)));
        let listed = ranges.filter(|(_, range)| !range.is_random(left)).map(|(seat, range)| match range {
            SeatRange::Listed(range) => Some((seat, range.to_vec())),
            SeatRange::Wide(_) => None,
        });
        Ok(listed.collect())
    }

    /// Expands the ranges into their hands of the cards that are `left`.
    fn seat_hands(&self, seating: Seating, left: Hand) -> Result<SeatHands, DealError> {
        let (mut listed, mut wide) =
            (vec![vec![Combo { hand: Hand::EMPTY, weight: 1.0 }]; self.holds.len()], Vec::new());
        for (seat, list) in self.lists.iter().filter(|_| is_omaha(seating.game)) {
            list.check_cards_are_no_list().map_err(|cause| DealError::SeatRange { seat: seat + 1, cause })?;
        }
        let combo = |(hand, weight)| Combo { hand, weight };
        for &(seat, ref range) in &self.ranges {
            let located = |cause| DealError::SeatRange { seat: seat + 1, cause };
            if is_omaha(seating.game) {
                let hands = range.omaha_hands(seating.game, seating.hole).map_err(located)?.within(left);
                match hands.len() <= MOST_LISTED / self.ranges.len() {
                    true => listed[seat] = hands.hands().map(combo).collect(),
                    false => wide.push((seat, hands)),
                }
            } else if !HOLDEM_HOLE.allows(seating.hole) {
                return Err(DealError::Range("only hold'em and Omaha have ranges"));
            } else {
                range.is_holdem().then_some(()).ok_or(located(RangeError::NotHoldem))?;
                self.game.rules().deck().check(range.named)?;
                listed[seat] =
                    range.hands().filter(|&(hand, _)| (hand - left).is_empty()).map(combo).collect();
            }
        }
        check_dealable(&listed)?;
        listed.iter_mut().for_each(|range| scale_weights(range));
        Ok(SeatHands { listed, wide })
    }

    /// Returns the text of each seat's range, up to the last seat that has one, with `*` for the other seats.
    pub(crate) fn range_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for (seat, range) in &self.ranges {
            texts.resize(*seat, "*".to_owned());
            texts.push(range.to_string().trim().to_owned());
        }
        texts
    }

    /// Returns the name of the order that the percentages of its Omaha ranges follow, if there are any.
    pub fn order_name(&self) -> Option<String> {
        let seating = self.ranges.first().and_then(|_| self.seating().ok())?;
        self.ranges.iter().find_map(|(_, range)| range.order_name(seating.game, seating.hole))
    }

    /// Returns the game that the user may have meant instead of five-card draw. With no game and no board a
    /// seat has five cards, but two or four known cards are also a whole hold'em or Omaha hand.
    fn other_game(&self, longest: usize) -> Option<Game> {
        let is_draw = self.game == Game::from(self.game.rules()) && self.size_of_board().unwrap_or(0) == 0;
        let has_discards = self.holds.len() == 1 && longest + self.dead.len() == HAND.fewest;
        let is_lowball = matches!(self.game.rules(), Rules::AceToFive | Rules::DeuceToSeven);
        let other = [Game::HOLDEM, Game::OMAHA].into_iter().find(|game| game.usual_hole(0) == longest);
        other.filter(|_| is_draw && self.ranges.is_empty() && !has_discards && !is_lowball)
    }

    /// Returns the number of board cards, or `None` to use the game's default.
    fn size_of_board(&self) -> Option<usize> {
        let (game, known) = (self.game, self.board.0.len());
        let whole = if game.is_guessed() { BOARD.most } else { game.whole_board(game.usual_hole(known)) };
        self.board_size.or((known > 0).then_some(whole.max(known)))
    }
}
