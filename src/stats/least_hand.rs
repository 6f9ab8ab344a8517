use std::fmt;
use std::str::FromStr;

use croupier_core::cards::{CardError, Hand, Rank};
use croupier_core::quote::excerpt;
use croupier_core::ranking::{Category, Rules, Score};
use itertools::Itertools;

use crate::dealing::DealError;

/// The worst hand that qualifies, as for a jackpot. It is parsed from text such as `full_house`, `royal_flush`,
/// `AsAhAdJcJd` or `AAAJJ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeastHand {
    /// Any hand of this category.
    Category(Category),
    /// The ace-high straight flush.
    RoyalFlush,
    /// A hand of these five cards, including the kickers.
    Cards(Hand),
}

/// Other names that players use for some categories.
const NICKNAMES: [(&str, Category); 5] = [
    ("one_pair", Category::Pair),
    ("two_pair", Category::TwoPairs),
    ("trips", Category::ThreeOfAKind),
    ("boat", Category::FullHouse),
    ("quads", Category::FourOfAKind),
];

impl FromStr for LeastHand {
    type Err = DealError;

    fn from_str(text: &str) -> Result<LeastHand, DealError> {
        let name = text.trim().to_lowercase().replace([' ', '-'], "_");
        let mut names =
            Category::ALL.map(|category| (category.name(), category)).into_iter().chain(NICKNAMES);
        match (names.find(|&(known, _)| known == name), with_suits(text.trim()).parse::<Hand>()) {
            (Some((_, category)), _) => Ok(LeastHand::Category(category)),
            _ if name == "royal_flush" => Ok(LeastHand::RoyalFlush),
            (_, Ok(cards)) if cards.len() == 5 => Ok(LeastHand::Cards(cards)),
            (_, Err(twice @ CardError::Repeated(_))) => Err(twice.into()),
            _ => Err(DealError::AtLeast(format!(
                "\"{}\" names no hand: give a category such as full_house, or royal_flush, or five cards",
                excerpt(text.as_bytes())
            ))),
        }
    }
}

/// Adds suits in rotation to bare ranks such as `AAAJJ`. Four of a kind with no kicker gets the lowest one.
fn with_suits(text: &str) -> String {
    let mut ranks = text.to_ascii_uppercase().into_bytes();
    if ranks.len() == 4 && ranks.iter().all_equal() {
        ranks.push(if ranks[0] == b'2' { b'3' } else { b'2' });
    }
    if !ranks.iter().all(|letter| Rank::ALL.iter().any(|rank| rank.letter() == *letter)) {
        return text.to_owned();
    }
    ranks
        .into_iter()
        .sorted()
        .map(char::from)
        .zip("cdhs".chars().cycle())
        .flat_map(<[char; 2]>::from)
        .collect()
}

/// A [`LeastHand`] and its score under one rule set.
#[derive(Clone, Copy, Debug)]
pub struct LeastScore {
    hand: LeastHand,
    pub score: Score,
}

impl LeastScore {
    pub fn new(hand: LeastHand, rules: Rules) -> Result<LeastScore, DealError> {
        let (score, category) = match hand {
            LeastHand::Category(category) => (Score::floor_of(rules, category), category),
            LeastHand::RoyalFlush => (Score::royal_flush(rules), Category::StraightFlush),
            LeastHand::Cards(cards) => return Ok(LeastScore { hand, score: rules.score(cards)? }),
        };
        let floor = LeastScore { hand, score };
        if super::odds::hands_per_category(rules, 5)[category] == 0 {
            let name = floor.to_string().to_lowercase();
            return Err(DealError::AtLeast(format!("under {rules} rules no hand is a {name}")));
        }
        Ok(floor)
    }
}

impl fmt::Display for LeastScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hand {
            LeastHand::Category(category) => category.fmt(f),
            LeastHand::RoyalFlush => f.write_str("Royal flush"),
            LeastHand::Cards(_) => self.score.fmt(f),
        }
    }
}
