use std::fmt;
use std::str::FromStr;

use super::Category;
use super::score::{ACE_LOW_TIERS, SHORT_DECK_FLUSH_TIER};
use crate::cards::{Deck, Rank};
use crate::quote::excerpt;

/// A rule set for ranking hands, with methods that score hands under it.
///
/// ```
/// use croupier_core::Rules;
///
/// let rules: Rules = "short-deck".parse()?;
/// assert!(rules.score("Jc 9c 8c 7c 6c".parse()?)? > rules.score("Ac Ad Ah Ks Kc".parse()?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// The ace is always high, so A-2-3-4-5 is not a straight. These are the rules of ZOJ 1111 and UVa 10315.
    AceHigh,
    /// A-2-3-4-5 is the lowest straight.
    #[default]
    Standard,
    /// The deck runs from six to ace. A-6-7-8-9 is the lowest straight, and a flush beats a full house.
    ShortDeck,
    /// Lowball in which the ace is low, and straights and flushes do not count.
    AceToFive,
    /// Lowball that reverses the order of [`Rules::AceHigh`].
    DeuceToSeven,
}

// These methods define each rule set completely. Every table and kernel is derived from them.
impl Rules {
    /// Every rule set.
    pub const ALL: &[Rules] =
        &[Rules::AceHigh, Rules::Standard, Rules::ShortDeck, Rules::AceToFive, Rules::DeuceToSeven];

    /// Returns the rule set's name on the command line, such as `ace-high`.
    pub const fn name(self) -> &'static str {
        match self {
            Rules::AceHigh => "ace-high",
            Rules::Standard => "standard",
            Rules::ShortDeck => "short-deck",
            Rules::AceToFive => "ace-to-five",
            Rules::DeuceToSeven => "deuce-to-seven",
        }
    }

    #[doc(hidden)]
    pub const fn deck(self) -> Deck {
        match self {
            Rules::ShortDeck => Deck::Short,
            _ => Deck::Full,
        }
    }

    /// Returns true if the weakest hand wins.
    pub const fn is_lowball(self) -> bool {
        matches!(self, Rules::AceToFive | Rules::DeuceToSeven)
    }

    /// Returns the mask that is XORed into a score, so that the greater score still wins in lowball.
    #[inline]
    pub(crate) const fn inversion(self) -> u32 {
        if self.is_lowball() { u32::MAX } else { 0 }
    }

    /// Returns true if the ace ranks below the two, and only pairs, trips and quads count.
    pub(crate) const fn is_ace_low(self) -> bool {
        matches!(self, Rules::AceToFive)
    }

    /// Returns the top card of the straight in which the ace plays low, if these rules have one.
    pub(crate) const fn low_straight_top(self) -> Option<Rank> {
        match self {
            Rules::Standard => Some(Rank::Five),
            Rules::ShortDeck => Some(Rank::Nine),
            _ => None,
        }
    }

    /// Returns the tier of `category`: its position in the ranking, before lowball reverses the order.
    #[doc(hidden)]
    #[inline]
    pub const fn tier(self, category: Category) -> u8 {
        let tier = match category {
            Category::Flush if matches!(self, Rules::ShortDeck) => SHORT_DECK_FLUSH_TIER,
            Category::FourOfAKind | Category::StraightFlush => category as u8 + 2,
            _ => category as u8 + 1,
        };
        if self.is_ace_low() { tier + ACE_LOW_TIERS } else { tier }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An error from parsing an unknown rule set name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesError(String);

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\"{}\" is not a rule set: use ace-high, standard, short-deck, ace-to-five or deuce-to-seven",
            self.0
        )
    }
}

impl std::error::Error for RulesError {}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Rules, RulesError> {
        let found = Rules::ALL.iter().find(|rules| rules.name() == name);
        found.copied().ok_or_else(|| RulesError(excerpt(name.as_bytes())))
    }
}
