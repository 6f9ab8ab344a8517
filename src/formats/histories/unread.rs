//! Detects unsupported hand histories, from other sites or in other languages, so that none is mistaken for
//! ordinary text.

use memchr::memmem;

use super::cards::leading_card;
use super::spanning::strip_bom;
use super::{Format, HistoryFormat};
use crate::input::lines;

/// The unsupported sites. Each entry has the prefix of a hand's first line, a substring of that line, and the
/// site's name.
const SITES: &[(&str, &str, &str)] = &[
    ("Full Tilt Poker Game #", "", "Full Tilt"),
    ("FullTiltPoker Game #", "", "Full Tilt"),
    ("***** Hand History For Game", "", "partypoker in its newer form"),
    ("GAME #", "Table", "iPoker"),
    ("GAME #", "Version", "iPoker"),
    ("GAME #", "Texas", "iPoker"),
    ("<session", "", "iPoker"),
    ("<?xml", "<session", "iPoker"),
    ("<game ", "", "iPoker, or of another site that writes XML"),
    ("Game Hand #", "", "the Winning Poker Network"),
    ("Game started at:", "", "the Winning Poker Network"),
    ("Hand #", " - Holdem", "the Winning Poker Network"),
    ("Hand #", " - Omaha", "the Winning Poker Network"),
    ("Stage #", "Holdem", "Absolute Poker"),
    ("***** History for hand", "", "Ongame"),
    ("CoinPoker Hand #", "", "CoinPoker"),
    ("Unibet Hand #", "", "Unibet"),
    ("Game #", ": Table ", "Unibet"),
];

/// The word for "hand" in each language that PokerStars writes. The last entry is empty, so it matches any line.
const LANGUAGES: &[(&str, &str)] = &[
    ("Раздача", "PokerStars in Russian"),
    ("Роздача", "PokerStars in Ukrainian"),
    ("Mano", "PokerStars in Spanish or Italian"),
    ("Main", "PokerStars in French"),
    ("Partie", "PokerStars in French"),
    ("Mão", "PokerStars in Portuguese"),
    ("Spiel", "PokerStars in German"),
    ("Hand Nr", "PokerStars in German"),
    ("Rozdanie", "PokerStars in Polish"),
    ("", "PokerStars in another language"),
];

fn has(text: &[u8], words: &str) -> bool {
    memmem::find(text, words.as_bytes()).is_some()
}

/// Returns the name of the unsupported site whose hands begin with a line like `line`.
pub fn site_of(line: &[u8]) -> Option<&'static str> {
    let line = strip_bom(line).trim_ascii_start();
    let site = SITES.iter().find(|(start, words, _)| line.starts_with(start.as_bytes()) && has(line, words));
    site.map(|site| site.2).or_else(|| language_of(line))
}

/// Returns whether `line` is the first line of a hand of any site, and has enough digits to hold a hand number.
pub fn begins_hand(line: &[u8]) -> bool {
    line.iter().filter(|byte| byte.is_ascii_digit()).count() >= 6 && stray_hand(line).is_some()
}

/// Returns the error for a hand that begins with `line`, in a file of another format.
pub fn stray_hand(line: &[u8]) -> Option<String> {
    match HistoryFormat::of(line)? {
        HistoryFormat::Spanning(Format { name, .. }) => Some(format!(
            "this is a hand history {name}, in a file of another format; give each format its own files"
        )),
        HistoryFormat::Acpc => None,
        foreign => Some(foreign.refusal()),
    }
}

/// Detects the first line of a PokerStars hand that is not in English, and names the language. In every
/// language, the site's name and the hand number come before a colon, and the time comes after it.
fn language_of(line: &[u8]) -> Option<&'static str> {
    let (title, rest) = line.split_at(memchr::memchr(b':', line)?);
    let is_first_line = has(title, "PokerStars")
        && !(title.contains(&b'"') || has(title, "Hand #") || has(title, "Game #"))
        && title.windows(6).any(|run| run.iter().all(u8::is_ascii_digit))
        && rest.windows(3).any(|time| matches!(time, [b'0'..=b'9', b':', b'0'..=b'9']));
    LANGUAGES.iter().find(|(word, _)| is_first_line && has(title, word)).map(|language| language.1)
}

/// Returns whether `line` looks like part of a hand from any site and in any language: a heading, cards in
/// brackets, a bet, or a line of another format.
pub fn is_like_play(line: &[u8]) -> bool {
    const PLAY: [&str; 7] =
        [" posts ", " calls ", " bets ", " raises ", " folds", " in chips", "*** SUMMARY"];
    let line = line.trim_ascii();
    let is_heading =
        line.starts_with(b"*** ") && line.ends_with(b" ***") && !line.iter().any(u8::is_ascii_digit);
    // `cat` may have appended a compressed or UTF-16 file to this one.
    let is_binary =
        line.iter().any(|&byte| byte < b'\t') && line.iter().filter(|&&byte| byte > b' ').count() > 8;
    let is_of_other_format =
        is_binary || has(line, "\"ohh\"") || has(line, "starting hand #") || has_numbered(line, "STATE:");
    (is_heading || is_of_other_format || has_cards(line) || PLAY.iter().any(|words| has(line, words)))
        && !has(line, " said, ")
}

/// Returns whether `text` contains `words` directly followed by a digit.
fn has_numbered(text: &[u8], words: &str) -> bool {
    memmem::find_iter(text, words).any(|at| text.get(at + words.len()).is_some_and(u8::is_ascii_digit))
}

fn has_cards(line: &[u8]) -> bool {
    memchr::memchr_iter(b'[', line).any(|open| {
        let inside = line[open + 1..].trim_ascii_start();
        leading_card(inside).is_some_and(|(_, length)| matches!(inside.get(length), Some(b' ' | b',' | b']')))
    })
}

/// Whether a text of no known format may still be a hand history.
pub fn may_be_history(head: &[u8]) -> bool {
    // UTF-16 with no byte-order mark has a zero beside each letter.
    let text: Vec<u8> = head.iter().copied().filter(|&byte| byte >= b'\t').collect();
    let has_facts = |line: &[u8]| line.iter().any(u8::is_ascii_digit) || has_cards(line);
    let is_short = |line: &[u8]| line.len() < 160;
    let is_heading = |line: &[u8]| line.starts_with(b"*** ") && line.ends_with(b" ***");
    let is_of_hand =
        |line: &[u8]| is_like_play(line) && (has_facts(line) || is_heading(line)) && is_short(line);
    // A web page or a JSON string may hold a whole hand on one line.
    lines::split(&text).filter(|line| is_of_hand(line)).nth(2).is_some()
        && lines::split(&text).any(|line| is_of_hand(line) && has_facts(line))
        || has_numbered(&text, "Hand #") && has_numbered(&text, "Seat ")
        || lines::split(&text).filter(|line| has_numbered(line, "STATE:")).nth(1).is_some()
        || has(&text, "starting_stacks") && has(&text, "d dh p1")
}
