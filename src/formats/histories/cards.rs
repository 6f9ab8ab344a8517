//! Replays the cards of a hand.

use std::fmt;

use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::cards::{Card, Hand, text};
use croupier_core::game::Choice;
use croupier_core::quote::excerpt;

use super::hand::{MOST_BOARDS, known};
use super::{ActionKind, Amount, DealtCards, Draw, History, STREETS};

/// After stud or draw has dealt this many cards, they and the burn cards may have used up the deck, so the muck
/// may be reshuffled and dealt again.
const DEALT_BEFORE_RESHUFFLE: usize = 44;

/// The error for text that is not the cards of one seat or board.
#[derive(Clone, Debug, thiserror::Error)]
#[error("\"{0}\" is not up to seven cards")]
pub struct NotCards(String);

/// Returns the card that `text` begins with, and its length in bytes. `??`, `A?` and `XX` are hidden cards,
/// which are returned as `None`.
#[inline(always)]
pub fn leading_card(text: &[u8]) -> Option<(Option<Card>, usize)> {
    match text {
        [b' ' | b'|' | b'/' | b',', ..] => None,
        [b'?', _, ..] | [_, b'?', ..] | [b'X' | b'x', b'X' | b'x', ..] => Some((None, 2)),
        _ => text::leading_card(text).map(|(card, length)| (Some(card), length)),
    }
}

/// Parses cards that are adjacent, or separated by spaces or commas.
#[inline(always)]
pub fn read_cards(cards: &[u8]) -> Result<DealtCards, NotCards> {
    let (mut found, mut rest) = (DealtCards::new(), cards.trim_ascii_start());
    while !rest.is_empty() {
        match leading_card(rest) {
            Some((card, length)) if found.try_push(card).is_ok() => rest = rest[length..].trim_ascii_start(),
            None if rest[0] == b',' => rest = rest[1..].trim_ascii_start(),
            _ => return Err(NotCards(excerpt(cards))),
        }
    }
    Ok(found)
}

/// Formats cards without spaces, and with `??` for one that is not shown.
pub fn cards_text(cards: &[Option<Card>]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        cards.iter().try_for_each(|card| match card {
            Some(card) => write!(f, "{card}"),
            None => f.write_str("??"),
        })
    })
}

impl History {
    /// Deals `cards` to a seat. In stud, the caller must deal the hidden cards too.
    #[inline(always)]
    pub fn deal_hole(&mut self, seat: usize, cards: &[Option<Card>]) {
        self.take_from_deck(cards);
        let (most, player) = (self.most_held(), &mut self.seats[seat]);
        if player.hole.len() + cards.len() > most {
            return self.flag_seat(seat, format_args!("is dealt more than {most} cards"));
        }
        player.hole.extend(cards.iter().copied());
        player.dealt.extend(cards.iter().copied().take(most - player.dealt.len()));
        if let Some(draw) = self.draws.iter_mut().rfind(|draw| draw.seat == seat) {
            draw.drawn.extend(cards.iter().copied().take(draw.drawn.remaining_capacity()));
        }
    }

    /// Fits Omaha to a seat's `cards`, for a format that has no name for the games of five and six.
    #[inline]
    pub fn fit_omaha(&mut self, cards: usize) {
        if let Some(omaha) =
            self.game.filter(|game| game.choice() == Choice::TwoAndThree && cards > game.usual_hole(0))
        {
            self.game = omaha.with_cards(cards).ok().or(self.game);
        }
    }

    /// Deals `cards` to the board of `run`, which counts from 0. Any run but the first must have been started
    /// with `run_again`.
    #[inline(always)]
    pub fn deal_board(&mut self, run: usize, cards: &[Option<Card>]) {
        self.take_from_deck(cards);
        if self.boards.is_empty() {
            self.boards.push(DealtCards::new());
        }
        match self.boards.get_mut(run) {
            Some(board) if board.len() + cards.len() <= BOARD.most => board.extend(cards.iter().copied()),
            _ => self.flag("the board has more than five cards"),
        }
        // A street with no action is still a street.
        self.street = self.street.max(self.board_size().saturating_sub(2) as u8);
    }

