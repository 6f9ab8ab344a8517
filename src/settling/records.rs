//! The record of a settled hand, both as a struct and as written output.

use std::fmt::{self, Display};

use croupier_core::game::Game;
use croupier_core::quote::printable;
use itertools::Itertools;
use serde::Serialize;

use super::ledger::Amounts;
use super::settlement::{Settlement, Status};
use crate::formats::histories::{Amount, History};
use crate::output::{Buffer, Item, Page, RecordWriter};

pub const FIELDS: &[&str] = &[
    "hand", "game", "players", "net", "logged", "fees", "status", "reason", "currency", "expected", "error",
];

/// The result of settling one hand. Each list has one item for each of `players`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SettledHand {
    /// The name of the input.
    pub file: String,
    /// The line number at which the hand starts.
    pub line: u64,
    /// The hand number that the log gives.
    pub hand: Option<String>,
    /// The game that was played, or `None` if croupier does not support it.
    pub game: Option<Game>,
    /// The names of the players who were dealt in.
    pub players: Vec<String>,
    /// Each player's net win or loss by the rules, or `None` if it cannot be worked out.
    pub net: Option<Vec<Amount>>,
    /// Each player's net win or loss according to the log, or `None` if the log states no result.
    pub logged: Option<Vec<Amount>>,
    /// The fees that the house took.
    pub fees: Amount,
    /// How `logged` compares with `net`.
    pub status: Status,
    /// Why the hand differs or is unsettled.
    pub reason: Option<String>,
    /// The currency code, such as `USD`, or `None` for chips.
    pub currency: Option<String>,
    /// Each player's all-in adjusted result. See [`Settler::ev`](super::Settler::ev).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Vec<Amount>>,
}

pub fn if_any(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

fn names(hand: &History) -> impl Iterator<Item = &str> {
    (0..hand.seats.len()).map(|seat| hand.name(seat))
}

impl SettledHand {
    pub(super) fn new(line: u64, hand: &History, settlement: Settlement) -> SettledHand {
        let Settlement { status, reason, net, logged, expected, fees, .. } = settlement;
        let [net, logged, expected] =
            [net, logged, expected].map(|amounts| amounts.as_deref().map(<[_]>::to_vec));
        let [number, currency] = [&hand.number, &hand.currency].map(|text| if_any(text).map(str::to_owned));
        let (file, players) = (String::new(), names(hand).map(str::to_owned).collect());
        SettledHand {
            file,
            line,
            hand: number,
            game: hand.game,
            players,
            net,
            logged,
            fees,
            status,
            reason,
            currency,
            expected,
        }
    }
}

/// Writes the record of one hand. Amounts are written as exact decimals, whereas `Serialize` could give only floats.
pub fn write(page: &mut Page<'_>, line: u64, hand: &History, settlement: &Settlement) {
    if page.is_text() {
        page.out.push(page.file.bytes());
        return page.out.push_display(format_args!(":{line}: {}\n", sentence(hand, settlement)));
    }
    let amounts = |record: &mut RecordWriter<&mut Buffer>, field, amounts: &Option<Amounts>| match amounts {
        Some(amounts) => record.list(field, amounts.iter().map(|amount| Item::Decimal(amount))),
        None => record.value(field, None),
    };
    let (layout, Settlement { net, logged, expected, fees, status, reason, .. }) = (page.layout, settlement);
    if layout.format.is_some() {
        page.write_long(line, |record| {
            record.value("hand", if_any(&hand.number).map(Item::Text));
            record.value("game", hand.game.map(|game| Item::Text(game.name())));
            record.names("players", names(hand));
            amounts(record, "net", net);
            amounts(record, "logged", logged);
            record.value("fees", Some(Item::Decimal(fees)));
            record.value("status", Some(Item::Text(status.name())));
            record.value("reason", reason.as_deref().map(Item::Text));
            record.value("currency", if_any(&hand.currency).map(Item::Text));
            if layout.has("expected") {
                amounts(record, "expected", expected);
            }
            record.no_error();
        });
    }
}

fn sentence(hand: &History, settlement: &Settlement) -> impl Display {
    fmt::from_fn(move |f| {
        let Settlement { status, reason, net, expected, fees, .. } = settlement;
        let status = match status {
            Status::NoResult => "has no result",
            Status::Unsettled => "is unsettled",
            status => status.name(),
        };
        match if_any(&hand.number) {
            Some(number) => write!(f, "hand {} {status}: ", printable(number))?,
            None => write!(f, "the hand {status}: ")?,
        }
        let (None, Some(net)) = (reason, net) else {
            return f.write_str(&printable(reason.as_deref().unwrap_or_default()));
        };
        let seats = itertools::izip!(names(hand), net, expected.as_ref().unwrap_or(net));
        let mut changed =
            seats.filter(|&(_, &net, &expected)| (net, expected) != Default::default()).peekable();
        if changed.peek().is_none() {
            f.write_str("nobody wins or loses")?;
        }
        let results = changed.format_with(", ", |(name, net, expected), f| {
            f(&format_args!("{} {net:+}", printable(name)))?;
            if expected == net { Ok(()) } else { f(&format_args!(" (expected {expected:+})")) }
        });
        write!(f, "{results}")?;
        if *fees == Amount::ZERO { Ok(()) } else { write!(f, "; fees {fees}") }
    })
}
