use super::{Card, text};

/// Why some text, ids or mask do not make a hand.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CardError {
    /// Text that spells no card, shortened and with control characters escaped.
    #[error("\"{0}\" is not a card")]
    NotACard(Box<str>),
    /// An id above 51.
    #[error("{0} is not a card id (ids run from 0 to 51)")]
    BadId(u8),
    /// A mask with a bit that stands for no card.
    #[error("the mask {0:#x} has bits that are not cards")]
    BadMask(u64),
    /// The same card twice.
    #[error("{0} appears twice in one hand")]
    Repeated(Card),
    /// A card below six, under short-deck rules.
    #[error("{0} is not in the short deck, which runs from six to ace")]
    NotInDeck(Card),
    /// A hand of fewer than five cards or more than seven.
    #[error("a hand has 5 to 7 cards, found {0}")]
    HandSize(usize),
    /// The wrong number of hole or board cards for Omaha.
    #[error("Omaha takes 4 to 6 hole cards and 3 to 5 board cards, found {hole} and {board}")]
    OmahaSize {
        /// How many hole cards there were.
        hole: usize,
        /// How many board cards there were.
        board: usize,
    },
}

impl CardError {
    pub(crate) fn check_omaha_size(hole: usize, board: usize) -> Result<(), CardError> {
        if matches!((hole, board), (4..=6, 3..=5)) {
            Ok(())
        } else {
            Err(CardError::OmahaSize { hole, board })
        }
    }

    pub(crate) fn not_a_card(text: &[u8]) -> CardError {
        CardError::NotACard(text::excerpt(text).into())
    }
}
