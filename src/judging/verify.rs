//! Checking the payoffs of an ACPC log.

use super::table::{Table, Winners};
use super::{Findings, RULE_SETS, SHOWN_DIFFERENCES};
use crate::cards::Hand;
use crate::corpus::{Buffer, Input};
use crate::ranking::Rules;
use crate::records::{Error, Kind, Listener, LoggedHand, LoggedSeat, Pipeline, Place, Reading, Step};

/// A hand whose payoffs do not fit its winners.
#[derive(Clone, Debug)]
pub struct Mispaid {
    pub file: String,
    pub line: u64,
    pub seats: Vec<LoggedSeat>,
    pub board: Hand,
    pub winners: Winners,
    pub reason: String,
}

/// `showdown --verify`.
pub fn verify(
    inputs: Vec<Input>,
    reading: &Reading,
    listener: Listener<'_>,
) -> Result<Findings<Mispaid>, Error> {
    let mut total = Findings::default();
    total.errors = Pipeline::new(reading, &mut std::io::sink(), listener).run(
        inputs,
        &Verifying(reading.rules),
        |origin, chunk| {
            total.checked += chunk.checked;
            total.differences += chunk.differences;
            total.ruled_out = std::array::from_fn(|rules| total.ruled_out[rules] || chunk.ruled_out[rules]);
            let placed = chunk.first.into_iter().map(|hand| Mispaid {
                file: origin.file.to_owned(),
                line: origin.line_offset + hand.line,
                ..hand
            });
            total.first.extend(placed.take(SHOWN_DIFFERENCES - total.first.len()));
            Ok(())
        },
    )?;
    Ok(total)
}

struct Verifying(Rules);

impl Step for Verifying {
    type Tally = Findings<Mispaid>;

    fn kind(&self) -> Kind {
        Kind::Log
    }

    fn logged(&self, place: Place<'_>, hand: &LoggedHand, findings: &mut Findings<Mispaid>, _: &mut Buffer) {
        let table = Table::of_log(self.0, hand);
        let is_right = is_paid(hand, table.winners);
        findings.checked += 1;
        findings.differences += u64::from(!is_right);
        if !is_right && findings.first.len() < SHOWN_DIFFERENCES {
            let (seats, reason) = (hand.seats.clone(), table.to_string());
            findings.first.push(Mispaid {
                file: String::new(),
                line: place.line,
                seats,
                board: hand.board,
                winners: table.winners,
                reason,
            });
        }

        let cards = hand.seats.iter().fold(hand.board, |cards, seat| cards | seat.hole);
        for index in 0..RULE_SETS {
            let rules = Rules::ALL[index];
            findings.ruled_out[index] = findings.ruled_out[index]
                || !rules.deck().holds(cards)
                || !if rules == self.0 || !hand.is_showdown() {
                    is_right
                } else {
                    is_paid(hand, Table::of_log(rules, hand).winners)
                };
        }
    }
}

/// Winners get the same to within a chip and more than the others still in, and nobody who folded gains.
fn is_paid(hand: &LoggedHand, winners: Winners) -> bool {
    let paid = winners.seats().map(|seat| hand.seats[seat].payoff);
    let (least, most) = paid
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), paid| (least.min(paid), most.max(paid)));
    let mut losers = hand.seats.iter().enumerate().filter(|&(seat, _)| !winners.contains(seat));
    most - least <= 1.0
        && losers.all(|(_, seat)| if seat.folded { seat.payoff <= 0.0 } else { seat.payoff < least })
}
