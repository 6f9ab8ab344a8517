use std::str::FromStr;

use croupier_core::cards::{Card, Rank, Suit};
use croupier_core::quote::excerpt;

use crate::formats::Notation;

/// A way to write cards. It is named by how it writes the ten of hearts (`Th`, `TH`, `10h`, `T♥`, `HT`), or `ids`.
///
/// ```
/// let spelling: croupier::Spelling = "H10".parse()?;
/// assert_eq!(spelling.write("As".parse()?), "SA");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling {
    notation: Notation,
    ten: &'static str,
    suits: [&'static str; 4],
}

/// The error for text that is not the name of a [`Spelling`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a spelling: write the ten of hearts, as in Th, TH, 10h, 10H, T♥ or HT, or give ids")]
pub struct SpellingError(String);

const TENS: [&str; 3] = ["T", "t", "10"];
const SUITS: [[&str; 4]; 4] =
    [["c", "d", "h", "s"], ["C", "D", "H", "S"], ["♣", "♦", "♥", "♠"], ["♧", "♢", "♡", "♤"]];

impl Spelling {
    const IDS: Spelling = Spelling { notation: Notation::Ids, ten: TENS[0], suits: SUITS[0] };

    /// Returns the notation that parses cards in this spelling.
    pub fn notation(self) -> Notation {
        self.notation
    }

    /// Returns `card` written in this spelling.
    pub fn write(self, card: Card) -> String {
        let rank = match card.rank() {
            Rank::Ten => self.ten.to_owned(),
            rank if self.ten == "t" => char::from(rank.letter().to_ascii_lowercase()).into(),
            rank => char::from(rank.letter()).into(),
        };
        match (self.notation, self.suits[card.suit() as usize]) {
            (Notation::Ids, _) => card.id().to_string(),
            (Notation::SuitFirst, suit) => format!("{suit}{rank}"),
            (_, suit) => rank + suit,
        }
    }
}

impl FromStr for Spelling {
    type Err = SpellingError;

    fn from_str(text: &str) -> Result<Spelling, SpellingError> {
        let ten_of_hearts = Card::new(Rank::Ten, Suit::Hearts);
        itertools::iproduct!([Notation::Cards, Notation::SuitFirst], TENS, SUITS)
            .map(|(notation, ten, suits)| Spelling { notation, ten, suits })
            .find(|spelling| spelling.write(ten_of_hearts) == text.trim_end_matches('\u{fe0f}'))
            .or((text == "ids").then_some(Spelling::IDS))
            .ok_or_else(|| SpellingError(excerpt(text.as_bytes())))
    }
}
