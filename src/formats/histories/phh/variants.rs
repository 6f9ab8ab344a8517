//! PHH's codes for games. A code's first letter is its limit.

use croupier_core::game::Game;
use croupier_core::ranking::Rules;

const LOWBALL: Game = Game::DRAW.ranked_by(Rules::DeuceToSeven);

/// Each code that croupier ranks, with its game and its number of draws.
pub const VARIANTS: [(&str, Game, usize); 10] = [
    ("NT", Game::HOLDEM, 0),
    ("FT", Game::HOLDEM, 0),
    ("NS", Game::HOLDEM.ranked_by(Rules::ShortDeck), 0),
    ("PO", Game::OMAHA, 0),
    ("FO/8", Game::OMAHA_HI_LO, 0),
    ("F7S", Game::STUD, 0),
    ("F7S/8", Game::STUD_HI_LO, 0),
    ("FR", Game::RAZZ, 0),
    ("N2L1D", LOWBALL, 1),
    ("F2L3D", LOWBALL, 3),
];

/// Returns the game for a code, if croupier ranks it, and its number of draws.
pub fn game(code: &str) -> (Option<Game>, usize) {
    VARIANTS.iter().find(|(own, ..)| *own == code).map_or((None, 0), |&(_, game, draws)| (Some(game), draws))
}
