use std::fmt;
use std::str::FromStr;

use croupier_core::cards::{CardError, Hand, Rank};
use croupier_core::quote::excerpt;
use croupier_core::ranking::{Category, Rules, Score, TIER_SHIFT};
use itertools::Itertools;

use crate::dealing::DealError;

/// The worst hand that qualifies. It is parsed from text such as `full_house`, `royal_flush`, `AsAhAdJcJd`, `AAAJJ`
/// or `JJ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeastHand {
    /// Any hand of this category.
    Category(Category),
    /// The ace-high straight flush.
    RoyalFlush,
    /// A hand of these five cards, including the kickers.
    Cards(Hand),
    /// Any hand that begins with the ranks of these one to four cards, such as any pair of jacks.
    Beginning(Hand),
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
        let of_ranks = with_suits(text.trim());
        let cards = of_ranks.as_deref().unwrap_or(text).parse::<Hand>();
        match (names.find(|&(known, _)| known == name), cards) {
            (Some((_, category)), _) => Ok(LeastHand::Category(category)),
            _ if name == "royal_flush" => Ok(LeastHand::RoyalFlush),
            (_, Ok(cards)) if cards.len() == 5 => Ok(LeastHand::Cards(cards)),
            (_, Ok(cards)) if of_ranks.is_some() && (1..5).contains(&cards.len()) => {
                Ok(LeastHand::Beginning(cards))
            }
            (_, Err(twice @ CardError::Repeated(_))) => Err(twice.into()),
            _ => Err(DealError::AtLeast(format!(
                "\"{}\" names no hand: give a category such as full_house, or royal_flush, or five cards, or ranks such as JJ",
                excerpt(text.as_bytes())
            ))),
        }
    }
}

/// Adds suits in rotation to bare ranks such as `AAAJJ`. Returns `None` if `text` is anything else.
fn with_suits(text: &str) -> Option<String> {
    let ranks = text.to_ascii_uppercase().into_bytes();
    let are_ranks = ranks.iter().all(|letter| Rank::ALL.iter().any(|rank| rank.letter() == *letter));
    let cards = ranks.into_iter().sorted().map(char::from).zip("cdhs".chars().cycle());
    are_ranks.then(|| cards.flat_map(<[char; 2]>::from).collect())
}

impl LeastHand {
    /// Returns the bounds of the scores that this stands for under `rules`, the worst first.
    pub(crate) fn scores(self, rules: Rules) -> Result<[Score; 2], DealError> {
        let no_hand = |name: &str| DealError::AtLeast(format!("under {rules} rules no hand {name}"));
        let (scores, category, name) = match self {
            LeastHand::Cards(cards) => return Ok([rules.score(cards)?; 2]),
            LeastHand::Beginning(cards) => {
                let ranks = cards.iter().map(|card| char::from(card.rank().letter())).join("");
                return rules
                    .scores_beginning_with(cards)
                    .ok_or_else(|| no_hand(&format!("begins with {ranks}")));
            }
            LeastHand::RoyalFlush => ([Score::royal_flush(rules); 2], Category::StraightFlush, "royal_flush"),
            LeastHand::Category(category) => {
                let floor = Score::floor_of(rules, category);
                (
                    [floor, bytemuck::cast(u32::from(floor) | ((1 << TIER_SHIFT) - 1))],
                    category,
                    category.name(),
                )
            }
        };
        let is_run = matches!(category, Category::Straight | Category::Flush | Category::StraightFlush);
        let is_possible = !is_run || rules != Rules::AceToFive;
        if is_possible { Ok(scores) } else { Err(no_hand(&format!("is a {}", name.replace('_', " ")))) }
    }
}

/// A [`LeastHand`] and its score under one rule set.
#[derive(Clone, Copy, Debug)]
pub struct LeastScore {
    hand: LeastHand,
    pub score: Score,
}

impl LeastScore {
    pub fn new(hand: LeastHand, rules: Rules) -> Result<LeastScore, DealError> {
        Ok(LeastScore { hand, score: hand.scores(rules)?[0] })
    }
}

impl fmt::Display for LeastScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hand {
            LeastHand::Category(category) => category.fmt(f),
            LeastHand::RoyalFlush => f.write_str("Royal flush"),
            LeastHand::Cards(_) | LeastHand::Beginning(_) => self.score.fmt(f),
        }
    }
}
