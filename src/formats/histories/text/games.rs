//! Finds the game and the limit that a site names.

use croupier_core::game::Game;
use croupier_core::ranking::Rules;

use super::super::{Amount, FixedLimit, Limit};

/// The game of the previous hand, and the words that named it. The next hand's are nearly always the same.
#[derive(Clone, Default)]
pub struct LastGame {
    words: String,
    found: (Option<Game>, Limit),
}

impl LastGame {
    /// Returns the game and the limit that `words` name. They must name the stakes too, if `bets` are not zero.
    #[inline]
    pub fn find(&mut self, words: &str, bets: [Amount; 2]) -> (Option<Game>, Limit) {
        if words != self.words {
            let lower = words.to_ascii_lowercase();
            let named = game(&lower).and_then(|(game, _)| game);
            self.found = (named, limit(&lower, named, bets));
            words.clone_into(&mut self.words);
        }
        self.found
    }
}

/// Finds the limit in `words`, which must be in lower case. `bets` are the two sizes of bet if the limit is fixed.
pub fn limit(words: &str, game: Option<Game>, bets: [Amount; 2]) -> Limit {
    let words = words.replace('-', " ");
    let names = |long: &str, short: [&str; 2]| {
        words.contains(long) || words.split(' ').any(|word| short.contains(&word))
    };
    match (names("no limit", ["nl", "nlo"]), names("pot limit", ["pl", "plo"])) {
        (true, false) => Limit::No,
        (false, true) => Limit::Pot,
        (false, false) if names("limit", ["fl", "flo"]) => {
            let first_big_street =
                if words.contains("5 card draw") || words.contains("single draw") { 1 } else { 2 };
            Limit::Fixed(FixedLimit::online(bets, first_big_street, !game.is_some_and(Game::is_stud)))
        }
        _ => Limit::Unknown,
    }
}

/// Finds a game's name in `words`, which must be in lower case. Returns the game, if croupier ranks it, and the
/// offset where its name ends. The last name counts, because a tournament's title or a mixed game may name
/// other games first.
pub fn game(words: &str) -> Option<(Option<Game>, usize)> {
    let draw = |rules| Some(Game::DRAW.ranked_by(rules));
    let names = [
        ("hold'em", Some(Game::HOLDEM)),
        ("hold’em", Some(Game::HOLDEM)),
        ("holdem", Some(Game::HOLDEM)),
        ("shortdeck", Some(Game::HOLDEM.ranked_by(Rules::ShortDeck))),
        ("short deck", Some(Game::HOLDEM.ranked_by(Rules::ShortDeck))),
        ("omaha", Some(Game::OMAHA)),
        ("plo", Some(Game::OMAHA)),
        ("nlo", Some(Game::OMAHA)),
        ("courchevel", Some(Game::OMAHA)),
        ("stud", Some(Game::STUD)),
        ("razz", Some(Game::RAZZ)),
        ("5 card draw", draw(Rules::Standard)),
        ("2-7", draw(Rules::DeuceToSeven)),
        ("a-5", draw(Rules::AceToFive)),
        ("badugi", None),
        ("badacey", None),
        ("badeucey", None),
        ("fusion", None),
    ];
    let starts =
        (0..words.len()).rev().filter(|&at| at == 0 || !words.as_bytes()[at - 1].is_ascii_alphabetic());
    let (at, &(name, game)) = { starts }.find_map(|at| {
        let rest = &words.as_bytes()[at..];
        Some((
            at,
            names
                .iter()
                .find(|(name, _)| name.as_bytes()[0] == rest[0] && rest.starts_with(name.as_bytes()))?,
        ))
    })?;
    let (before, after) = (&words[..at], &words[at + name.len()..]);
    let is_hi_lo = || {
        ["hi/lo", "h/l", "hi-lo", "hilo", "hi lo"].iter().any(|words| after.contains(words))
            || after.trim_start().starts_with("hl")
    };
    let has = |cards: char| {
        before.ends_with(&format!("{cards} card ")) || after.trim_start_matches('-').starts_with(cards)
    };
    let game = game.and_then(|game| match game {
        Game::HOLDEM if before.ends_with("swap ") => None,
        Game::HOLDEM if before.ends_with("6+ ") || before.ends_with("short deck ") => {
            Some(game.ranked_by(Rules::ShortDeck))
        }
        Game::OMAHA => {
            let cards = if has('6') { 6 } else { 4 + usize::from(has('5') || name == "courchevel") };
            if is_hi_lo() { Game::OMAHA_HI_LO } else { game }.with_cards(cards).ok()
        }
        Game::STUD if is_hi_lo() => Some(Game::STUD_HI_LO),
        _ => Some(game),
    });
    Some((game, at + name.len()))
}
