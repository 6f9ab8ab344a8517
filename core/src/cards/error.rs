use std::fmt;

use super::{Card, sizes};
use crate::quote::excerpt;

/// An error from building a hand out of text, card ids or a bit mask.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardError {
    /// A street of the board is empty, but a later street has cards.
    MissingStreet,
    /// The text is not a card. It is stored shortened, with control characters escaped.
    NotACard(Box<str>),
    /// A card id is above 51.
    BadId(u8),
    /// A bit mask has a bit set that does not correspond to a card.
    BadMask(u64),
    /// A card appears twice.
    Repeated(Card),
    /// A card is below six, which short-deck rules do not allow.
    NotInDeck(Card),
    /// A hand has fewer than five cards or more than seven.
    HandSize(usize),
    /// An Omaha hand has the wrong number of hole cards or board cards.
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
