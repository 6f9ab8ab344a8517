use super::accounts::SeatResult;
use super::records::if_any;
use crate::formats::histories::Amount;

/// The most points to store, which is more than a chart can show.
const MOST_POINTS: usize = 4096;

/// A player's running totals in one currency, in the order of the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    currency: String,
    /// The running totals after every `stride` hands, starting at zero hands.
    points: Vec<(u64, [Amount; 2])>,
    stride: u64,
    latest: (u64, [Amount; 2]),
}

impl Course {
    pub(super) fn new(currency: &str) -> Course {
        let start = Default::default();
        Course { currency: currency.to_owned(), points: vec![start], stride: 1, latest: start }
    }

    pub(super) fn extend(&mut self, entry: SeatResult) {
        let (hands, [net, expected]) = self.latest;
        self.latest = (hands + 1, [net + entry.net, expected + entry.expected.unwrap_or(entry.net)]);
        if self.hands().is_multiple_of(self.stride) {
            self.points.push(self.latest);
        }
        if self.points.len() > MOST_POINTS {
            self.stride *= 2;
            self.points.retain(|(hands, _)| hands.is_multiple_of(self.stride));
        }
    }

    /// Returns the currency code, such as `USD`, or `None` for chips.
    pub fn currency(&self) -> Option<&str> {
        if_any(&self.currency)
    }

    /// Returns the number of hands counted.
    pub fn hands(&self) -> u64 {
        self.latest.0
    }

    /// Returns points of the form `(hands, [net, expected])`, with the running totals after that many hands. They run
    /// from zero hands to all of them, evenly thinned to at most a few thousand points.
    pub fn points(&self) -> impl Iterator<Item = (u64, [Amount; 2])> + Clone {
        let last = (!self.hands().is_multiple_of(self.stride)).then_some(self.latest);
        self.points.iter().copied().chain(last)
    }
}
