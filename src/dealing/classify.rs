//! The card-by-card dialogue of the classic exercise.

use std::fmt;

use crate::cards::Hand;
use crate::ranking::{Category, Rules};

/// What makes a full house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum FullHouse {
    /// Three of one rank and two of another
    #[default]
    Ranks,
    /// Three of one suit and two of another, as one wording of the exercise has it
    Suits,
}

/// The answer to one line. Those that are said aloud display as their words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Silence,
    Goodbye,
    Bad,
    Duplicate,
    Hand(Category),
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Silence | Reply::Goodbye => Ok(()),
            Reply::Bad => f.write_str("Bad card; ignored."),
            Reply::Duplicate => f.write_str("Duplicate card; ignored."),
            Reply::Hand(Category::ThreeOfAKind) => f.write_str("Three-of-a-kind"),
            Reply::Hand(Category::FourOfAKind) => f.write_str("Four-of-a-kind"),
            Reply::Hand(category) => category.fmt(f),
        }
    }
}

/// Gathers cards, and names each hand of five.
#[derive(Clone, Debug)]
pub struct Classifier {
    rules: Rules,
    full_house: FullHouse,
    held: Hand,
}

impl Classifier {
    pub fn new(rules: Rules, full_house: FullHouse) -> Classifier {
        Classifier { rules, full_house, held: Hand::EMPTY }
    }

    /// The cards of the unfinished hand.
    pub fn held(&self) -> Hand {
        self.held
    }

    pub fn answer(&mut self, line: &str) -> Reply {
        let card = match line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}') {
            "" => return Reply::Silence,
            "0" => return Reply::Goodbye,
            text => match text.parse::<Hand>() {
                Ok(card) if card.len() == 1 && self.rules.deck().holds(card) => card,
                _ => return Reply::Bad,
            },
        };
        if !(self.held & card).is_empty() {
            return Reply::Duplicate;
        }
        self.held = self.held | card;
        if self.held.len() < 5 {
            return Reply::Silence;
        }
        let hand = std::mem::take(&mut self.held);
        Reply::Hand(self.category(hand))
    }

    fn category(&self, hand: Hand) -> Category {
        let category = self.rules.score_strongest(hand).category();
        let suit_sizes = hand.suits().map(u16::count_ones);
        match self.full_house {
            // Nothing that beats a full house can be in two suits, three and two.
            FullHouse::Suits if suit_sizes.contains(&3) && suit_sizes.contains(&2) => Category::FullHouse,
            FullHouse::Suits if category == Category::FullHouse => Category::ThreeOfAKind,
            _ => category,
        }
    }
}
