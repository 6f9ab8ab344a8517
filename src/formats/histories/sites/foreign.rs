//! Other sites' histories, known by how they begin so that the error can say what they are.

use super::super::spanning::without_mark;
use crate::input::lines;

/// What a first line begins with, and what else is in it.
const SITES: &[(&str, &str, &str)] = &[
    ("Full Tilt Poker Game #", "", "Full Tilt"),
    ("FullTiltPoker Game #", "", "Full Tilt"),
    ("***** Hand History for Game", "", "partypoker"),
    ("***** Hand History For Game", "", "partypoker"),
    ("Game #", " starts", "partypoker"),
    ("#Game No :", "", "888poker"),
    ("***** ", "Hand History for Game", "888poker"),
    ("Winamax Poker - ", "HandId", "Winamax"),
    ("GAME #", "Table", "iPoker"),
    ("GAME #", "Version", "iPoker"),
    ("GAME #", "Texas", "iPoker"),
    ("<session", "", "iPoker"),
    ("<?xml", "", "iPoker, or of another site that writes XML"),
    ("Ignition Hand #", "", "Ignition"),
    ("Bovada Hand #", "", "Bovada"),
    ("Bodog", "Hand #", "Bodog"),
    ("Game Hand #", "", "the Winning Poker Network"),
    ("Game started at:", "", "the Winning Poker Network"),
    ("Hand #", " - Holdem", "the Winning Poker Network"),
    ("Hand #", " - Omaha", "the Winning Poker Network"),
    ("Stage #", "Holdem", "Absolute Poker"),
    ("***** History for hand", "", "Ongame"),
    ("CoinPoker Hand #", "", "CoinPoker"),
    ("Unibet Hand #", "", "Unibet"),
    ("Game #", ": Table ", "Unibet"),
    ("entry,at,order", "", "Poker Now"),
    ("{", "\"ohh\"", "the Open Hand History format"),
    ("Mano ", "PokerStars", "PokerStars in another language"),
    ("Main ", "PokerStars n", "PokerStars in another language"),
    ("Mão ", "PokerStars", "PokerStars in another language"),
    ("Раздача ", "PokerStars", "PokerStars in another language"),
];

/// The name of another site whose history this is.
pub fn foreign(head: &[u8]) -> Option<&'static str> {
    let first = String::from_utf8_lossy(lines::first(without_mark(head).trim_ascii_start()).0);
    SITES
        .iter()
        .find(|(start, words, _)| first.starts_with(start) && first.contains(words))
        .map(|site| site.2)
}
