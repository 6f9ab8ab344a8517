//! Describes scores in the words that a player would use.

use std::fmt::{self, Write};

use super::{Category, Score};
use crate::cards::Rank;

fn one(rank: Rank) -> &'static str {
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
        [rank as usize]
}

fn many(rank: Rank) -> &'static str {
    [
        "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens", "jacks", "queens",
        "kings", "aces",
    ][rank as usize]
}

/// Describes the hand without its kickers, such as `Full house, kings full of twos`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_none() {
            return describe(*self, true, f);
        }
        let mut words = String::new();
        describe(*self, true, &mut words)?;
        f.pad(&words)
    }
}

fn describe(score: Score, capital: bool, f: &mut impl Write) -> fmt::Result {
    let mut ranks = score.deciding_ranks();
    let Some(first) = ranks.next() else { return f.write_str("No hand") };
    let second = ranks.next().unwrap_or(first);
    let words: &[&str] = match score.category() {
        Category::HighCard if score.is_lowball() => &[one(first), "-", one(second), " low"],
        Category::HighCard => &[one(first), " high"],
        Category::Pair => &["pair of ", many(first)],
        Category::TwoPairs => &["two pairs, ", many(first), " and ", many(second)],
        Category::ThreeOfAKind => &["three of a kind, ", many(first)],
        Category::Straight => &["straight, ", one(first), " high"],
        Category::Flush => &["flush, ", one(first), " high"],
        Category::FullHouse => &["full house, ", many(first), " full of ", many(second)],
        Category::FourOfAKind => &["four of a kind, ", many(first)],
        Category::StraightFlush if first == Rank::Ace => &["royal flush"],
        Category::StraightFlush => &["straight flush, ", one(first), " high"],
    };
    let initial = char::from(words[0].as_bytes()[0]);
    f.write_char(if capital { initial.to_ascii_uppercase() } else { initial })?;
    f.write_str(&words[0][1..])?;
    words[1..].iter().try_for_each(|word| f.write_str(word))
}

/// Displays why the better of two scores is better, down to the kicker that decides.
pub struct Reason(pub Score, pub Score);

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (winner, loser) = (self.0.max(self.1), self.0.min(self.1));
        let named_ranks = match winner.category() {
            Category::TwoPairs | Category::FullHouse => 2,
            Category::HighCard if winner.is_lowball() => 2,
            _ => 1,
        };
        describe(winner, true, f)?;
        let mut ranks = winner.deciding_ranks().zip(loser.deciding_ranks()).enumerate();
        match ranks.find(|(_, (ours, theirs))| ours != theirs) {
            _ if winner == loser => f.write_str(" each"),
            Some((place, (ours, theirs)))
                if place >= named_ranks && winner.category() == loser.category() =>
            {
                let kicker = if winner.category() == Category::Flush { "" } else { " kicker" };
                let over = if winner.is_lowball() { "under" } else { "over" };
                write!(f, ", {}{kicker} {over} {}", one(ours), one(theirs))
            }
            _ => f.write_str(" beats ").and_then(|()| describe(loser, false, f)),
        }
    }
}
