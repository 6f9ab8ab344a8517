//! Parses every supported card notation, and the punctuation that may separate cards.

use std::fmt;

use super::{Card, CardError, Rank, Suit};

/// A lexical token in a line of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Card(Card),
    /// White space, a comma or a semicolon.
    Gap,
    Open,
    Close,
    /// A quotation mark. The same token both opens and closes a quotation.
    Quote(u8),
    Bar,
    Slash,
    BlackLabel,
    WhiteLabel,
    Unknown,
}

const NOT_A_LETTER: u8 = 64;

/// Two lookup tables that give each byte's contribution to a card id: one for ranks and one for suits.
static ID_PARTS: [[u8; 256]; 2] = {
    let mut parts = [[NOT_A_LETTER; 256]; 2];
    let mut id = 0;
    while id < 52 {
        let [rank, suit] = Card::from_valid_id(id).letters();
        parts[0][rank as usize] = id / 4 * 4;
        parts[0][rank.to_ascii_lowercase() as usize] = id / 4 * 4;
        parts[1][suit as usize] = id % 4;
        parts[1][suit.to_ascii_uppercase() as usize] = id % 4;
        id += 1;
    }
    parts
};

/// Returns the card id for a rank letter followed by a suit letter, or 64 or more if they are not a card.
#[inline(always)]
pub(crate) fn id_of_letters(letters: [u8; 2]) -> u8 {
    static IDS: [u8; 1 << 16] = {
        let mut table = [0; 1 << 16];
        let mut letters = 0;
        while letters < table.len() {
            table[letters] = ID_PARTS[0][letters % 256] + ID_PARTS[1][letters / 256];
            letters += 1;
        }
        table
    };
    IDS[usize::from(u16::from_le_bytes(letters))]
}

/// Parses the card at the start of `text`, and returns it with its length in bytes.
#[inline(always)]
pub fn leading_card(text: &[u8]) -> Option<(Card, usize)> {
    let (rank, suit) = match *text {
        [rank, suit, ..] => (rank, suit),
        _ => return None,
    };
    let id = ID_PARTS[0][usize::from(rank)] + ID_PARTS[1][usize::from(suit)];
    if id < NOT_A_LETTER {
        return Some((Card::from_valid_id(id), 2));
    }
    let Some((rank_part, rank_length)) = leading_rank(text) else {
        return if rank == PICTURE_START { leading_picture(text) } else { None };
    };
    let (suit_part, suit_length) = leading_suit(&text[rank_length..])?;
    Some((Card::from_valid_id(rank_part + suit_part), rank_length + suit_length))
}

/// Like [`leading_card`], but for notation that puts the suit first, such as `SA` or `H10`.
pub fn leading_card_suit_first(text: &[u8]) -> Option<(Card, usize)> {
    let (suit_part, suit_length) = leading_suit(text)?;
    let (rank_part, rank_length) = leading_rank(&text[suit_length..])?;
    Some((Card::from_valid_id(rank_part + suit_part), rank_length + suit_length))
}

/// Parses the rank at the start of `text`, and returns its contribution to the card id and its length in bytes.
#[inline(always)]
fn leading_rank(text: &[u8]) -> Option<(u8, usize)> {
    match *text {
        [b'1', b'0', ..] => Some((4 * Rank::Ten as u8, 2)),
        [letter, ..] => Some((ID_PARTS[0][usize::from(letter)], 1)).filter(|&(part, _)| part != NOT_A_LETTER),
        [] => None,
    }
}

#[inline(always)]
fn leading_suit(text: &[u8]) -> Option<(u8, usize)> {
    match ID_PARTS[1][usize::from(*text.first()?)] {
        NOT_A_LETTER => leading_suit_symbol(text),
        part => Some((part, 1)),
    }
}

const PICTURE_START: u8 = "🂡".as_bytes()[0];

/// Parses a Unicode playing card character, such as `🂡`. Unicode gives each suit sixteen code points, with
/// the ace first and a knight between the jack and the queen.
fn leading_picture(text: &[u8]) -> Option<(Card, usize)> {
    let picture = leading_char(text)?;
    let place = (picture as usize).checked_sub('🂠' as usize)?;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(place / 16)?;
    let rank = match place % 16 {
        1 => Rank::Ace,
        pips @ 2..=11 => Rank::ALL[pips - 2],
        13 => Rank::Queen,
        14 => Rank::King,
        _ => return None,
    };
    Some((Card::new(rank, suit), styled_length(picture, text)))
}

