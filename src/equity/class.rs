use itertools::iproduct;

use crate::cards::{Card, Hand, Rank, Suit};

/// Two ranks, and perhaps whether they share a suit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    pub high: usize,
    pub low: usize,
    pub suited: Option<bool>,
}

impl Class {
    pub fn parse(capitals: &str) -> Option<Class> {
        let rank = |letter: u8| Rank::ALL.iter().position(|rank| rank.letter() == letter);
        let (&[first, second], suffix) = capitals.as_bytes().split_first_chunk()?;
        let (first, second) = (rank(first)?, rank(second)?);
        let suited = match suffix {
            [] => None,
            [letter @ (b'S' | b'O')] if first != second => Some(*letter == b'S'),
            _ => return None,
        };
        Some(Class { high: first.max(second), low: first.min(second), suited })
    }

    pub fn and_higher(self) -> Vec<Class> {
        match self.high == self.low {
            true => (self.low..13).map(|rank| Class { high: rank, low: rank, ..self }).collect(),
            false => (self.low..self.high).map(|low| Class { low, ..self }).collect(),
        }
    }

    /// The kicker moves alone, or both ranks move together.
    pub fn run(bottom: Class, top: Class) -> Option<Vec<Class>> {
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
        let suits = iproduct!(Suit::ALL, Suit::ALL)
            .filter(move |(a, b)| self.suited.is_none_or(|suited| suited == (a == b)));
        suits
            .map(move |(a, b)| {
                Hand::from_iter([Card::new(Rank::ALL[self.high], a), Card::new(Rank::ALL[self.low], b)])
            })
            .filter(|hand| hand.len() == 2)
    }
}
