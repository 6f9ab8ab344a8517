//! Checking the payoffs of a log, as `settle` does, with a report in the terms of a showdown.

use itertools::Itertools;
use serde::Serialize;

use super::findings::{Evidence, Findings, SHOWN_DIFFERENCES};
use crate::formats::histories::{History, Seat, known};
use crate::formats::{Record, Refusal, Unwanted, Wanted};
use crate::game::{Game, Showdown};
use crate::input::FileError;
use crate::judging::GamesSeen;
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, Origin, Step};
use crate::ranking::{Rules, Score};
use crate::settling::{Status, Verdict};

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

/// A hand whose payoffs are wrong.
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
    /// What is wrong with the log.
    pub difference: String,
}

impl Corpus<'_> {
    /// Checks each hand as [`Settler::verify`](crate::Settler::verify) does, with those of an ACPC log under the
    /// corpus's rules. A log with no hand is an error.
    pub fn verify(mut self) -> Result<Verified, FileError> {
        self.reading.accepts_misfits = true;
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

    const WANTED: Wanted = Wanted::Histories;
    const FIELDS: &[&str] = &[];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        (evidence, games): &mut Self::Tally,
        _: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::History(hand) => {
                games.extend(hand.game);
                self.check(line, hand, evidence);
            }
            Record::Bad(_) => {}
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

impl Verifying {
    fn check(&self, line: u64, hand: &History, evidence: &mut Evidence<Mispaid>) {
        // Only an ACPC log leaves its rules unsaid, and has no hand that is unfinished.
        let is_acpc = hand.splits_chips;
        let game = |rules| hand.game.map(|game| if is_acpc { game.ranked_by(rules) } else { game });
        let is_wrong = |verdict: &Verdict| {
            verdict.status == Status::Differs || is_acpc && verdict.status == Status::Unsettled
        };
        let verdict = Verdict::of(hand, game(self.0), None);
        let is_showdown = hand.seats.iter().filter(|seat| !seat.folded).nth(1).is_some();
        for (ruled_out, &rules) in
            evidence.ruled_out.iter_mut().zip(Rules::ALL).filter(|(ruled_out, _)| !**ruled_out)
        {
            *ruled_out = match rules == self.0 || !is_showdown {
                _ if !rules.deck().holds(hand.seen) => true,
                true => is_wrong(&verdict),
                false => is_wrong(&Verdict::of(hand, game(rules), None)),
            };
        }
        evidence.checked += 1;
        if is_wrong(&verdict) {
            evidence.add_difference(|| mispaid(line, hand, game(self.0), verdict));
        }
    }
}

fn mispaid(line: u64, hand: &History, game: Option<Game>, verdict: Verdict) -> Mispaid {
    let board = hand.boards.first().map(|cards| known(cards)).unwrap_or_default();
    let score = |seat: &Seat| game.filter(|_| !seat.folded)?.score(known(&seat.hole), board).ok();
    let showdown = match hand.seats.iter().positions(|seat| !seat.folded).exactly_one() {
        Ok(last) => Showdown::uncontested(hand.seats.len(), last, false),
        Err(_) => Showdown::of_scores(
            hand.seats.iter().map(|seat| score(seat).unwrap_or_default()),
            None::<std::iter::Empty<Score>>,
        ),
    };
    let hole = |seat: &Seat| if seat.folded { "folded".to_owned() } else { known(&seat.hole).to_string() };
    let holes = hand.seats.iter().map(hole).join(" | ");
    let winners = showdown.winners().map(|seat| seat + 1).collect_vec();
    Mispaid {
        file: String::new(),
        line,
        cards: if board.is_empty() { holes } else { format!("{holes} / {board}") },
        reason: if winners.is_empty() { "No hand can be ranked".to_owned() } else { showdown.to_string() },
        winners,
        payoffs: verdict.logged.iter().flatten().map(|payoff| payoff.to_f64()).collect(),
        difference: verdict.reason.unwrap_or_default(),
    }
}