    /// Deals `new` to bring a board to `size` cards. Returns whether `earlier` matches the cards already on it.
    pub fn deal_street(&mut self, run: usize, size: usize, earlier: &DealtCards, new: &DealtCards) -> bool {
        // All-in or Fold deals the flop before the betting, but the log first lists it on the turn's line.
        if (size, earlier.len(), self.board_size()) == (4, 3, 0) {
            self.early_board = BOARD.fewest;
        }
        let is_new_run = run > 0 && run >= self.boards.len();
        let run = if is_new_run { self.run_again(size.saturating_sub(new.len())) } else { run };
        if new.len() == size && self.boards.get(run).is_some_and(|board| !board.is_empty()) {
            return self.restate_board(run, new);
        }
        let fits = earlier.is_empty() || self.restate_board(run, earlier);
        self.deal_board(run, new);
        fits
    }

    /// Handles a line that lists a board again, in any order and possibly with cards that no line has dealt.
    /// Returns whether `cards` is consistent with the board so far.
    #[inline]
    pub fn restate_board(&mut self, run: usize, cards: &[Option<Card>]) -> bool {
        let board = self.boards.get(run).map_or(&[][..], |board| board);
        board == cards || self.merge_board(run, known(board), cards)
    }

    #[cold]
    fn merge_board(&mut self, run: usize, dealt: Hand, cards: &[Option<Card>]) -> bool {
        let (stated, has_board) = (known(cards), run == 0 || run < self.boards.len());
        let is_part = |part: Hand, whole: Hand| (part - whole).is_empty();
        let fits = stated.len() == cards.iter().flatten().count()
            && (is_part(stated, dealt) || has_board && is_part(dealt, stated));
        for &card in cards.iter().flatten().filter(|&&card| fits && !dealt.contains(card)) {
            match self.boards.get_mut(run).and_then(|board| board.iter_mut().find(|place| place.is_none())) {
                Some(place) => {
                    *place = Some(card);
                    self.see(card);
                }
                None => self.deal_board(run, &[Some(card)]),
            }
        }
        fits
    }

    /// Returns the number of cards on the first board so far.
    #[inline]
    pub fn board_size(&self) -> usize {
        self.boards.first().map_or(0, |board| board.len())
    }

    /// Starts another board with the first `shared` cards of the first board, and returns the index of its run.
    pub fn run_again(&mut self, shared: usize) -> usize {
        match self.boards.first() {
            Some(first) if self.boards.len() < MOST_BOARDS => {
                self.boards.push(first.iter().copied().take(shared).collect())
            }
            Some(_) => self.flag(format_args!("the board is run more than {MOST_BOARDS} times")),
            None => {}
        }
        self.boards.len().saturating_sub(1)
    }

    /// Shows some or all of a seat's cards to the table.
    pub fn show(&mut self, seat: usize, cards: &[Option<Card>]) {
        self.seats[seat].has_shown |=
            cards.is_empty() || !cards.contains(&None) && cards.len() == self.most_held();
        self.reveal(seat, cards);
    }

    /// Records some or all of a seat's cards as known. They must be consistent with what the seat was dealt.
    pub fn reveal(&mut self, seat: usize, cards: &[Option<Card>]) {
        let (most, mut hole) = (self.most_held(), self.seats[seat].hole.clone());
        let (held, shown) = (known(&hole), known(cards));
        self.has_showdown |= !self.seats[seat].folded;
        if shown.len() < cards.iter().flatten().count() {
            return self.flag_seat(seat, "shows a card twice");
        }
        // In stud, a seat may show the community card as its seventh card.
        let common =
            self.boards.first().filter(|_| most == HAND.most).map_or(Hand::EMPTY, |board| known(board));
        if (held | (shown - common)).len() > most {
            return self.flag_seat(seat, format_args!("shows {shown}, but holds {held}"));
        }
        if most == HAND.most && hole.last() == Some(&None) && hole[0].is_none() {
            self.seats[seat].is_order_lost =
                hole.iter().zip(cards).any(|(dealt, shown)| dealt.is_some() && dealt != shown);
        }
        for &card in cards.iter().flatten().filter(|&&card| !(held | common).contains(card)) {
            self.see(card);
            match hole.iter().position(Option::is_none) {
                Some(place) => hole[place] = Some(card),
                // Only a seat that was dealt a card twice can be full here.
                None if hole.is_full() => {
                    return self.flag_seat(seat, format_args!("shows {shown}, but holds {held}"));
                }
                None => hole.push(Some(card)),
            }
        }
        self.seats[seat].hole = hole;
    }

