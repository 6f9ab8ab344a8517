//! The record of a settled hand, both as a struct and as written output.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;
use croupier_core::game::Game;
use croupier_core::quote::printable;
use itertools::Itertools;
use serde::Serialize;

use super::ledger::Amounts;
use super::play::{self, Play};
use super::settlement::{Settlement, Status};
use crate::formats::histories::{Action, Amount, History, MOST_SEATS, Seat, cards_text};
use crate::output::{Buffer, Item, Page, RecordWriter};

#[rustfmt::skip]
pub const FIELDS: &[&str] = &[
    "hand", "game", "players", "net", "logged", "fees", "status", "reason", "currency", "expected", "error",
    "site", "time", "table", "tournament", "big_blind", "pot", "board", "positions", "cards",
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
    /// The site, or `None` if the log names none.
    pub site: Option<String>,
    /// When the hand began, in ISO 8601. It has an offset only if the log names its zone.
    pub time: Option<String>,
    /// The table's name.
    pub table: Option<String>,
    /// The tournament's number, or in PHH its name. It is `None` in a cash game.
    pub tournament: Option<String>,
    /// The big blind, or the small bet in stud.
    pub big_blind: Option<Amount>,
    /// The pot before fees, and without an uncalled bet.
    pub pot: Amount,
    /// The board in the order dealt, such as `Qh7h2c`. Several boards are separated by spaces.
    pub board: Option<String>,
    /// Each player's position, such as `BTN`. Stud has none.
    pub positions: Vec<Option<&'static str>>,
    /// Each player's cards, with `??` for a hidden one, or `None` if none is shown.
    pub cards: Vec<Option<String>>,
    /// The rest of what is known about each player. Like `actions`, it is empty if the hand contradicts an earlier copy.
    #[serde(skip)]
    pub seats: Vec<SettledSeat>,
    /// Every post, bet, fold and draw, in order.
    #[serde(skip)]
    pub actions: Vec<SettledAction>,
}

/// One player's part in a [`SettledHand`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettledSeat {
    /// The chips that the player began with, if the log gives them.
    pub stack: Option<Amount>,
    /// Whether the name stands only for a place at the table, and so for different people in different hands.
    pub is_anonymous: bool,
    /// How the player played.
    pub play: Play,
}

/// One action of a [`SettledHand`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettledAction {
    /// The betting round, such as `preflop` or `third`.
    pub street: &'static str,
    /// The index of the player in [`SettledHand::players`].
    pub seat: usize,
    /// What the player did, such as `big_blind` or `raise`.
    pub action: &'static str,
    /// The chips that the action adds, including any that come back because nobody calls them.
    pub amount: Amount,
    /// Whether the player has no chips left after it.
    pub all_in: bool,
}

pub fn if_any(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

fn names(hand: &History) -> impl Iterator<Item = &str> {
    (0..hand.seats.len()).map(|seat| hand.name(seat))
}

pub fn positions(hand: &History) -> impl Iterator<Item = Option<&'static str>> + use<> {
    let positions = hand.positions();
    (0..hand.seats.len()).map(move |seat| positions.as_ref().map(|positions| positions[seat]))
}

pub fn cards(seat: &Seat) -> Option<String> {
    seat.hole.iter().any(Option::is_some).then(|| cards_text(&seat.hole).to_string())
}

fn board(hand: &History) -> Option<String> {
    (hand.board_size() > 0).then(|| hand.boards.iter().map(|board| cards_text(board)).join(" "))
}

fn big_blind(hand: &History) -> Option<Amount> {
    Some(hand.big_blind).filter(|&blind| blind > Amount::ZERO)
}

