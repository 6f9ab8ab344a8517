//! Groups similar wrong answers, and describes each group in poker terms.

use std::cmp::Reverse;
use std::fmt;

use croupier_core::ranking::{Category, Rules, Score};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// A group of wrong answers that share the same mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MistakeKind {
    /// What decides the hands in this group, such as `kicker of two pairs`.
    pub kind: String,
    /// The number of wrong answers in the group.
    pub count: u64,
    /// The cards of the group's first wrong answer.
    pub example: String,
    /// The correct result for the example, and the reason for it.
    pub reason: String,
    /// The other program's answer for the example.
    pub expected: String,
    /// The example's line number, followed by that of any line that it is compared with.
    #[serde(skip)]
    pub(super) lines: Vec<u64>,
}

/// What a wrong answer overlooked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mistake {
    /// Two categories were misordered. Holds the better category and then the worse.
    Categories(Category, Category),
    /// One hand is the wheel (A-2-3-4-5), or the deck's equivalent straight with a low ace.
    AceLowRun,
    /// Two hands of this category were misordered. Holds the index of the first deciding rank in which they differ.
    Rank(Category, usize),
    Tie(Category),
    /// A category was misnamed. Holds the correct category and then the one that the program named.
    Misnamed(Category, Category),
    LowOverlooked,
    LowImagined,
    LowOrder,
    LowTie,
    NoSuchSeat,
    NoAnswer,
    Stray,
}

impl Mistake {
    /// Classifies the mistake of putting two hands in the wrong order.
    pub fn between(rules: Rules, scores: [Score; 2]) -> Mistake {
        let has_run = scores[0] != scores[1] && scores.iter().any(|score| score.is_ace_low_run(rules));
        if has_run { Mistake::AceLowRun } else { Mistake::of_ranks(scores) }
    }

    /// Classifies the mistake by categories and ranks alone, without blaming an ace-low straight.
    pub fn of_ranks(scores: [Score; 2]) -> Mistake {
        let [better, worse] = [scores[0].max(scores[1]), scores[0].min(scores[1])];
        match better.deciding_ranks().zip(worse.deciding_ranks()).position(|(ours, theirs)| ours != theirs) {
            _ if better == worse => Mistake::Tie(better.category()),
            Some(place) if better.category() == worse.category() => Mistake::Rank(better.category(), place),
            _ => Mistake::Categories(better.category(), worse.category()),
        }
    }

    /// Returns the key to group this mistake by. All the kickers of a category share one key.
    fn general(self) -> Mistake {
        match self {
            Mistake::Rank(category, place) => {
                Mistake::Rank(category, place.min(1 + usize::from(category == Category::TwoPairs)))
            }
            other => other,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Category::*;
        let plain = |category: Category| category.name().replace('_', " ");
        let one = |category| match category {
            HighCard | TwoPairs | ThreeOfAKind | FourOfAKind => plain(category),
            _ => format!("a {}", plain(category)),
        };
        match *self {
            Mistake::Categories(better, worse) => write!(f, "{} against {}", plain(better), plain(worse)),
            Mistake::AceLowRun => f.write_str("ace low in a straight (the wheel)"),
            Mistake::Rank(HighCard, 0) => f.write_str("top card of a hand with no pair"),
            Mistake::Rank(HighCard, _) => f.write_str("kicker of a hand with no pair"),
            Mistake::Rank(TwoPairs, 0) => f.write_str("higher pair of two pairs"),
            Mistake::Rank(TwoPairs, 1) => f.write_str("lower pair of two pairs"),
            Mistake::Rank(FullHouse, 0) => f.write_str("three of a full house"),
            Mistake::Rank(FullHouse, _) => f.write_str("pair of a full house"),
            Mistake::Rank(category @ (Straight | Flush | StraightFlush), 0) => {
                write!(f, "top card of {}", one(category))
            }
            Mistake::Rank(category, 0) => write!(f, "rank of {}", one(category)),
            Mistake::Rank(category, _) => write!(f, "kicker of {}", one(category)),
            Mistake::Tie(category) => write!(f, "tie with {}", one(category)),
            Mistake::Misnamed(right, named) => write!(f, "{} taken for {}", plain(right), plain(named)),
            Mistake::LowOverlooked => f.write_str("a low that was overlooked"),
            Mistake::LowImagined => f.write_str("a low that does not qualify"),
            Mistake::LowOrder => f.write_str("order of lows"),
            Mistake::LowTie => f.write_str("tie for the low"),
            Mistake::NoSuchSeat => f.write_str("a seat that is not in the hand"),
            Mistake::Stray => f.write_str("numbers mixed with categories"),
            Mistake::NoAnswer => f.write_str("an error for a good line"),
        }
    }
}

/// One difference, as a [`MistakeKind`] shows it.
pub struct Example {
    pub cards: String,
    pub reason: String,
    pub expected: String,
    pub lines: Vec<u64>,
}

#[derive(Default)]
pub struct MistakeGroups(FxHashMap<Mistake, MistakeKind>);

impl MistakeGroups {
    pub fn add(&mut self, mistake: Mistake, count: u64, example: impl FnOnce() -> Example) {
        let first = |mistake: &Mistake| {
            let Example { cards, reason, expected, lines } = example();
            MistakeKind { kind: mistake.to_string(), count: 0, example: cards, reason, expected, lines }
        };
        self.0.entry(mistake.general()).or_insert_with_key(first).count += count;
    }

    /// Returns the groups, the most common first.
    pub fn list(self) -> Vec<MistakeKind> {
        let mut kinds = Vec::from_iter(self.0.into_values());
        kinds.sort_by_cached_key(|kind| (Reverse(kind.count), kind.kind.clone()));
        kinds
    }
}
