//! Whether text that is no good record was meant as one.
//!
//! It errs toward yes: a heading that is taken for data is an error that the user sees, but data that
//! is taken for a heading is lost.

use std::collections::HashSet;

use itertools::Itertools;

use crate::cards::text;

/// What tables hold where there is no hand.
const PLACEHOLDERS: &[&str] = &[
    "n/a",
    "n.a.",
    "na",
    "<na>",
    "nan",
    "null",
    "none",
    "nil",
    "\\n",
    "undefined",
    "unknown",
    "missing",
    "error",
    "error.",
    "invalid",
    "void",
    "misdeal",
    "fold",
    "folded",
    "muck",
    "mucked",
    "joker",
    "tbd",
    "xx",
    "xxxx",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    /// A card that is no English word, or several.
    Cards(usize),
    /// Something in the place of a card: `0H`, `SA`, `N/A`.
    StandIn,
    /// Ranks without suits, which are letters too: `A`, `AKQJT`.
    Ranks,
    /// A count, an amount, a date or a time.
    Number,
    /// `?`, `-`.
    Symbols,
    Name,
}

/// Whether the text is more like cards, or the lack of them, than like a title or a header.
pub fn is_like_data(text: &str) -> bool {
    let words = words(text);
    let count = |wanted: Word| words.iter().filter(|&&word| word == wanted).count();
    let is_failure = split(text).next().is_some_and(|first| first.eq_ignore_ascii_case("error:"));
    let has_names = count(Word::Name) > 0;
    is_like_cards(text)
        || is_failure
        || count(Word::StandIn) > count(Word::Name)
        || !has_names && (count(Word::Ranks) > 0 || count(Word::Symbols) > 0 || count(Word::Number) >= 3)
}

/// Whether the text holds cards, perhaps with typos, and not by the chance of its spelling.
pub fn is_like_cards(text: &str) -> bool {
    let words = words(text);
    let count = |wanted: Word| words.iter().filter(|&&word| word == wanted).count();
    let cards: usize = words.iter().map(|word| if let Word::Cards(cards) = word { *cards } else { 0 }).sum();
    let inside_words: usize = text.split(|c: char| !is_part_of_card(c)).map(cards_in_word).sum();
    let are_all_typos = count(Word::StandIn) >= 2 && count(Word::Name) == 0;
    cards >= 2
        || are_all_typos
        || inside_words >= 3
        || inside_words > 0 && cards + count(Word::StandIn) > count(Word::Name)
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
            || word.contains("??") && text::leading_card(word.trim_start_matches('?').as_bytes()).is_some()
            || word.split_once([':', '@']).is_some_and(|(hand, _)| cards_in_word(hand) == 2)
            || word.to_ascii_lowercase().starts_with("random")
    };
    split(text).next().is_some_and(|first| is_like(&first.to_ascii_uppercase())) || split(text).any(is_like)
}

/// Whether a row is mostly whole numbers, as those of the UCI table are.
pub fn is_like_numbers(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
    let numbers = words.iter().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count();
    numbers >= 3 && 2 * numbers > words.len() && (numbers > 6 || numbers == words.len())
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

/// Whether it is a count, an amount, a date or a time.
pub fn is_number(text: &str) -> bool {
    words(text).into_iter().all_equal_value() == Ok(Word::Number)
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|\"'()[]{}\u{feff}".contains(c))
        .filter(|word| !word.is_empty())
}

fn words(text: &str) -> Vec<Word> {
    let is_rule = |word: &str| word.len() >= 3 && word.chars().all(|c| "-=_*~+:─━═".contains(c));
    let is_label = |word: &str| ["black:", "white:"].iter().any(|label| word.eq_ignore_ascii_case(label));
    let text = &text.chars().map(narrow).collect::<String>();
    // Beside `C1`, `C2` names a column and not the two of clubs. But `S1 H5` counts nothing.
    let numbered = split(text).filter_map(|word| {
        let (letter, number) =
            word.split_at_checked(1).filter(|(letter, _)| letter.starts_with(char::is_alphabetic))?;
        Some((letter, number.parse::<u8>().ok()?))
    });
    let numbered: HashSet<_> = numbered.collect();
    let is_numbered = !numbered.is_empty()
        && numbered.iter().all(|&(letter, number)| number < 2 || numbered.contains(&(letter, number - 1)));
    split(text)
        .filter(|word| !is_rule(word) && !is_label(word))
        .map(|word| classify(word, is_numbered))
        .collect()
}

/// `A` for the full-width `Ａ`.
fn narrow(c: char) -> char {
    const WIDENING: u32 = 'Ａ' as u32 - 'A' as u32;
    if ('！'..='～').contains(&c) { char::from_u32(c as u32 - WIDENING).unwrap_or(c) } else { c }
}

fn classify(word: &str, is_numbered: bool) -> Word {
    let is = |words: &[&str]| words.iter().any(|other| word.eq_ignore_ascii_case(other));
    let is_spreadsheet_error = word.starts_with('#') && word.ends_with(['!', '?', 'A']);
    let cards: Result<Vec<_>, _> = text::cards(word.replace('/', " ").as_bytes()).collect();
    match cards {
        Ok(_) if is(&["as", "ad", "ah"]) => Word::StandIn,
        Ok(cards) if !cards.is_empty() => Word::Cards(cards.len()),
        _ if is(PLACEHOLDERS) || is_spreadsheet_error || word.contains(is_suit_symbol) => Word::StandIn,
        _ if is_numbered
            && word.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(char::is_alphabetic) =>
        {
            Word::Name
        }
        _ if is_near_card(word.as_bytes()) || is_near_cards(word.as_bytes()) => Word::StandIn,
        _ if !word.contains(char::is_alphanumeric) => Word::Symbols,
        _ if !word.contains(char::is_alphabetic) => Word::Number,
        _ if word.bytes().all(|byte| b"23456789TJQKA10".contains(&byte)) => Word::Ranks,
        _ => Word::Name,
    }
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

/// Several written together, with a digit among them or enough for a hand, since capitals alone spell words.
fn is_near_cards(word: &[u8]) -> bool {
    (word.len() >= 10 || word.iter().any(u8::is_ascii_digit)) && word.chunks(2).all(is_near_card)
}

fn is_suit_symbol(c: char) -> bool {
    ('♠'..='♧').contains(&c)
}

fn is_part_of_card(c: char) -> bool {
    c.is_alphanumeric() || is_suit_symbol(c) || matches!(c, '🂠'..='🃟' | '\u{fe0e}' | '\u{fe0f}')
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