impl SettledHand {
    pub(super) fn new(line: u64, hand: &History, settlement: Settlement) -> SettledHand {
        let Settlement { status, reason, net, logged, expected, fees, pot } = settlement;
        let [net, logged, expected] =
            [net, logged, expected].map(|amounts| amounts.as_deref().map(<[_]>::to_vec));
        let [number, currency, site, table, tournament] =
            [&hand.number, &hand.currency, &hand.site, &hand.table, &hand.tournament]
                .map(|text| if_any(text).map(str::to_owned));
        let seats = hand.seats.iter().zip(play::of(hand));
        let streets = hand.street_names();
        let action = |action: &Action| SettledAction {
            street: streets[usize::from(action.street)],
            seat: action.seat(),
            action: action.kind.name(),
            amount: action.chips,
            all_in: action.is_all_in,
        };
        SettledHand {
            file: String::new(),
            line,
            hand: number,
            game: hand.game,
            players: names(hand).map(str::to_owned).collect(),
            net,
            logged,
            fees,
            status,
            reason,
            currency,
            expected,
            site,
            time: hand.time().map(|time| time.to_string()),
            table,
            tournament,
            big_blind: big_blind(hand),
            pot,
            board: board(hand),
            positions: positions(hand).collect(),
            cards: hand.seats.iter().map(cards).collect(),
            seats: seats
                .map(|(seat, play)| SettledSeat { stack: seat.stack, is_anonymous: seat.is_anonymous, play })
                .collect(),
            actions: hand.actions.iter().map(action).collect(),
        }
    }
}

pub type Writer<'a> = RecordWriter<&'a mut Buffer>;

/// Writes an amount as an exact decimal, whereas `Serialize` could give only a float.
#[inline(always)]
pub fn write_amount(record: &mut Writer<'_>, field: &str, amount: Option<Amount>) {
    match amount {
        Some(amount) => record.value(field, Some(Item::Decimal(amount.figures().bytes()))),
        None => record.value(field, None),
    }
}

#[inline]
pub fn write_text(record: &mut Writer<'_>, field: &str, text: &str) {
    record.value(field, if_any(text).map(Item::Text));
}

/// Writes the fields from `site` to `board`.
pub fn write_setting(record: &mut Writer<'_>, hand: &History, settlement: &Settlement) {
    write_text(record, "site", &hand.site);
    write_text(record, "time", &hand.time().iter().join(""));
    write_text(record, "table", &hand.table);
    write_text(record, "tournament", &hand.tournament);
    write_amount(record, "big_blind", big_blind(hand));
    write_amount(record, "pot", Some(settlement.pot));
    write_text(record, "board", &board(hand).unwrap_or_default());
}

/// Writes the record of one hand.
pub fn write(page: &mut Page<'_>, line: u64, hand: &History, settlement: &Settlement) {
    if page.is_text() {
        page.out.push(page.file.bytes());
        return page.out.push_display(format_args!(":{line}: {}\n", sentence(hand, settlement)));
    }
    let amounts = |record: &mut Writer<'_>, field, amounts: &Option<Amounts>| match amounts {
        Some(amounts) => {
            let figures: ArrayVec<_, MOST_SEATS> = amounts.iter().map(|amount| amount.figures()).collect();
            record.list(field, figures.iter().map(|figures| Item::Decimal(figures.bytes())))
        }
        None => record.value(field, None),
    };
    let (layout, Settlement { net, logged, expected, fees, status, reason, .. }) = (page.layout, settlement);
    if layout.format.is_some() {
        page.write_long(line, |record| {
            write_text(record, "hand", &hand.number);
            write_text(record, "game", hand.game.map_or("", Game::name));
            record.names("players", names(hand));
            amounts(record, "net", net);
            amounts(record, "logged", logged);
            write_amount(record, "fees", Some(*fees));
            write_text(record, "status", status.name());
            record.value("reason", reason.as_deref().map(Item::Text));
            write_text(record, "currency", &hand.currency);
            if layout.has("expected") {
                amounts(record, "expected", expected);
            }
            record.no_error();
            write_setting(record, hand, settlement);
            record.list("positions", positions(hand).map(|position| position.map_or(Item::Null, Item::Text)));
            let cards = hand.seats.iter().map(cards).collect_vec();
            record.list("cards", cards.iter().map(|cards| cards.as_deref().map_or(Item::Null, Item::Text)));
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
