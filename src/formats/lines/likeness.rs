//! Whether text that is no good record was meant as one.
//!
//! It errs toward yes: a heading that is taken for data is an error that the user sees, but data that
//! is taken for a heading is lost.

use croupier_core::cards::{Card, text};
use itertools::Itertools;

/// What tables hold where there is no hand.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "n/a", "n.a.", "na", "<na>", "nan", "null", "none", "nil", "\\n", "undefined", "unknown", "missing", "error",
    "error.", "invalid", "void", "misdeal", "fold", "folded", "muck", "mucked", "joker", "tbd", "xx", "xxxx",
];

/// How many words of each kind a text has.
#[derive(Default)]
struct WordCounts {
    /// The cards, where they do not spell an English word.
    cards: usize,
    /// Words in the place of a card, such as `0H`, `SA` and `N/A`.
    stand_ins: usize,
    /// Symbols, and ranks without suits, which a title may have too.
    marks: usize,
    /// Counts, amounts, dates and times.
    numbers: usize,
    names: usize,
}

impl WordCounts {
    fn of(text: &str) -> WordCounts {
        let is_rule = |word: &str| word.len() >= 3 && word.chars().all(|c| "-=_*~+:─━═".contains(c));
        let mut words = WordCounts::default();
        for word in split(text).filter(|word| !is_rule(word) && !is_any(word, &["black:", "white:"])) {
            let cards = word.split(|c: char| c.is_ascii_punctuation()).map(cards_in_word).sum::<usize>();
            *match () {
                () if is_any(word, &["as", "ad", "ah"]) => &mut words.stand_ins,
                () if cards > 1 || word.parse::<Card>().is_ok() => {
                    words.cards += cards;
                    continue;
                }
                () if is_numbered_column(word, text) => &mut words.names,
                () if is_stand_in(word) => &mut words.stand_ins,
                () if !word.contains(char::is_alphanumeric) => &mut words.marks,
                () if !word.contains(char::is_alphabetic) => &mut words.numbers,
                () if word.bytes().all(|byte| b"23456789TJQKA10".contains(&byte)) => &mut words.marks,
                () => &mut words.names,
            } += 1;
        }
        words
    }
}

/// Whether the text is more like cards, or the lack of them, than like a title or a header.
pub fn is_like_data(text: &str) -> bool {
    let WordCounts { cards, stand_ins, marks, numbers, names } = WordCounts::of(text);
    cards >= 2
        || cards + stand_ins > names
        || marks > 0 && names == 0
        || numbers >= 3 && numbers > names
        || split(text).next().is_some_and(|first| is_any(first, &["error:"]))
}

/// Whether the text holds cards, perhaps with typos, and not by the chance of its spelling.
pub fn is_like_cards(text: &str) -> bool {
    let WordCounts { cards, stand_ins, names, .. } = WordCounts::of(text);
    cards >= 2 || cards + stand_ins > names && (stand_ins > 1 || text.parse::<Card>().is_ok() || cards > 0)
}

/// Whether the text begins as a hold'em range does, or has such a word in capitals.
pub fn is_like_range(text: &str) -> bool {
    let is_like = |word: &str| {
        let word = word.replace("10", "T");
        let rest = word.trim_start_matches(|c| "23456789TJQKAXx*".contains(c));
        let has_suffix = rest.trim_start_matches(['s', 'o', 'S', 'O']).starts_with(char::is_alphanumeric);
        word.len() - rest.len() == 2 && !has_suffix
            || word.starts_with(['*', '@', '!'])
            || word.ends_with('%')
            || word.contains("??")
            || word.to_ascii_lowercase().starts_with("random")
    };
    split(text).next().is_some_and(|first| is_like(&first.to_ascii_uppercase())) || split(text).any(is_like)
}

/// Whether it is the header of a table whose columns have no names: `0,1,2,3,4`, or that once for each hand.
pub fn is_numbering(text: &str, fewest_columns: usize) -> bool {
    let numbers: Vec<usize> = split(text).map(str::parse).try_collect().unwrap_or_default();
    let counts_from = |first: usize| {
        let run = |length: usize| first..first + length;
        let half = numbers.len() / 2;
        numbers.iter().copied().eq(run(numbers.len()))
            || half >= 5 && numbers.iter().copied().eq(run(half).chain(run(half)))
    };
    numbers.len() >= fewest_columns && (counts_from(0) || counts_from(1))
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|\"'()[]{}\u{feff}".contains(c))
        .filter(|word| !word.is_empty())
}

fn is_any(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| word.eq_ignore_ascii_case(other))
}

/// Beside `C1`, the words `C1` and `C2` name columns, and neither is a card with its suit first.
fn is_numbered_column(word: &str, text: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let has = |number: &str| split(text).any(|other| other.strip_prefix(stem) == Some(number));
    stem.len() == 1 && word.len() > 1 && has("1") && has("2")
}

fn is_stand_in(word: &str) -> bool {
    let is_spreadsheet_error = word.starts_with('#') && word.ends_with(['!', '?', 'A']);
    // Capitals alone may spell a word, so several cards with typos need a digit or the length of a hand.
    let may_be_several = word.len() >= 10 || word.contains(|c: char| c.is_ascii_digit());
    is_any(word, PLACEHOLDERS)
        || is_spreadsheet_error
        || word.contains(|c| matches!(c, '♠'..='♧' | '🂠'..='🃟' | '２'..='ｚ'))
        || is_near_card(word.as_bytes())
        || may_be_several && word.as_bytes().chunks(2).all(is_near_card)
}

/// A card with one part wrong, or with its suit first.
fn is_near_card(word: &[u8]) -> bool {
    let is_suit = |byte: &u8| b"cdhsCDHS".contains(byte);
    let is_rank = |byte: &u8| b"23456789TJQKA".contains(byte);
    match word {
        [b'1', b'0'..=b'4', letter] | [letter, b'1', b'0'..=b'4'] if is_suit(letter) => true,
        [b'1', b'0', letter] => letter.is_ascii_alphabetic(),
        [first, second] => {
            is_rank(first) && !second.is_ascii_digit()
                || is_suit(second) && !first.is_ascii_lowercase()
                || is_suit(first)
                    && (is_rank(second) || first.is_ascii_lowercase() && b"tjqka".contains(second))
                || is_rank(&first.to_ascii_uppercase()) && *second == b'x'
        }
        _ => false,
    }
}

/// The cards in a word, unless they are only letters inside an ordinary one.
fn cards_in_word(word: &str) -> usize {
    let (mut cards, mut covered, mut run, mut longest_run, mut at) = (0, 0, 0, 0, 0);
    while at < word.len() {
        match text::leading_card(&word.as_bytes()[at..]) {
            Some((_, length)) => {
                (cards, covered, run, at) = (cards + 1, covered + length, run + 1, at + length)
            }
            None => (run, at) = (0, at + 1),
        }
        longest_run = run.max(longest_run);
    }
    let is_letters = word.chars().all(char::is_alphabetic);
    let mostly_cards = 2 * covered > word.len() && cards >= if is_letters { 3 } else { 2 };
    if covered == word.len() || longest_run >= 3 || mostly_cards { cards } else { 0 }
}
