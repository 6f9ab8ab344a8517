//! Scores in a player's words.

use std::fmt;

use super::{Category, Score};
use crate::cards::Rank;

fn one(rank: Rank) -> &'static str {
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"][rank as usize]
}

fn many(rank: Rank) -> &'static str {
    ["twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens", "jacks", "queens", "kings", "aces"][rank as usize]
}

/// A description without kickers, such as `Full house, kings full of twos`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranks = self.deciding_ranks();
        let Some(first) = ranks.next() else { return f.pad("No hand") };
        let second = ranks.next().unwrap_or(first);
        let category = self.category();
        f.pad(&match category {
            Category::HighCard if self.is_lowball() => capitalised(format!("{}-{} low", one(first), one(second))),
            Category::HighCard => capitalised(format!("{} high", one(first))),
            Category::Pair => format!("Pair of {}", many(first)),
            Category::TwoPairs => format!("{category}, {} and {}", many(first), many(second)),
            Category::ThreeOfAKind | Category::FourOfAKind => format!("{category}, {}", many(first)),
            Category::FullHouse => format!("{category}, {} full of {}", many(first), many(second)),
            Category::StraightFlush if first == Rank::Ace => "Royal flush".to_owned(),
            Category::Straight | Category::Flush | Category::StraightFlush => format!("{category}, {} high", one(first)),
        })
    }
}

fn capitalised(mut words: String) -> String {
    words[..1].make_ascii_uppercase();
    words
}

/// Why `winner` beats or ties `loser`, down to the kicker that decides.
pub fn reason(winner: Score, loser: Score) -> String {
    if winner == loser {
        return format!("{winner} each");
    }
    let over = if winner.is_lowball() { "under" } else { "over" };
    let (winning, mut losing) = (winner.to_string(), loser.to_string());
    let mut ranks = winner.deciding_ranks().zip(loser.deciding_ranks());
    match ranks.find(|(ours, theirs)| ours != theirs) {
        Some((ours, theirs)) if winning == losing => {
            let kicker = if winner.category() == Category::Flush { "" } else { " kicker" };
            format!("{winning}, {}{kicker} {over} {}", one(ours), one(theirs))
        }
        _ => {
            losing.make_ascii_lowercase();
            format!("{winning} beats {losing}")
        }
    }
}
