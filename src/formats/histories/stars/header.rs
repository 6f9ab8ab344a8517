//! Parses a hand's first line, which has its site, number, game and stakes.

use croupier_core::game::Game;

use super::super::ignition::Ignition;
use super::super::text::Dialect;
use super::super::text::games::{game, limit};
use super::super::text::words::{amount, currency_sign, digits, split_once};
use super::super::{Amount, History, Limit, currency_of, unread};
use crate::input::lines;

/// Returns the offset of the hand number, if `text` begins with the first line of a hand.
#[inline]
pub fn number_start(text: &[u8]) -> Option<usize> {
    let usual = ["PokerStars Hand #", "Poker Hand #", "PokerStars Zoom Hand #", "PokerStars Game #"]
        .iter()
        .find(|words| text.starts_with(words.as_bytes()));
    usual.map(|words| words.len()).or_else(|| other_number_start(text))
}

/// Handles the less common titles. Any brand may come before `Hand #` or `Game #`, except a site that is known
/// to have a different format.
fn other_number_start(text: &[u8]) -> Option<usize> {
    const LONGEST_TITLE: usize = 48;
    let is_of_title =
        |byte: &u8| byte.is_ascii_alphanumeric() || " .-\u{a0}\u{202f}".as_bytes().contains(byte);
    let (title, rest) =
        text.split_at(text.iter().take(LONGEST_TITLE).take_while(|byte| is_of_title(byte)).count());
    let rest = lines::first(rest.strip_prefix(b"#")?).0;
    let number = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).count();
    let is_first_line = rest.get(number) == Some(&b':')
        && rest.contains(&b'(')
        && site(title).is_some()
        && !Ignition::is_first_line(text)
        && unread::site_of(lines::first(text).0).is_none();
    is_first_line.then_some(title.len() + 1)
}

/// Returns the site's name from a title such as `PokerStars Zoom Hand`.
fn site(title: &[u8]) -> Option<&str> {
    fn before<'a>(title: &'a str, word: &str) -> Option<&'a str> {
        let (rest, last) = title.trim_end().rsplit_once(char::is_whitespace)?;
        last.eq_ignore_ascii_case(word).then(|| rest.trim_end())
    }
    let title = str::from_utf8(title).ok()?;
    let mut brand = before(title, "Hand").or_else(|| before(title, "Game"))?;
    for kind in ["Zoom", "Game", "Home"] {
        brand = before(brand, kind).unwrap_or(brand);
    }
    let is = |name: &str| brand.eq_ignore_ascii_case(name);
    Some(match () {
        () if is("Poker") || is("GGPoker") || is("GG Poker") => "GGPoker",
        () if is("PokerStars") => "PokerStars",
        () => brand,
    })
}

/// A cache of the previous hand's first line, without its number and date. The next hand's is nearly always the same.
#[derive(Clone, Default)]
pub struct Header {
    title: String,
    words: String,
    site: String,
    game: Option<Game>,
    early_board: usize,
    currency: String,
    tournament: String,
    blinds: [Amount; 2],
    limit: Limit,
}

impl Header {
    /// Reads a first line whose number begins at `start`.
    pub fn read(&mut self, line: &str, start: usize, hand: &mut History) {
        let (title, rest) = (&line[..start - 1], &line[start..]);
        let (number, rest) = split_once(rest, b':').unwrap_or((rest, ""));
        let words = &rest[..memchr::memrchr(b')', rest.as_bytes()).map_or(rest.len(), |end| end + 1)];
        if title != self.title {
            title.clone_into(&mut self.title);
            site(title.as_bytes()).unwrap_or_default().clone_into(&mut self.site);
        }
        if words != self.words {
            self.read_game(words);
        }
        hand.site.push_str(&self.site);
        hand.number.push_str(number);
        hand.currency.push_str(&self.currency);
        hand.is_for_money = !self.currency.is_empty();
        hand.tournament.push_str(&self.tournament);
        hand.time.push_str(&rest[words.len()..]);
        (hand.game, hand.early_board, hand.limit) = (self.game, self.early_board, self.limit);
        [hand.small_blind, hand.big_blind] = self.blinds;
    }

    fn read_game(&mut self, words: &str) {
        let lower = words.to_ascii_lowercase();
        let (game, name_end) = game(&lower).unwrap_or_default();
        let (currency, [small, big]) = stakes(&words[name_end..]).unwrap_or_default();
        words.clone_into(&mut self.words);
        currency.clone_into(&mut self.currency);
        (self.game, self.early_board) = (game, usize::from(lower[..name_end].ends_with("courchevel")));
        let number = lower.split_once("tournament #").map_or("", |(_, rest)| rest);
        digits(number).clone_into(&mut self.tournament);
        // A tournament's title may name another limit, so the search starts at the game's own name.
        let name_start = ["5 card draw", "single draw", "plo", "nlo"]
            .iter()
            .find_map(|name| lower[..name_end].rfind(name));
        self.limit = limit(&lower[name_start.unwrap_or(name_end)..], game, [small, big]);
        self.blinds = match self.limit {
            // Fixed-limit stakes give the small bet and the big bet, and the small bet equals the big blind.
            Limit::Fixed(_) => [Amount(small.0 / 2), small],
            _ if small == big && lower.contains("ante") => [Amount::ZERO, big],
            _ => [small, big],
        };
    }
}

/// Returns the currency and the two amounts of the first stakes in `words`, such as `$1/$2 USD`, `100/200`,
/// `$1 - Ante $1` or `($1)`.
fn stakes(words: &str) -> Option<(&str, [Amount; 2])> {
    words.match_indices(['(', ' ']).find_map(|(at, _)| {
        let pair = &words[at + 1..];
        let ((sign, _), (small, rest)) = (currency_sign(pair), amount(pair).ok()?);
        let (big, rest) = if super::super::text::words::begins(rest, " - Ante")
            || rest.starts_with(')') && !sign.is_empty()
        {
            (small, rest)
        } else {
            amount(rest.trim_start().strip_prefix('/')?.trim_start()).ok()?
        };
        let is_code = |word: &&str| {
            word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase()) && *word != "CAP"
        };
        let code = rest.split(')').next()?.split(' ').find(is_code);
        Some((code.unwrap_or(currency_of(sign)), [small, big]))
    })
}
