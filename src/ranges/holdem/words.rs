//! Splits the text of a range into words, and rejects text that could be split in two ways.

use croupier_core::cards::text;
use croupier_core::cards::text::Token;
use croupier_core::quote::excerpt;
use itertools::Itertools;

use super::class::Class;
use super::weights;
use crate::ranges::RangeError;

/// The placeholder for a card that is not known.
const UNKNOWN: &str = "??";

/// Splits `range` into words. A word keeps its weight, if it has one.
pub fn split(range: &str) -> Result<Vec<String>, RangeError> {
    let range = [(':', ":"), ('@', "@"), ('!', " !"), ('\u{feff}', " ")]
        .into_iter()
        .fold(range.to_owned(), |range, (mark, spaced)| range.split(mark).map(str::trim).join(spaced));
    let runs = || range.split(|c: char| c == ';' || c.is_whitespace());
    if let Some((word, next)) = runs().flat_map(|run| run.split(',').tuple_windows()).find(is_decimal_comma) {
        return Err(RangeError::Weight(excerpt(format!("{word},{next}").as_bytes())));
    }
    if let Some((word, next)) = range.split_whitespace().tuple_windows().find_map(is_broken_run) {
        return Err(RangeError::ambiguous(
            &format!("{word} {next}"),
            format!("{word}{next} or {word},{next}"),
        ));
    }
    let words = runs().flat_map(|run| run.split(',')).filter(|word| !word.is_empty()).collect_vec();
    if let Some(word) = words.iter().find(|word| weighs_a_group(word)) {
        return Err(RangeError::UnknownWord(excerpt(word.as_bytes())));
    }
    // A single card is not a valid word, so separated cards can only be one hand.
    let has_loose_cards =
        words.iter().any(|word| word.contains(UNKNOWN) || matches!(count_cards(word), Some(0 | 1)));
    if has_loose_cards && count_cards(&without_unknown(&range).0).is_some() {
        return Ok(vec![range]);
    }
    Ok(words.into_iter().map(str::to_owned).collect())
}

/// Strips a byte-order mark, and the braces that Equilab puts around a range.
pub fn unwrapped(range: &str) -> &str {
    let range = range.trim_start_matches('\u{feff}').trim();
    range
        .strip_prefix('{')
        .and_then(|range| range.strip_suffix('}'))
        .filter(|range| !range.contains('}'))
        .unwrap_or(range)
}

/// Removes each `??` and the separators after it. Returns the remaining text and the number of `??` removed.
pub fn without_unknown(cards: &str) -> (String, usize) {
    let parts = cards.split(UNKNOWN).map(|part| part.trim_start_matches([' ', ','])).collect_vec();
    (parts.concat(), parts.len() - 1)
}

/// Returns whether `text` was probably meant as an Omaha pattern: it has a macro, or a word of four ranks or stars.
pub fn looks_like_omaha(text: &str) -> bool {
    let is_long = |word: &str| word.chars().take_while(|&c| "23456789TJQKAX*".contains(c)).count() >= 4;
    text.contains('$')
        || text.replace("10", "T").to_ascii_uppercase().split([',', ';', ' ', '\n', '(', '!']).any(is_long)
}

/// Counts the cards in the text. Returns `None` if it has anything but cards, separators, brackets and quotes.
pub fn count_cards(cards: &str) -> Option<usize> {
    text::cards(cards.as_bytes()).process_results(|cards| cards.count()).ok()
}

/// Returns whether all the cards have the same separator between them. If not, as in `Ah Kh, As Ks`, they form groups.
pub fn has_uniform_separators(word: &str) -> bool {
    let word = word.as_bytes();
    let cards = text::tokens(word).filter_map(|(at, _)| Some(at..at + text::leading_card(&word[at..])?.1));
    cards.tuple_windows().map(|(card, next)| &word[card.end..next.start]).all_equal()
}

/// Returns whether the comma between `word` and `next` could be the decimal comma of a weight, as in `QQ:0,25`.
fn is_decimal_comma(&(word, next): &(&str, &str)) -> bool {
    let digits = next.trim_end_matches('%');
    let is_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    // What looks like a pocket pair may be the integer part of a percentage, as in `22,5%`.
    let is_percentage = next.ends_with('%') && word.parse::<u8>().is_ok();
    let weighed = format!("{word}.{next}");
    is_digits
        && (is_percentage
            || matches!(weights::of_word(&weighed), Ok((_, Some(_))) | Err(RangeError::Ambiguous(..))))
}

/// Returns the words on either side of a space if together they could be one run, as in `99- 55`.
fn is_broken_run<'a>((before, after): (&'a str, &'a str)) -> Option<(&'a str, &'a str)> {
    let (word, next) = (before.rsplit([',', ';', '!']).next()?, after.split([',', ';', ':', '@']).next()?);
    let is_word = |word: &str| Class::named_by(&word.to_ascii_uppercase()).is_some();
    (word.ends_with(['-', '–']) && is_word(word) && !next.is_empty() && is_word(&format!("{word}{next}")))
        .then_some((word, next))
}

/// Returns whether the word's weight follows a bracket or quote that an earlier word opened, as in `[AhKh,AsKs]:0.5`.
fn weighs_a_group(word: &str) -> bool {
    let Some((hand, _)) = word.split_once([':', '@']) else { return false };
    let tokens = text::tokens(hand.as_bytes()).map(|(_, token)| token).collect_vec();
    let opened = tokens.iter().take_while(|token| matches!(token, Token::Open | Token::Quote(_)));
    let closed = tokens.iter().rev().take_while(|token| matches!(token, Token::Close | Token::Quote(_)));
    closed.count() > opened.count()
}
