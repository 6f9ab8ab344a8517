use std::fmt;
use std::str::FromStr;

use super::Category;
use super::score::{ACE_LOW_TIERS, SHORT_DECK_FLUSH_TIER};
use crate::cards::{Deck, Rank};
use crate::quote::excerpt;

/// A way to rank hands, and the calls that do so.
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
    /// The ace is only high, so A-2-3-4-5 is no straight: the rules of ZOJ 1111 and UVa 10315.
    AceHigh,
    /// A-2-3-4-5 is the lowest straight.
    #[default]
    Standard,
    /// Six to ace. A-6-7-8-9 is the lowest straight, and a flush beats a full house.
    ShortDeck,
    /// Lowball. The ace is low, and straights and flushes do not count.
    AceToFive,
    /// Lowball. The order of [`Rules::AceHigh`], reversed.
    DeuceToSeven,
}

// These few facts are the whole definition: every table and kernel is derived from them.
impl Rules {
    /// Every rule set.
    pub const ALL: &[Rules] =
        &[Rules::AceHigh, Rules::Standard, Rules::ShortDeck, Rules::AceToFive, Rules::DeuceToSeven];

    /// Its name on the command line, such as `ace-high`.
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

    /// Whether the weakest hand wins.
    pub const fn is_lowball(self) -> bool {
        matches!(self, Rules::AceToFive | Rules::DeuceToSeven)
    }

    /// The bits that are flipped in a score, so that the greater still wins in lowball.
    #[inline]
    pub(crate) const fn inversion(self) -> u32 {
        if self.is_lowball() { u32::MAX } else { 0 }
    }

    /// Whether the ace is below the two, and only pairs, trips and quads count.
    pub(crate) const fn is_ace_low(self) -> bool {
        matches!(self, Rules::AceToFive)
    }

    /// The top card of the straight that an ace begins, if there is one.
    pub(crate) const fn low_straight_top(self) -> Option<Rank> {
        match self {
            Rules::Standard => Some(Rank::Five),
            Rules::ShortDeck => Some(Rank::Nine),
            _ => None,
        }
    }

    /// A category's place in the order, before lowball reverses it.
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

/// A name that no rule set has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesError(String);

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\"{}\" is no rule set: use ace-high, standard, short-deck, ace-to-five or deuce-to-seven",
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