    /// Records that the seat mucks its hand at the showdown.
    pub fn muck(&mut self, seat: usize) {
        if !self.seats[seat].folded && !self.mucked.contains(&seat) {
            self.mucked.push(seat);
            self.has_showdown = true;
        }
    }

    /// Records a draw, which begins a street, and removes the `thrown` cards from the seat's hand.
    pub fn draw(&mut self, seat: usize, thrown: DealtCards) {
        self.next_street();
        // If nobody can bet, one draw follows another.
        let mut on_street = self.actions.iter().rev().take_while(|earlier| earlier.street == self.street);
        let is_next_draw =
            on_street.any(|earlier| earlier.kind == ActionKind::Draw && earlier.seat() == seat);
        self.street = (self.street + u8::from(is_next_draw)).min(STREETS as u8 - 1);
        self.record(seat, ActionKind::Draw, Amount::ZERO);
        self.draws.push(Draw { seat, thrown: thrown.clone(), drawn: DealtCards::new() });
        for card in thrown {
            let hole = &self.seats[seat].hole;
            let find = |wanted| hole.iter().position(|&held| held == wanted);
            match (find(card), find(None), card) {
                (Some(place), ..) => drop(self.seats[seat].hole.remove(place)),
                (None, Some(place), Some(card)) => {
                    self.seats[seat].hole.remove(place);
                    self.see(card);
                }
                // The discard is hidden and could be any of the seat's known cards, so all of them become unknown.
                (None, _, None) if !hole.is_empty() => {
                    let (held, left) = (known(hole), hole.len() - 1);
                    self.seats[seat].hole = std::iter::repeat_n(None, left).collect();
                    self.seen = self.seen - held;
                }
                // The log does not list the cards that were dealt to this seat.
                (.., None) => {}
                _ => self.flag_seat(seat, "discards a card that is not in the hand"),
            }
        }
    }

    /// Allows for a reshuffle, for logs that do not list the cards dealt to other seats. This does nothing
    /// heads-up, because two seats cannot draw the whole deck.
    pub fn may_have_reshuffled(&mut self) {
        if self.seats.len() > 2 {
            self.cards_dealt = DEALT_BEFORE_RESHUFFLE;
        }
    }

    #[inline]
    fn most_held(&self) -> usize {
        self.game.map_or(HAND.most, |game| game.usual_hole(0))
    }

    #[inline(always)]
    fn take_from_deck(&mut self, cards: &[Option<Card>]) {
        self.cards_dealt += cards.len();
        if self.cards_dealt > DEALT_BEFORE_RESHUFFLE {
            self.reshuffle();
        }
        let (before, new) = (self.seen, known(cards));
        let is_in_deck = self.game.is_none_or(|game| game.rules().deck().holds(new));
        if is_in_deck && (before & new).is_empty() && new.len() == cards.iter().flatten().count() {
            self.seen = before | new;
        } else {
            cards.iter().flatten().for_each(|&card| self.see(card));
        }
    }

    #[cold]
    fn reshuffle(&mut self) {
        if self.game.is_some_and(|game| game.whole_board(game.usual_hole(0)) > 0) {
            return;
        }
        let held = self
            .seats
            .iter()
            .filter(|seat| !seat.folded)
            .fold(Hand::EMPTY, |held, seat| held | known(&seat.hole));
        self.seen = self.boards.iter().fold(held, |seen, board| seen | known(board));
    }

    fn see(&mut self, card: Card) {
        if self.seen.contains(card) {
            self.has_card_twice = true;
            self.flag(format_args!("{card} is dealt twice"));
        }
        if let Some(Err(missing)) = self.game.map(|game| game.rules().deck().check(card.into())) {
            self.flag(missing);
        }
        self.seen = self.seen | card.into();
    }
}
