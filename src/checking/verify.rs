//! Checking the payoffs of an ACPC log.

use serde::Serialize;

use super::findings::{Evidence, Findings, SHOWN_DIFFERENCES};
use crate::formats::{LoggedHand, Record, Unwanted, Wanted};
use crate::game::{Game, Showdown};
use crate::input::FileError;
use crate::judging::GamesSeen;
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, Origin, Step};
use crate::ranking::Rules;

/// The result of [`Corpus::verify`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// The rules in force.
    pub rules: Rules,
    /// The hands checked.
    pub deals: u64,
    /// Those that were paid wrongly.
    #[serde(flatten)]
    pub findings: Findings<Mispaid>,
    /// As in [`Wins`](crate::Wins).
    pub game: Option<Game>,
}

/// A hand whose payoffs do not fit its winners.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mispaid {
    /// The name of the input.
    pub file: String,
    /// The hand's line.
    pub line: u64,
    /// The seats and the board, as in `As Ah | folded`.
    pub cards: String,
    /// The seats that win, counted from 1.
    pub winners: Vec<usize>,
    /// What the log pays each seat.
    pub payoffs: Vec<f64>,
    /// Why the winners win.
    pub reason: String,
}

impl Corpus<'_> {
    /// Checks that each hand of an ACPC log pays its winners. A log with no hand is an error.
    pub fn verify(self) -> Result<Verified, FileError> {
        let (rules, mut total) = (self.reading.rules(), Evidence::default());
        let mut games = GamesSeen::default();
        let errors = self.pass(
            &Verifying(rules),
            Records::none(),
            &mut |Origin { file, line_offset, .. }, (chunk, seen)| {
                games.join(seen);
                total.checked += chunk.checked;
                total.differences += chunk.differences;
                total.ruled_out =
                    std::array::from_fn(|rules| total.ruled_out[rules] || chunk.ruled_out[rules]);
                let placed =
                    |hand: Mispaid| Mispaid { file: file.to_owned(), line: line_offset + hand.line, ..hand };
                total
                    .first
                    .extend(chunk.first.into_iter().map(placed).take(SHOWN_DIFFERENCES - total.first.len()));
                Ok(())
            },
        )?;
        match total.checked {
            0 => Err(FileError::impossible("nothing was checked: the log has no hand")),
            deals => {
                Ok(Verified { rules, deals, findings: total.conclude(rules, errors), game: games.only() })
            }
        }
    }
}

struct Verifying(Rules);

impl Step for Verifying {
    type Tally = (Evidence<Mispaid>, GamesSeen);

    const WANTED: Wanted = Wanted::Log;
    const FIELDS: &[&str] = &[];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        (evidence, games): &mut Self::Tally,
        _: &mut Page<'_>,
    ) -> Result<(), Unwanted> {
        match record {
            Record::Logged(hand) => {
                games.extend(hand.game(self.0.into()));
                self.check(line, hand, evidence);
            }
            Record::Bad(_) => {}
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

impl Verifying {
    fn check(&self, line: u64, hand: &LoggedHand, evidence: &mut Evidence<Mispaid>) {
        let showdown = hand.showdown(self.0.into());
        let is_right = is_paid(hand, &showdown);
        evidence.checked += 1;
        if !is_right {
            evidence.add_difference(|| mispaid(line, hand, &showdown));
        }
        let is_right_under = |rules: Rules| match rules == self.0 || !hand.is_showdown() {
            true => is_right,
            false => is_paid(hand, &hand.showdown(rules.into())),
        };
        for (ruled_out, &rules) in evidence.ruled_out.iter_mut().zip(Rules::ALL) {
            *ruled_out = *ruled_out || !rules.deck().holds(hand.all_cards()) || !is_right_under(rules);
        }
    }
}

/// Winners get the same to within a chip and more than the others still in, and nobody who folded gains.
fn is_paid(hand: &LoggedHand, showdown: &Showdown) -> bool {
    let paid = showdown.winners().map(|seat| hand.seats[seat].payoff);
    let (least, most) = paid
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), paid| (least.min(paid), most.max(paid)));
    let mut losers = hand.seats.iter().zip(showdown.shares()).filter(|&(_, share)| share == 0.0);
    most - least <= 1.0
        && losers.all(|(seat, _)| if seat.folded { seat.payoff <= 0.0 } else { seat.payoff < least })
}

fn mispaid(line: u64, hand: &LoggedHand, showdown: &Showdown) -> Mispaid {
    Mispaid {
        file: String::new(),
        line,
        cards: hand.cards(),
        winners: showdown.winners().map(|seat| seat + 1).collect(),
        payoffs: hand.seats.iter().map(|seat| seat.payoff).collect(),
        reason: showdown.to_string(),
    }
}
