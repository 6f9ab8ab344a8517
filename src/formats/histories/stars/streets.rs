//! Parses the dealer's lines: street headings, dealt cards, returned bets, and chips added by the house.

use croupier_core::cards::sizes::BOARD;
use croupier_core::game::Game;

use super::super::text::NO_SEAT;
use super::super::text::words::{after, amount, begins, bracketed, has, split_once};
use super::super::{DealtCards, unread};
use super::{Cause, Flow, Section, StarsReplay};

const RUNS: [&str; 4] = ["FIRST", "SECOND", "THIRD", "FOURTH"];

/// Strips a leading run name, such as `SECOND`, from `words`. Returns the run's index, if any, and the rest.
#[inline]
pub fn run_of(words: &str) -> (Option<usize>, &str) {
    let named = RUNS.iter().enumerate().find_map(|(run, name)| Some((Some(run), after(words, name)?)));
    named.map_or((None, words), |(run, rest)| (run, rest.trim_ascii_start()))
}

impl StarsReplay<'_> {
    /// Handles a line that is not a player's action. It may still begin with a player's name, because a name
    /// can be any text.
    pub(super) fn dealer_line(&mut self, line: &str, has_name: bool) -> Result<Flow, Cause> {
        if let Some(rest) = after(line, "Dealt to ") {
            let (seat, cards) = self.player(rest).ok_or(NO_SEAT)?;
            self.state.active |= 1 << seat;
            if !cards.is_empty() {
                self.dealt(seat, bracketed(cards)?);
            }
        } else if let Some(rest) = line.strip_prefix("*** ").filter(|_| !has_name) {
            let (name, cards) = split_once(rest, b'*').ok_or("expected *** after the heading")?;
            self.heading(name.trim_ascii_end(), cards.get(2..).unwrap_or_default())?;
        } else if let Some(rest) = after(line, "Uncalled bet (") {
            let (chips, rest) = amount(rest)?;
            let (seat, _) =
                after(rest, ") returned to ").and_then(|name| self.player(name)).ok_or(NO_SEAT)?;
            self.hand.seats[seat].returned += chips;
        } else if let Some(rest) = after(line, "Cash Drop to Pot") {
            self.hand.bonus +=
                amount(after(rest.trim_start_matches([' ', ':']), "total ").unwrap_or(rest))?.0;
        } else if begins(line, "Hand cancelled") || begins(line, "Hand canceled") {
            self.hand.is_cancelled = true;
        } else if unread::begins_hand(line.as_bytes()) {
            return Ok(Flow::AnotherHand);
        } else if !has_name && moves_chips(line) {
            return Err(NO_SEAT.into());
        }
        Ok(Flow::Continue)
    }

    fn is_stud(&self) -> bool {
        self.hand.game.is_some_and(Game::is_stud)
    }

    fn dealt(&mut self, seat: usize, [earlier, new]: [DealtCards; 2]) {
        if self.hand.seats[seat].dealt.is_empty() {
            // The log shows only the face-up cards of an opponent's stud hand.
            if self.is_stud() && earlier.len() + new.len() == 1 {
                self.hand.deal_hole(seat, &[None; 2]);
            } else {
                self.state.open |= 1 << seat;
            }
            self.hand.deal_hole(seat, &earlier);
        }
        self.hand.deal_hole(seat, &new);
    }

    fn heading(&mut self, name: &str, cards: &str) -> Result<(), Cause> {
        self.state.part = Section::Play;
        if ["HOLE CARDS", "SHOW", "PRE"].iter().any(|words| begins(name, words)) {
            return Ok(());
        } else if begins(name, "SUMMARY") {
            self.state.part = Section::Summary;
            return Ok(());
        } else if begins(name, "DEALING HANDS") {
            self.hand.may_have_reshuffled();
            return Ok(());
        }
        let (run, street) = run_of(name);
        let size = match () {
            () if begins(street, "SHOW") => return Ok(()),
            () if begins(street, "FLOP") => 3,
            () if begins(street, "TURN") => 4,
            () if begins(street, "RIVER") => 5,
            () => 0,
        };
        let [earlier, mut new] = bracketed(cards)?;
        // Courchevel shows one card of the flop before any bet.
        if size == 3 && (earlier.len(), new.len(), self.hand.board_size()) == (0, 1, 0) {
            self.hand.deal_board(0, &new);
            return Ok(());
        }
        self.hand.next_street();
        if self.is_stud() && size == 5 && new.is_empty() {
            for seat in 0..self.hand.seats.len() {
                if self.state.open >> seat & 1 == 0 && !self.hand.seats[seat].folded {
                    self.hand.deal_hole(seat, &[None]);
                }
            }
        }
        // Some exports leave a street's brackets empty, and give its card further down.
        if new.is_empty() && !earlier.is_empty() && size > BOARD.fewest {
            new.push(None);
        }
        if !new.is_empty() && !self.hand.deal_street(run.unwrap_or(0), size, &earlier, &new) {
            self.hand.flag(format_args!("the {} repeats the board with other cards", street.to_lowercase()));
        }
        Ok(())
    }
}

/// Returns whether a line that names no seated player looks like a bet, fold or payment. Most lines without a
/// seated player are chat, or report players joining and leaving.
pub fn moves_chips(line: &str) -> bool {
    let is_bet = |action: &str| {
        ["posts ", "calls ", "bets ", "raises ", "folds"].iter().any(|verb| begins(action, verb))
    };
    (line.split(':').skip(1).any(|action| is_bet(action.trim_ascii_start())) || has(line, " collected "))
        && !has(line, " said, ")
}
