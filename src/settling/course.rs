//! Keeps a player's running totals in order of time, in bounded memory.

use std::collections::BTreeMap;

use super::accounts::SeatResult;
use super::records::if_any;
use crate::formats::histories::{Amount, History};

/// The most spans of time to store, which is more than a chart can show.
const MOST_SPANS: usize = 16_384;

/// When a hand was played: its time in the high half, and in the low half its number, which orders the hands of one
/// second. Hands with no time come last.
#[derive(Clone, Copy)]
pub struct Order(Option<u128>);

impl Order {
    pub fn of(hand: &History) -> Order {
        let digits = hand.number.bytes().filter(u8::is_ascii_digit);
        let number =
            digits.fold(0u64, |number, digit| number.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        Order(
            hand.time()
                .map(|time| u128::from(time.seconds().abs_diff(i64::MIN / 2)) << 64 | u128::from(number)),
        )
    }
}

/// The results of the hands in one span of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Span {
    hands: u64,
    net: Amount,
    expected: Amount,
    at_showdown: Amount,
}

impl Span {
    fn add(&mut self, other: Span) {
        self.hands += other.hands;
        self.net += other.net;
        self.expected += other.expected;
        self.at_showdown += other.at_showdown;
    }
}

/// Spans of equal length, which double in length whenever there are too many. The result does not depend on the order
/// in which the hands are added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Timeline {
    spans: BTreeMap<u128, Span>,
    /// The number of low bits that are dropped from a hand's place to find its span.
    shift: u32,
}

impl Timeline {
    fn add(&mut self, place: u128, hand: Span) {
        self.spans.entry(place >> self.shift).or_default().add(hand);
        while self.spans.len() > MOST_SPANS {
            self.shift += 1;
            for (start, span) in std::mem::take(&mut self.spans) {
                self.spans.entry(start >> 1).or_default().add(span);
            }
        }
    }
}

/// A player's running totals in one currency or tournament, in order of time. Hands whose log gives no time come last,
/// in the order read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    currency: String,
    tournament: String,
    timed: Timeline,
    untimed: Timeline,
    hands: u64,
}

impl Course {
    pub(super) fn new(currency: &str, tournament: &str) -> Course {
        Course { currency: currency.to_owned(), tournament: tournament.to_owned(), ..Course::default() }
    }

    pub(super) fn add(&mut self, Order(place): Order, result: SeatResult, is_showdown: bool) {
        let (net, expected) = (result.net, result.expected.unwrap_or(result.net));
        let hand =
            Span { hands: 1, net, expected, at_showdown: if is_showdown { net } else { Amount::ZERO } };
        match place {
            Some(place) => self.timed.add(place, hand),
            None => self.untimed.add(self.hands.into(), hand),
        }
        self.hands += 1;
    }

    /// Returns the currency code, such as `USD`, or `None` for chips.
    pub fn currency(&self) -> Option<&str> {
        if_any(&self.currency)
    }

    /// Returns the tournament whose chips are counted, if any.
    pub fn tournament(&self) -> Option<&str> {
        if_any(&self.tournament)
    }

    /// Returns the number of hands counted.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// Returns whether every hand has a time.
    pub fn is_in_time_order(&self) -> bool {
        self.untimed.spans.is_empty()
    }

    /// Returns points of the form `(hands, [net, expected])`, with the running totals after that many hands. They run
    /// from zero hands to all of them. Past 16,384 hands, those that are close in time share a point.
    pub fn points(&self) -> impl Iterator<Item = (u64, [Amount; 2])> + Clone {
        self.totals().map(|total| (total.hands, [total.net, total.expected]))
    }

    /// Works like [`Course::points`], but divides `net` into the hands with a showdown and those without one.
    pub fn showdown_points(&self) -> impl Iterator<Item = (u64, [Amount; 2])> + Clone {
        self.totals().map(|total| (total.hands, [total.at_showdown, total.net - total.at_showdown]))
    }

    fn totals(&self) -> impl Iterator<Item = Span> + Clone {
        let spans = self.timed.spans.values().chain(self.untimed.spans.values()).copied();
        std::iter::once(Span::default()).chain(spans).scan(Span::default(), |total, span| {
            total.add(span);
            Some(*total)
        })
    }
}
