use std::fmt;

use super::{Card, sizes};
use crate::quote::excerpt;

/// Why some text, ids or mask do not make a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardError {
    /// A board with an empty street before one that has cards.
    MissingStreet,
    /// Text that spells no card, shortened and with control characters escaped.
    NotACard(Box<str>),
    /// An id above 51.
    BadId(u8),
    /// A mask with a bit that stands for no card.
    BadMask(u64),
    /// The same card twice.
    Repeated(Card),
    /// A card below six, under short-deck rules.
    NotInDeck(Card),
    /// A hand of fewer than five cards or more than seven.
    HandSize(usize),
    /// The wrong number of hole or board cards for Omaha.
    OmahaSize {
        /// How many hole cards there were.
        hole: usize,
        /// How many board cards there were.
        board: usize,
    },
}

impl CardError {
    #[doc(hidden)]
    pub fn not_a_card(text: &[u8]) -> CardError {
        CardError::NotACard(excerpt(text).into())
    }
}

impl fmt::Display for CardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CardError::MissingStreet => {
                f.write_str("a street of the board is missing, but a later one is there")
            }
            CardError::NotACard(text) => write!(f, "\"{text}\" is not a card"),
            CardError::BadId(id) => write!(f, "{id} is not a card id (ids run from 0 to 51)"),
            CardError::BadMask(mask) => write!(f, "the mask {mask:#x} has bits that are not cards"),
            CardError::Repeated(card) => write!(f, "{card} appears twice in one hand"),
            CardError::NotInDeck(card) => {
                write!(f, "{card} is not in the short deck, which runs from six to ace")
            }
            CardError::HandSize(found) => write!(f, "a hand has {} cards, found {found}", sizes::HAND),
            CardError::OmahaSize { hole, board } => {
                let (holes, boards) = (sizes::OMAHA_HOLE, sizes::BOARD);
                write!(f, "Omaha takes {holes} hole cards and {boards} board cards, found {hole} and {board}")
            }
        }
    }
}

impl std::error::Error for CardError {}
