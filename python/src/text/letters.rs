//! Looks up one card from its text.

use std::sync::LazyLock;

use croupier::Card;

/// The id that stands for anything that is not a card.
pub const NO_CARD: u8 = u8::MAX;

pub struct CardLetters {
    /// The id of each pair of bytes as a card, or [`NO_CARD`].
    ids: Box<[u8; 1 << 16]>,
    /// The letter of each suit's symbol, by the symbol's last byte. It is 0 for any other byte.
    suit_letters: [u8; 256],
}

pub static CARD_LETTERS: LazyLock<CardLetters> = LazyLock::new(|| {
    let mut ids = Box::new([NO_CARD; 1 << 16]);
    for card in (0..=u8::MAX).map_while(|id| Card::from_id(id).ok()) {
        let name = card.to_string();
        let spellings = [name.to_lowercase(), name.to_uppercase()].map(String::into_bytes);
        for (rank, suit) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            ids[usize::from(u16::from_le_bytes([spellings[rank][0], spellings[suit][1]]))] = card.id();
        }
    }
    let mut suit_letters = [0; 256];
    for (symbol, letter) in ["♣", "♦", "♥", "♠"].into_iter().zip(*b"cdhs") {
        suit_letters[usize::from(symbol.as_bytes()[2])] = letter;
    }
    CardLetters { ids, suit_letters }
});

impl CardLetters {
    /// Returns the id of a rank in the low byte and a suit in the high byte, or [`NO_CARD`].
    #[inline(always)]
    pub fn pair(&self, letters: u16) -> u8 {
        self.ids[usize::from(letters)]
    }

    /// Returns the id of the one card that `text` is, or [`NO_CARD`].
    #[inline(always)]
    pub fn id(&self, text: &[u8]) -> u8 {
        #[inline(never)]
        fn parsed(text: &[u8]) -> Option<u8> {
            Some(str::from_utf8(text).ok()?.trim().parse::<Card>().ok()?.id())
        }
        let (rank, suit) = match *text {
            [rank, suit] => return self.pair(u16::from_le_bytes([rank, suit])),
            [b'1', b'0', ref suit @ ..] => (b'T', suit),
            [rank, ref suit @ ..] => (rank, suit),
            [] => return NO_CARD,
        };
        let suit = match *suit {
            [letter] => letter,
            // The symbols of the suits differ only in the last of their three bytes.
            [0xe2, 0x99, last] => self.suit_letters[usize::from(last)],
            _ => 0,
        };
        match self.pair(u16::from_le_bytes([rank, suit])) {
            NO_CARD => parsed(text).unwrap_or(NO_CARD),
            id => id,
        }
    }
}
