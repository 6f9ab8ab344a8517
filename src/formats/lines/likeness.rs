//! Heuristics for whether text that does not parse as a record was meant as one.
//!
//! They err toward yes. A heading that is mistaken for data causes an error that the user sees, but data that
//! is mistaken for a heading is lost.

use croupier_core::cards::{Card, text};
use itertools::Itertools;

/// The placeholders that tables use for a missing hand.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "n/a", "n.a.", "na", "<na>", "nan", "null", "none", "nil", "\\n", "undefined", "unknown", "missing", "error",
    "error.", "invalid", "void", "misdeal", "fold", "folded", "muck", "mucked", "joker", "tbd", "xx", "xxxx",
];

/// How many words of each kind a text has.
#[derive(Default)]
struct WordCounts {
    /// The number of cards, excluding any that spell an English word.
    cards: usize,
    /// The number of words that stand in for a card, such as `0H`, `SA` and `N/A`.
    stand_ins: usize,
    /// The number of symbols and of ranks without suits. A title may have these too.
    marks: usize,
    /// The number of counts, amounts, dates and times.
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

/// Returns whether the text looks more like cards, or placeholders for them, than like a title or a header.
pub fn is_like_data(text: &str) -> bool {
    let WordCounts { cards, stand_ins, marks, numbers, names } = WordCounts::of(text);
    cards >= 2
        || cards + stand_ins > names
        || marks > 0 && names == 0
        || numbers >= 3 && numbers > names
        || split(text).next().is_some_and(|first| is_any(first, &["error:"]))
}

/// Returns whether the text holds cards, possibly with typos, rather than words that happen to spell cards.
pub fn is_like_cards(text: &str) -> bool {
    let WordCounts { cards, stand_ins, names, .. } = WordCounts::of(text);
    cards >= 2 || cards + stand_ins > names && (stand_ins > 1 || text.parse::<Card>().is_ok() || cards > 0)
}

/// Returns whether the first word looks like a hold'em range in either case, or any word does in upper case.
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

/// Returns whether the first word looks like an Omaha pattern of at least `shortest` characters.
pub fn is_like_pattern(text: &str, shortest: usize) -> bool {
    let is_like = |word: &str| {
        word.len() >= shortest
            && word.chars().all(|c| "0123456789TJQKAtjqkaRON*cdhswxyzroDSX+-:!@.%".contains(c))
    };
    split(text)
        .next()
        .is_some_and(|first| first.contains('$') || is_like(first) && first.contains(char::is_alphabetic))
}

/// Returns whether the text is a header that only numbers the columns, such as `0,1,2,3,4`. The numbering may
/// restart for the second hand.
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

/// Returns whether `word` is a numbered column name. If the text has both `C1` and `C2`, they name columns and
/// are not cards with the suit first.
fn is_numbered_column(word: &str, text: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let has = |number: &str| split(text).any(|other| other.strip_prefix(stem) == Some(number));
    stem.len() == 1 && word.len() > 1 && has("1") && has("2")
}

fn is_stand_in(word: &str) -> bool {
    let is_spreadsheet_error = word.starts_with('#') && word.ends_with(['!', '?', 'A']);
    // Capitals alone may spell a word, so a run of mistyped cards must have a digit or be as long as a hand.
    let may_be_several = word.len() >= 10 || word.contains(|c: char| c.is_ascii_digit());
    is_any(word, PLACEHOLDERS)
        || is_spreadsheet_error
        || word.contains(|c| matches!(c, '♠'..='♧' | '🂠'..='🃟' | '２'..='ｚ'))
        || is_near_card(word.as_bytes())
        || may_be_several && word.as_bytes().chunks(2).all(is_near_card)
}

/// Returns whether `word` is a card with a wrong rank or a wrong suit, or with its suit first.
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

/// Returns the number of cards in `word`, or 0 if they are only letters inside an ordinary word.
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
