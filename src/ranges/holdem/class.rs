use std::fmt;

use croupier_core::cards::{Card, Hand, Rank, Suit};
use itertools::{Itertools, iproduct};

use super::best;

/// A class of starting hands, such as `AKs`: two ranks, and optionally whether they are suited.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    pub high: usize,
    pub low: usize,
    pub suited: Option<bool>,
}

impl Class {
    /// Returns the classes that an upper-case word names. Returns `None` for any other word, such as a hand with suits.
    pub fn named_by(capitals: &str) -> Option<Vec<Class>> {
        let percent = |text: &str| {
            text.strip_suffix('%')
                .unwrap_or(text)
                .parse()
                .ok()
                .filter(|number| (0.0..=100.0).contains(number))
        };
        let word = capitals.replace('–', "-").replace('*', "X");
        if word.ends_with('%') {
            let (from, to) = word.split_once('-').unwrap_or(("0", &word));
            return Some(best::between(percent(from)?, percent(to)?));
        }
        let word = if matches!(capitals, "RANDOM" | "*") { "XX".to_owned() } else { word.replace("10", "T") };
        match word.split_at_checked(word.len().checked_sub(1)?)? {
            _ if word.contains('X') => Class::with_any_kicker(&word),
            (first, "+") => Class::parse(first).map(Class::and_higher),
            (first, "-") => Class::parse(first).map(Class::and_lower),
            _ => {
                let (first, last) = word.split_once('-').unwrap_or((&word, &word));
                let (first, last) = (Class::parse(first)?, Class::parse(last)?);
                Class::run(first.min(last), first.max(last))
            }
        }
    }

    /// Parses a word with a wildcard kicker, such as `AX`, `KXS`, `QX+` or `XXO`.
    fn with_any_kicker(word: &str) -> Option<Vec<Class>> {
        let (highs, suffix) = match word.as_bytes() {
            [b'X', b'X', suffix @ ..] => (0..13, suffix),
            [high, b'X', suffix @ .., b'+'] => (rank(*high)?..13, suffix),
            [high, b'X', suffix @ ..] => (rank(*high)?..rank(*high)? + 1, suffix),
            _ => return None,
        };
        let suited = suitedness(suffix)?;
        let is_named = |&(high, low): &(usize, usize)| low < high || low == high && word == "XX";
        Some(
            iproduct!(highs, 0..13).filter(is_named).map(|(high, low)| Class { high, low, suited }).collect(),
        )
    }

    pub fn parse(capitals: &str) -> Option<Class> {
        let (&[first, second], suffix) = capitals.as_bytes().split_first_chunk()?;
        let (first, second) = (rank(first)?, rank(second)?);
        let suited = suitedness(suffix).filter(|suited| suited.is_none() || first != second)?;
        Some(Class { high: first.max(second), low: first.min(second), suited })
    }

    fn and_higher(self) -> Vec<Class> {
        match self.high == self.low {
            true => (self.low..13).map(|rank| Class { high: rank, low: rank, ..self }).collect(),
            false => (self.low..self.high).map(|low| Class { low, ..self }).collect(),
        }
    }

    fn and_lower(self) -> Vec<Class> {
        let high = |low| if self.high == self.low { low } else { self.high };
        (0..=self.low).map(|low| Class { high: high(low), low, ..self }).collect()
    }

    /// Returns the classes from `bottom` to `top`. Either the kicker alone varies, or both ranks rise together.
    fn run(bottom: Class, top: Class) -> Option<Vec<Class>> {
        let together = top.high - top.low == bottom.high - bottom.low;
        let is_run =
            bottom.suited == top.suited && (together || bottom.high == top.high && top.low < top.high);
        is_run.then(|| {
            (0..=top.low - bottom.low)
                .map(|step| Class {
                    high: bottom.high + step * usize::from(together),
                    low: bottom.low + step,
                    ..top
                })
                .collect()
        })
    }

    pub fn hands(self) -> impl Iterator<Item = Hand> {
        iproduct!(Suit::ALL, Suit::ALL)
            .filter(move |(a, b)| self.suited.is_none_or(|suited| suited == (a == b)))
            .map(move |(a, b)| [Card::new(Rank::ALL[self.high], a), Card::new(Rank::ALL[self.low], b)])
            // This keeps each pocket pair from appearing twice, once for each order of its suits.
            .filter(|[high, low]| high.id() > low.id())
            .map(Hand::from_iter)
    }
}

/// Formats the class as in `AKs`.
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [high, low] = [self.high, self.low].map(|rank| char::from(Rank::ALL[rank].letter()));
        write!(f, "{high}{low}{}", self.suited.map_or("", |suited| if suited { "s" } else { "o" }))
    }
}

/// An ambiguous word, which other tools interpret differently.
pub struct AmbiguousWord {
    pub word: String,
    /// The classes that the word means in those tools.
    pub classes: Vec<Class>,
    /// Advice that gives an unambiguous spelling for each meaning.
    pub choices: String,
}

impl AmbiguousWord {
    /// Returns the other meaning of `word`, if it has one. `usual` is the classes that the word means here.
    pub fn of(word: &str, usual: &[Class]) -> Option<AmbiguousWord> {
        let connector =
            usual.last().filter(|last| last.high == last.low + 1 && !word.contains(['x', 'X', '%']));
        let (classes, choices) = match (word.replace("10", "T").to_ascii_uppercase().as_bytes(), connector) {
            ([letter, b'*', suffix @ ..], _) => {
                let (lowest, is_open) = (rank(*letter)?, suffix.ends_with(b"+"));
                let suited = suitedness(&suffix[..suffix.len() - usize::from(is_open)])?;
                let lows = lowest..if is_open { 13 } else { lowest + 1 };
                let more = iproduct!(lows, 0..13).map(|(low, high)| Class { high, low, suited });
                let is_new = |class: &Class| {
                    class.high > class.low && !is_open || class.high == class.low && suited.is_none()
                };
                let (more, lower) = (more.filter(is_new).collect_vec(), word.replace('*', "x"));
                let every = more.iter().join(",");
                (
                    [usual, &more].concat(),
                    format!("{lower} for the lower kickers, or {lower},{every} for every such hand"),
                )
            }
            ([.., b'+'], Some(&only)) if usual.len() == 1 => {
                let top = Class { high: 12, low: 11, ..only };
                (
                    Class::run(only, top)?,
                    format!("{only} for those hands alone, or {only}-{top} for the connectors"),
                )
            }
            ([.., b'-'], Some(&top)) => {
                let (lowest, bottom) = (usual[0], Class { high: 1, low: 0, ..top });
                (
                    Class::run(bottom, top)?,
                    format!("{top}-{lowest} for the kickers, or {top}-{bottom} for the connectors"),
                )
            }
            _ => return None,
        };
        Some(AmbiguousWord { word: word.to_owned(), classes, choices })
    }
}

fn rank(letter: u8) -> Option<usize> {
    Rank::ALL.iter().position(|rank| rank.letter() == letter)
}

/// Parses the suffix `S` or `O`, or an empty one. Returns `None` for anything else.
fn suitedness(suffix: &[u8]) -> Option<Option<bool>> {
    match suffix {
        [] => Some(None),
        [letter @ (b'S' | b'O')] => Some(Some(*letter == b'S')),
        _ => None,
    }
}
