//! Replaying the cards.

use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::cards::{Card, Hand, text};
use croupier_core::quote::excerpt;

use super::hand::{MOST_BOARDS, known};
use super::{DealtCards, History};

/// Once stud or draw has dealt so many cards, those and the burnt ones may be the whole deck, and the muck comes round again.
const DEALT_BEFORE_RESHUFFLE: usize = 44;

/// Text that is not the cards of one seat or board.
#[derive(Clone, Debug, thiserror::Error)]
#[error("\"{0}\" is not up to seven cards")]
pub struct NotCards(String);

/// The card that `text` begins with, and its length in bytes. `??`, `A?` and `XX` stand for a card that is not shown.
#[inline(always)]
pub fn leading_card(text: &[u8]) -> Option<(Option<Card>, usize)> {
    match text {
        [b' ' | b'|' | b'/', ..] => None,
        [b'?', _, ..] | [_, b'?', ..] | [b'X' | b'x', b'X' | b'x', ..] => Some((None, 2)),
        _ => text::leading_card(text).map(|(card, length)| (Some(card), length)),
    }
}

/// Cards side by side or between spaces.
#[inline(always)]
pub fn read_cards(cards: &[u8]) -> Result<DealtCards, NotCards> {
    let (mut found, mut rest) = (DealtCards::new(), cards.trim_ascii_start());
    while !rest.is_empty() {
        match leading_card(rest) {
            Some((card, length)) if found.try_push(card).is_ok() => rest = rest[length..].trim_ascii_start(),
            _ => return Err(NotCards(excerpt(cards))),
        }
    }
    Ok(found)
}

impl History {
    /// Adds to a seat's cards. In stud, deal those that are not shown too.
    #[inline(always)]
    pub fn deal_hole(&mut self, seat: usize, cards: &[Option<Card>]) {
        self.take_from_deck(cards);
        let (most, player) = (self.most_held(), &mut self.seats[seat]);
        if player.hole.len() + cards.len() > most {
            return self.flag_seat(seat, format_args!("is dealt more than {most} cards"));
        }
        player.hole.extend(cards.iter().copied());
        player.dealt.extend(cards.iter().copied().take(most - player.dealt.len()));
    }

    /// Adds to the board of a run, from 0, that has been begun; the first needs no beginning.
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
    }

    /// Takes in a line that lists a board again, in any order, and perhaps with cards that no line has dealt.
    /// It says whether the two fit.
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

    /// How many cards the first board has so far.
    #[inline]
    pub fn board_size(&self) -> usize {
        self.boards.first().map_or(0, |board| board.len())
    }

    /// Begins another board with so many cards of the first, and gives the number of its run.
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

    /// Makes some or all of a seat's cards known. They must fit what it was dealt.
    pub fn reveal(&mut self, seat: usize, cards: &[Option<Card>]) {
        let (most, mut hole) = (self.most_held(), self.seats[seat].hole.clone());
        let (held, shown) = (known(&hole), known(cards));
        self.has_showdown |= !self.seats[seat].folded;
        if shown.len() < cards.iter().flatten().count() {
            return self.flag_seat(seat, "shows a card twice");
        }
        // In stud, a seat may show the common card as its seventh.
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
            match hole.iter_mut().find(|place| place.is_none()) {
                Some(place) => *place = Some(card),
                None => hole.push(Some(card)),
            }
        }
        self.seats[seat].hole = hole;
    }

    /// Gives up the hand at the showdown.
    pub fn muck(&mut self, seat: usize) {
        if !self.seats[seat].folded && !self.mucked.contains(&seat) {
            self.mucked.push(seat);
            self.has_showdown = true;
        }
    }

    /// Throws cards away, to draw others.
    pub fn discard(&mut self, seat: usize, cards: &[Option<Card>]) {
        for &card in cards {
            let hole = &self.seats[seat].hole;
            let find = |wanted| hole.iter().position(|&held| held == wanted);
            match (find(card), find(None), card) {
                (Some(place), ..) => drop(self.seats[seat].hole.remove(place)),
                (None, Some(place), Some(card)) => {
                    self.seats[seat].hole.remove(place);
                    self.see(card);
                }
                // Any of its known cards may be the one that went.
                (None, _, None) if !hole.is_empty() => {
                    let (held, left) = (known(hole), hole.len() - 1);
                    self.seats[seat].hole = std::iter::repeat_n(None, left).collect();
                    self.seen = self.seen - held;
                }
                _ => self.flag_seat(seat, "discards a card that is not in the hand"),
            }
        }
    }

    /// For a log that does not count out the cards of other seats. Two seats cannot draw the whole deck.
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
