use std::fmt;
use std::str::FromStr;

use super::{CardError, text};

/// A card's rank. The order is that of ordinary poker, with the ace on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, from two to ace.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    #[doc(hidden)]
    pub const fn letter(self) -> u8 {
        b"23456789TJQKA"[self as usize]
    }
}

/// A card's suit. Suits never break a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit, in the order that card ids use.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    #[doc(hidden)]
    pub const fn letter(self) -> u8 {
        b"cdhs"[self as usize]
    }
}

/// One of the 52 cards.
///
/// ```
/// use croupier_core::{Card, Rank, Suit};
///
/// let card: Card = "10♠".parse()?;
/// assert_eq!(card, Card::new(Rank::Ten, Suit::Spades));
/// assert_eq!((card.id(), card.to_string()), (35, "Ts".to_owned()));
/// # Ok::<(), croupier_core::CardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// Returns the card with this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card(4 * rank as u8 + suit as u8)
    }

    /// Returns the card with this id, or an error if the id is above 51.
    pub const fn from_id(id: u8) -> Result<Card, CardError> {
        if id < 52 { Ok(Card(id)) } else { Err(CardError::BadId(id)) }
    }

    /// Returns the card with this id, which a parser or a kernel must already have validated.
    #[doc(hidden)]
    pub const fn from_valid_id(id: u8) -> Card {
        debug_assert!(id < 52);
        Card(id)
    }

    /// Parses every card in `text` and keeps the written order, which a [`Hand`](super::Hand) does not.
    pub fn parse_all(text: &str) -> Result<Vec<Card>, CardError> {
        super::text::cards(text.as_bytes()).collect()
    }

    /// Returns the card's id: `4 * rank + suit`, where ranks `23456789TJQKA` and suits `cdhs` count from 0.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// The card's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.0 as usize / 4]
    }

    /// The card's suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize % 4]
    }

    /// Returns the card's bit in the bit mask of a `Hand`.
    pub(crate) const fn bit(self) -> u64 {
        Card::mask_of_id(self.0)
    }

    /// Returns the bit of the card with this id, in the bit mask of a `Hand`.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn mask_of_id(id: u8) -> u64 {
        1 << (16 * (id % 4) + id / 4 % 16)
    }

    #[inline]
    pub(crate) const fn letters(self) -> [u8; 2] {
        [self.rank().letter(), self.suit().letter()]
    }
}

impl FromStr for Card {
    type Err = CardError;

    fn from_str(word: &str) -> Result<Card, CardError> {
        match text::leading_card(word.as_bytes()) {
            Some((card, length)) if length == word.len() => Ok(card),
            _ => Err(CardError::not_a_card(word.as_bytes())),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.letters()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
