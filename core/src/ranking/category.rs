use std::fmt;

/// The kind of a five-card hand. A royal flush is a straight flush.
///
/// Categories are not ordered, because their order depends on the rules. Compare scores instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Category {
    HighCard,
    Pair,
    TwoPairs,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

impl Category {
    /// Every category, from the weakest to the strongest under the standard rules.
    pub const ALL: [Category; 9] = {
        use Category::*;
        [HighCard, Pair, TwoPairs, ThreeOfAKind, Straight, Flush, FullHouse, FourOfAKind, StraightFlush]
    };

    /// Returns the category's name in CSV and JSON, such as `two_pairs`.
    pub const fn name(self) -> &'static str {
        match self {
            Category::HighCard => "high_card",
            Category::Pair => "pair",
            Category::TwoPairs => "two_pairs",
            Category::ThreeOfAKind => "three_of_a_kind",
            Category::Straight => "straight",
            Category::Flush => "flush",
            Category::FullHouse => "full_house",
            Category::FourOfAKind => "four_of_a_kind",
            Category::StraightFlush => "straight_flush",
        }
    }
}

/// Formats the category as a player would write it, such as `Two pairs`.
impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.name().replace('_', " ");
        f.pad(&(words[..1].to_uppercase() + &words[1..]))
    }
}
