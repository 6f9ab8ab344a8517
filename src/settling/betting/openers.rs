//! Works out who acts first on a street.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use croupier_core::cards::{Card, Rank};
use croupier_core::game::Game;
use itertools::Itertools;

use super::Referee;
use crate::formats::histories::{Action, ActionKind};

/// The number of cards that a stud seat gets face down before its first open card, and the most that are open.
const DOWN: usize = 2;
const MOST_OPEN: usize = 4;

impl Referee<'_> {
    /// Returns the seats from which the first turn may pass clockwise. There are several if the rules allow a choice,
    /// or the log does not show what decides it.
    pub(super) fn starts(&self) -> u32 {
        let (hand, seats) = (self.hand, self.hand.seats.len());
        if hand.is_stud() {
            return self.stud_openers().unwrap_or(u32::MAX);
        }
        let [small, big] = hand.blinds().map(|blind| blind.map(Action::seat));
        if self.street == 0 {
            let after = |post: &Action| 1 << ((post.seat() + 1) % seats);
            let straddle = hand.posts().filter(|post| post.kind == ActionKind::Straddle).last();
            return match (straddle, hand.blinds()) {
                // A straddle that is all in for no more than the big blind need not move the turn.
                (Some(straddle), [_, Some(big)]) if straddle.chips <= big.chips => {
                    after(straddle) | after(big)
                }
                (Some(straddle), _) => after(straddle),
                // With equal blinds, nothing shows which of two seats has the button.
                (None, [Some(small), Some(big)]) if seats == 2 && small.chips == big.chips => 0b11,
                (None, [small, big]) => big.or(small).map_or(1 << hand.first_seat(), after),
            };
        }
        // The blinds show where the button is, even in a log that leaves it out. Heads-up, the big blind is first.
        let by_blinds = if seats == 2 { small.and(big) } else { small };
        1 << hand.first_seat() | by_blinds.map_or(0, |seat| 1 << seat)
    }

    /// The worst open card brings in, with suits to break a tie. On later streets the best open cards are first, and
    /// card rooms differ in how they break a tie.
    fn stud_openers(&self) -> Option<u32> {
        let is_razz = self.hand.game? == Game::RAZZ;
        let value = |card: &Card| if is_razz && card.rank() == Rank::Ace { 0 } else { card.rank() as i8 + 1 };
        let is_lowest_first = is_razz != (self.street == 0);
        let shown = (0..self.hand.seats.len()).filter(|seat| self.live >> seat & 1 == 1).map(|seat| {
            let cards = self.open_cards(seat)?;
            let groups =
                cards.iter().map(value).sorted().dedup_with_count().sorted_by_key(|&group| Reverse(group));
            let (counts, ranks): (Vec<_>, Vec<_>) = groups.unzip();
            Some((seat, (counts, ranks, (self.street == 0).then(|| cards[0].suit() as u8))))
        });
        let shown = shown.collect::<Option<Vec<_>>>()?;
        // If the best cards are all in, some rooms go on clockwise from them, and others take the next best.
        let firsts = |among: u32| {
            let seats = shown.iter().filter(|(seat, _)| among >> seat & 1 == 1);
            let key = |&(_, key): &&(usize, _)| Clone::clone(key);
            let firsts = if is_lowest_first { seats.min_set_by_key(key) } else { seats.max_set_by_key(key) };
            firsts.into_iter().fold(0, |seats, (seat, _)| seats | 1 << seat)
        };
        Some(firsts(self.live) | firsts(self.able))
    }

    /// Returns whether a seat shows a pair on fourth street of stud high, which lets anyone bet the big bet.
    pub(super) fn has_open_pair(&self) -> bool {
        let mut seats = (0..self.hand.seats.len()).filter(|seat| self.live >> seat & 1 == 1);
        self.hand.game == Some(Game::STUD)
            && seats.any(|seat| {
                self.open_cards(seat).is_none_or(|cards| cards.iter().map(|card| card.rank()).all_equal())
            })
    }

    /// Returns the cards that a stud seat has face up on this street, if the log shows them all.
    fn open_cards(&self, seat: usize) -> Option<ArrayVec<Card, MOST_OPEN>> {
        let count = MOST_OPEN.min(usize::from(self.street) + 1);
        self.hand.seats[seat].hole.get(DOWN..DOWN + count)?.iter().copied().collect()
    }
}