/// Returns the length in bytes of `symbol`, which starts `text`, including any text or emoji variation
/// selector that follows it.
fn styled_length(symbol: char, text: &[u8]) -> usize {
    match leading_char(&text[symbol.len_utf8()..]) {
        Some(selector @ ('\u{fe0e}' | '\u{fe0f}')) => symbol.len_utf8() + selector.len_utf8(),
        _ => symbol.len_utf8(),
    }
}

fn leading_suit_symbol(text: &[u8]) -> Option<(u8, usize)> {
    let symbol = leading_char(text)?;
    let suit = match symbol {
        '♣' | '♧' => Suit::Clubs,
        '♦' | '♢' => Suit::Diamonds,
        '♥' | '♡' => Suit::Hearts,
        '♠' | '♤' => Suit::Spades,
        _ => return None,
    };
    Some((suit as u8, styled_length(symbol, text)))
}

fn leading_char(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// Returns true if `byte` by itself is a [`Token::Gap`]. Line endings count as gaps, because some text is not
/// split into lines first.
#[inline(always)]
pub fn is_ascii_gap(byte: u8) -> bool {
    const GAPS: u64 = 1 << b' ' | 1 << b',' | 1 << b';' | 0b11111 << b'\t';
    byte < 64 && GAPS >> byte & 1 != 0
}

/// Returns the token at the start of `text`, and its length in bytes. `text` must not be empty.
pub fn leading_token(text: &[u8]) -> (Token, usize) {
    if let Some((card, length)) = leading_card(text) {
        return (Token::Card(card), length);
    }
    let mark = match text[0] {
        byte if is_ascii_gap(byte) => Token::Gap,
        b'[' | b'(' | b'{' => Token::Open,
        b']' | b')' | b'}' => Token::Close,
        quote @ (b'"' | b'\'') => Token::Quote(quote),
        b'|' => Token::Bar,
        b'/' => Token::Slash,
        byte if byte.is_ascii() => return leading_label(text).unwrap_or((Token::Unknown, 1)),
        _ => return leading_char(text).map_or((Token::Unknown, 1), |c| (unicode_mark(c), c.len_utf8())),
    };
    (mark, 1)
}

fn leading_label(text: &[u8]) -> Option<(Token, usize)> {
    let (name, rest) = text.split_first_chunk::<5>()?;
    let label = match &name.map(|letter| letter.to_ascii_lowercase()) {
        b"black" => Token::BlackLabel,
        b"white" => Token::WhiteLabel,
        _ => return None,
    };
    let after = rest.trim_ascii_start().strip_prefix(b":")?;
    Some((label, text.len() - after.len()))
}

fn unicode_mark(mark: char) -> Token {
    match mark {
        '“' | '”' | '„' | '«' | '»' => Token::Quote(b'"'),
        '‘' | '’' => Token::Quote(b'\''),
        // A byte-order mark can appear anywhere in concatenated files.
        '\u{feff}' | '\u{200b}' | '，' | '；' => Token::Gap,
        _ if mark.is_whitespace() => Token::Gap,
        _ => Token::Unknown,
    }
}

/// Returns an iterator over the tokens in `text`, each with its byte offset.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, Token)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let at = Some(next).filter(|&at| at < text.len())?;
        let (token, length) = leading_token(&text[at..]);
        next += length;
        Some((at, token))
    })
}

/// Returns an iterator over the cards in `text`. Gaps, brackets and quotes are skipped, and anything else that
/// is not a card is an error.
pub fn cards(text: &[u8]) -> impl Iterator<Item = Result<Card, CardError>> {
    tokens(text).filter_map(|(at, token)| match token {
        Token::Card(card) => Some(Ok(card)),
        Token::Gap | Token::Open | Token::Close | Token::Quote(_) => None,
        _ => Some(Err(CardError::not_a_card(word_around(text, at)))),
    })
}

/// Returns the whole word that contains the token at byte offset `at`, for an error message to quote.
pub fn word_around(text: &[u8], at: usize) -> &[u8] {
    let (mut start, mut end) = (0, 0);
    while end < text.len() {
        let (token, length) = leading_token(&text[end..]);
        if end != at && !matches!(token, Token::Card(_) | Token::Unknown) {
            if end > at {
                break;
            }
            start = end + length;
        }
        end += length;
    }
    &text[start..end]
}

/// Displays cards as `As Kd 2c`.
pub struct Spaced<I>(pub I);

impl<I: IntoIterator<Item = Card> + Clone> fmt::Display for Spaced<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, mut length) = ([b' '; 3 * 52], 0);
        for (place, card) in text.chunks_exact_mut(3).zip(self.0.clone()) {
            place[1..].copy_from_slice(&card.letters());
            length += 3;
        }
        f.pad(str::from_utf8(&text[length.min(1)..length]).map_err(|_| fmt::Error)?)
    }
}
