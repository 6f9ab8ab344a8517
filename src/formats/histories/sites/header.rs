//! A hand's first line: its number, its game and its stakes.

use super::super::{Amount, History, currency_of};
use super::words::{amount, split_once};
use crate::game::Game;
use crate::ranking::Rules;

/// Where the hand's number begins, if this is a first line.
#[inline]
pub fn after_site(line: &[u8]) -> Option<usize> {
    fn after<'a>(text: &'a [u8], words: &[&str]) -> Option<&'a [u8]> {
        words.iter().find_map(|word| text.strip_prefix(word.as_bytes()))
    }
    let rest = after(line, &["PokerStars ", "Poker ", "GGPoker ", "PPPoker "])?;
    let rest = after(rest, &["Hand #", "Game #", "Zoom Hand #", "Home Game Hand #", "Home Game #"])?;
    Some(line.len() - rest.len())
}

/// What the last hand's line said between its number and its date. The next one's is nearly always the same.
#[derive(Default)]
pub struct Header {
    words: String,
    game: Option<Game>,
    currency: String,
    big_blind: Amount,
}

impl Header {
    /// `line` begins with the number.
    pub fn read(&mut self, line: &str, hand: &mut History) {
        let (number, rest) = split_once(line, b':').unwrap_or((line, ""));
        let words = &rest[..memchr::memrchr(b')', rest.as_bytes()).map_or(rest.len(), |end| end + 1)];
        if words != self.words {
            let (game, after) = game(words).unzip();
            let after = after.unwrap_or(words);
            let (currency, big_blind) = stakes(after).unwrap_or_default();
            *self = Header {
                words: words.to_owned(),
                game: game.flatten(),
                currency: currency.to_owned(),
                big_blind,
            };
        }
        hand.number.push_str(number);
        hand.currency.push_str(&self.currency);
        (hand.game, hand.big_blind) = (self.game, self.big_blind);
    }
}

/// The game, if it is one of ours, and the words after its name. A tournament's title or a mixed game may name
/// others first, so the last name counts.
fn game(words: &str) -> Option<(Option<Game>, &str)> {
    let draw = |rules| Some(Game::DRAW.ranked_by(rules));
    let names = [
        ("Hold'em", Some(Game::HOLDEM)),
        ("Hold’em", Some(Game::HOLDEM)),
        ("Holdem", Some(Game::HOLDEM)),
        ("ShortDeck", Some(Game::HOLDEM.ranked_by(Rules::ShortDeck))),
        ("Short Deck", Some(Game::HOLDEM.ranked_by(Rules::ShortDeck))),
        ("Omaha", Some(Game::OMAHA)),
        ("PLO", Some(Game::OMAHA)),
        ("Stud", Some(Game::STUD)),
        ("Razz", Some(Game::RAZZ)),
        ("5 Card Draw", draw(Rules::Standard)),
        ("2-7", draw(Rules::DeuceToSeven)),
        ("A-5", draw(Rules::AceToFive)),
        ("Badugi", None),
        ("Courchevel", None),
        ("Fusion", None),
    ];
    let starts =
        words.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let (at, &(name, game)) = starts.rev().find_map(|(at, first)| {
        Some((
            at,
            names.iter().find(|(name, _)| name.as_bytes()[0] == first && words[at..].starts_with(name))?,
        ))
    })?;
    let (before, after) = (&words[..at], &words[at + name.len()..]);
    let is_hi_lo = || ["Hi/Lo", "H/L", "Hi-Lo", "HiLo"].iter().any(|words| after.contains(words));
    let has = |cards: char| {
        before.ends_with(&format!("{cards} Card ")) || after.trim_start_matches('-').starts_with(cards)
    };
    let game = game.and_then(|game| match game {
        Game::HOLDEM if before.ends_with("Swap ") => None,
        Game::HOLDEM if before.ends_with("6+ ") || before.ends_with("Short Deck ") => {
            Some(game.ranked_by(Rules::ShortDeck))
        }
        Game::OMAHA => {
            let cards = if has('5') {
                5
            } else if has('6') {
                6
            } else {
                4
            };
            if is_hi_lo() { Game::OMAHA_HI_LO } else { game }.with_cards(cards).ok()
        }
        Game::STUD if is_hi_lo() => Some(Game::STUD_HI_LO),
        _ => Some(game),
    });
    Some((game, after))
}

/// The currency and the big blind, from the first stakes such as `$1/$2 USD`, `100/200`, `$1 - Ante $1` or `($1)`.
fn stakes(words: &str) -> Option<(&str, Amount)> {
    let is_fixed_limit = words.match_indices('L').any(|(at, _)| {
        words[at..].starts_with("Limit") && !words[..at].ends_with("No ") && !words[..at].ends_with("Pot ")
    });
    words.match_indices(['(', ' ']).find_map(|(at, _)| {
        let pair = &words[at + 1..];
        let (small, rest) = amount(pair).ok()?;
        let sign = &pair[..pair.find(|mark: char| mark.is_ascii_digit())?];
        let (big, rest) = if rest.starts_with(" - Ante") || rest.starts_with(')') && !sign.is_empty() {
            (small, rest)
        } else {
            amount(rest.strip_prefix('/')?).ok()?
        };
        let is_code = |word: &&str| word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase());
        let code = rest.split(')').next()?.split(' ').find(is_code);
        // A fixed limit is named by its bets, and the small one is the big blind.
        Some((code.unwrap_or(currency_of(sign)), if is_fixed_limit { small } else { big }))
    })
}
