//! Cutting the text of a range into words, and refusing text that could be cut in two ways.

use croupier_core::cards::text;
use croupier_core::cards::text::Token;
use croupier_core::quote::excerpt;
use itertools::Itertools;

use super::class::Class;
use super::weights;
use crate::ranges::RangeError;

/// Stands for a card that is not known.
const UNKNOWN: &str = "??";

/// Each word, with its weight if it has one.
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
    // One card is no word, so cards that stand apart can only be one hand.
    let has_loose_cards =
        words.iter().any(|word| word.contains(UNKNOWN) || matches!(count_cards(word), Some(0 | 1)));
    if has_loose_cards && count_cards(&without_unknown(&range).0).is_some() {
        return Ok(vec![range]);
    }
    Ok(words.into_iter().map(str::to_owned).collect())
}

/// Without a byte-order mark, or the braces that Equilab puts around a range.
pub fn unwrapped(range: &str) -> &str {
    let range = range.trim_start_matches('\u{feff}').trim();
    range
        .strip_prefix('{')
        .and_then(|range| range.strip_suffix('}'))
        .filter(|range| !range.contains('}'))
        .unwrap_or(range)
}

/// The text without its unknown cards and the gaps after them, and how many they were.
pub fn without_unknown(cards: &str) -> (String, usize) {
    let parts = cards.split(UNKNOWN).map(|part| part.trim_start_matches([' ', ','])).collect_vec();
    (parts.concat(), parts.len() - 1)
}

/// Whether it is in the notation that other tools have for Omaha, as in `AAxx` or `AKQJds`.
pub fn is_omaha_range(word: &str) -> bool {
    let ranks = word.replace("10", "T").to_ascii_uppercase();
    count_cards(word).is_none() && ranks.chars().take_while(|&c| "23456789TJQKAX*".contains(c)).count() >= 4
}

/// How many cards there are, if there is nothing else but gaps, brackets and quotes.
pub fn count_cards(cards: &str) -> Option<usize> {
    text::cards(cards.as_bytes()).process_results(|cards| cards.count()).ok()
}

/// Whether the same marks stand between all its cards. If not, as in `Ah Kh, As Ks`, they are in groups.
pub fn is_evenly_parted(word: &str) -> bool {
    let word = word.as_bytes();
    let cards = text::tokens(word).filter_map(|(at, _)| Some(at..at + text::leading_card(&word[at..])?.1));
    cards.tuple_windows().map(|(card, next)| &word[card.end..next.start]).all_equal()
}

/// Whether the comma between these could be the point of a weight, as in `QQ:0,25`.
fn is_decimal_comma(&(word, next): &(&str, &str)) -> bool {
    let digits = next.trim_end_matches('%');
    let is_digits = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    // A pair may be the whole part of a percentage, as in `22,5%`.
    let is_percentage = next.ends_with('%') && word.parse::<u8>().is_ok();
    let weighed = format!("{word}.{next}");
    is_digits
        && (is_percentage
            || matches!(weights::of_word(&weighed), Ok((_, Some(_))) | Err(RangeError::Ambiguous(..))))
}

/// The words on either side of a space, if they could be one run, as `99- 55` could.
fn is_broken_run<'a>((before, after): (&'a str, &'a str)) -> Option<(&'a str, &'a str)> {
    let (word, next) = (before.rsplit([',', ';', '!']).next()?, after.split([',', ';', ':', '@']).next()?);
    let is_word = |word: &str| Class::named_by(&word.to_ascii_uppercase()).is_some();
    (word.ends_with(['-', '–']) && is_word(word) && !next.is_empty() && is_word(&format!("{word}{next}")))
        .then_some((word, next))
}

/// Whether its weight follows a bracket or quote that an earlier word opened, as in `[AhKh,AsKs]:0.5`.
fn weighs_a_group(word: &str) -> bool {
    let Some((hand, _)) = word.split_once([':', '@']) else { return false };
    let tokens = text::tokens(hand.as_bytes()).map(|(_, token)| token).collect_vec();
    let opened = tokens.iter().take_while(|token| matches!(token, Token::Open | Token::Quote(_)));
    let closed = tokens.iter().rev().take_while(|token| matches!(token, Token::Close | Token::Quote(_)));
    closed.count() > opened.count()
}
