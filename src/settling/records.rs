//! The record of a hand: as a value, and written out.

use std::fmt::{self, Display};

use croupier_core::game::Game;
use croupier_core::quote::printable;
use itertools::Itertools;
use serde::Serialize;

use super::ledger::Amounts;
use super::settlement::{Settlement, Status};
use crate::formats::histories::{Amount, History};
use crate::output::{Buffer, Format, Page};

pub const FIELDS: &[&str] = &[
    "hand", "game", "players", "net", "logged", "fees", "status", "reason", "currency", "expected", "error",
];

/// What came of one hand. Each list has an item for each of `players`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SettledHand {
    /// The name of the input.
    pub file: String,
    /// The hand's first line.
    pub line: u64,
    /// The log's own number.
    pub hand: Option<String>,
    /// What was played, unless it is not one of ours.
    pub game: Option<Game>,
    /// Those who were dealt in.
    pub players: Vec<String>,
    /// What each won or lost by the rules, unless that cannot be worked out.
    pub net: Option<Vec<Amount>>,
    /// The same by the log, if it has a result.
    pub logged: Option<Vec<Amount>>,
    /// What the house took.
    pub fees: Amount,
    /// How `logged` compares with `net`.
    pub status: Status,
    /// Why it differs or is unsettled.
    pub reason: Option<String>,
    /// A code such as `USD`, or `None` for chips.
    pub currency: Option<String>,
    /// See [`Settler::ev`](super::Settler::ev).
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

/// Amounts are written as they are, where `Serialize` could give only floats.
pub fn write(page: &mut Page<'_>, line: u64, hand: &History, settlement: &Settlement) {
    let Some(format) = page.layout.format else { return };
    page.out.push(page.file.bytes());
    if format == Format::Text {
        return page.out.push_display(format_args!(":{line}: {}\n", sentence(hand, settlement)));
    }
    let mut record = Fields { out: page.out, format };
    record.key("line").push_display(line);
    record.text("hand", if_any(&hand.number));
    record.text("game", hand.game.map(Game::name));
    record.players(hand);
    record.amounts("net", &settlement.net);
    record.amounts("logged", &settlement.logged);
    record.key("fees").push_display(settlement.fees);
    record.text("status", Some(settlement.status.name()));
    record.text("reason", settlement.reason.as_deref());
    record.text("currency", if_any(&hand.currency));
    if page.layout.has("expected") {
        record.amounts("expected", &settlement.expected);
    }
    if page.layout.has("error") {
        record.key("error");
    }
    record.either("}\n", "\n");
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

struct Fields<'a> {
    out: &'a mut Buffer,
    format: Format,
}

/// Whether it needs no escaping, in CSV or JSON.
fn is_plain(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\",\\".contains(&byte))
}

impl Fields<'_> {
    fn either(&mut self, in_json: &str, in_csv: &str) {
        self.out.push(if self.format == Format::Json { in_json } else { in_csv }.as_bytes());
    }

    fn key(&mut self, field: &str) -> &mut Buffer {
        self.either(",\"", ",");
        self.either(field, "");
        self.either("\":", "");
        self.out
    }

    fn text(&mut self, field: &str, text: Option<&str>) {
        self.key(field);
        self.value(text);
    }

    fn value(&mut self, text: Option<&str>) {
        match text {
            None => self.either("null", ""),
            Some(text) if is_plain(text) => {
                self.either("\"", "");
                self.out.push(text.as_bytes());
                self.either("\"", "");
            }
            Some(text) => self.out.push(self.format.escape(text).as_bytes()),
        }
    }

    /// CSV parts them by spaces, so there a name that could be misread is quoted as in JSON.
    fn players(&mut self, hand: &History) {
        if self.format == Format::Json {
            return self.list("players", names(hand), |record, name| record.value(Some(name)));
        }
        let is_word = |name: &str| {
            !name.is_empty() && !name.contains(|mark: char| mark.is_whitespace() || "\"'\\".contains(mark))
        };
        let words = names(hand)
            .format_with(" ", |name, f| if is_word(name) { f(&name) } else { f(&Format::Json.escape(name)) });
        self.text("players", Some(&words.to_string()));
    }

    fn amounts(&mut self, field: &str, amounts: &Option<Amounts>) {
        match amounts {
            Some(amounts) => self.list(field, amounts, |record, amount| record.out.push_display(amount)),
            None => self.text(field, None),
        }
    }

    fn list<T>(&mut self, field: &str, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.key(field);
        self.either("[", "");
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                self.either(",", " ");
            }
            write(self, item);
        }
        self.either("]", "");
    }
}
