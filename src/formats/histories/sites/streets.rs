//! The lines that are the dealer's: headings, cards, and chips that go back or come from the house.

use super::super::Cards;
use super::words::{amount, bracketed, split_once};
use super::{Cause, Part, Replay};
use crate::game::Game;

const RUNS: [&str; 4] = ["FIRST ", "SECOND ", "THIRD ", "FOURTH "];
const NO_SEAT: &str = "nobody of this name has a seat";

/// The run that `words` begin by naming, or else the first, and the rest of them.
pub fn run_of(words: &str) -> (usize, &str) {
    RUNS.iter()
        .enumerate()
        .find_map(|(run, name)| Some((run, words.strip_prefix(name)?)))
        .unwrap_or((0, words))
}

impl Replay<'_> {
    pub(super) fn dealer_line(&mut self, line: &str) -> Result<(), Cause> {
        if let Some(rest) = line.strip_prefix("Dealt to ") {
            let (seat, cards) = self.player(rest).ok_or(NO_SEAT)?;
            self.state.active |= 1 << seat;
            if !cards.is_empty() {
                self.dealt(seat, bracketed(cards)?);
            }
        } else if let Some(rest) = line.strip_prefix("*** ").filter(|_| self.player(line).is_none()) {
            let (name, cards) = split_once(rest, b'*').ok_or("expected *** after the heading")?;
            self.heading(name.trim_ascii_end(), cards.get(2..).unwrap_or_default())?;
        } else if let Some(rest) = line.strip_prefix("Uncalled bet (") {
            let (chips, rest) = amount(rest)?;
            let (seat, _) =
                rest.strip_prefix(") returned to ").and_then(|name| self.player(name)).ok_or(NO_SEAT)?;
            self.hand.seats[seat].returned += chips;
        } else if let Some(rest) = line.strip_prefix("Cash Drop to Pot : total ") {
            self.hand.bonus += amount(rest)?.0;
        } else if line.starts_with("Hand cancelled") {
            self.hand.unsettled = Some("the hand was cancelled");
        } else if is_play(line) && self.player(line).is_none() {
            return Err(NO_SEAT.into());
        }
        Ok(())
    }

    fn is_stud(&self) -> bool {
        self.hand.game.is_some_and(|game| game.usual_hole(0) == Game::STUD.usual_hole(0))
    }

    fn dealt(&mut self, seat: usize, [earlier, new]: [Cards; 2]) {
        if self.hand.seats[seat].dealt.is_empty() {
            // Of another's stud hand, the log shows only the cards that are face up.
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
        self.state.part = Part::Play;
        let (run, street) = run_of(name);
        let size: usize = match street {
            "HOLE CARDS" | "PRE-FLOP" | "SHOWDOWN" | "SHOW DOWN" => return Ok(()),
            "DEALING HANDS" => {
                self.hand.may_have_reshuffled();
                return Ok(());
            }
            "SUMMARY" => {
                self.state.part = Part::Summary;
                return Ok(());
            }
            "FLOP" => 3,
            "TURN" => 4,
            "RIVER" => 5,
            _ => 0,
        };
        let [earlier, new] = bracketed(cards)?;
        // Courchevel shows one card of the flop before any bet.
        if self.hand.game.is_none() && size == 3 && new.len() == 1 {
            return Ok(());
        }
        self.hand.next_street();
        if self.is_stud() && street == "RIVER" && new.is_empty() {
            for seat in 0..self.hand.seats.len() {
                if self.state.open >> seat & 1 == 0 && !self.hand.seats[seat].folded {
                    self.hand.deal_hole(seat, &[None]);
                }
            }
        }
        if new.is_empty() {
            return Ok(());
        }
        let is_new_run = run > 0 && run >= self.hand.boards.len();
        let run = if is_new_run { self.hand.run_again(size.saturating_sub(new.len())) } else { run };
        let board = self.hand.boards.get(run).map_or(&[][..], |board| board);
        match earlier.strip_prefix(board) {
            Some(missed) => self.hand.deal_board(run, missed),
            None if earlier.is_empty() => {}
            None => self
                .hand
                .object(format_args!("the {} repeats the board with other cards", street.to_lowercase())),
        }
        self.hand.deal_board(run, &new);
        Ok(())
    }
}

/// Whether a line that names no seat would have moved chips. Most such lines are chat, or tell who comes and goes.
fn is_play(line: &str) -> bool {
    const PLAY: [&str; 6] = [": posts ", ": calls ", ": bets ", ": raises ", ": folds", " collected "];
    PLAY.iter().any(|words| line.contains(words)) && !line.contains(" said, ")
}
