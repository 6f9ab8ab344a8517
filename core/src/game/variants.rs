//! The games.

use super::{Choice, Game};
use crate::cards::sizes;
use crate::cards::sizes::Sizes;
use crate::ranking::Rules;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub name: &'static str,
    pub title: &'static str,
    pub hole: Sizes,
    /// What a seat holds unless something says otherwise. A game that is yet to be guessed has none.
    pub usual_hole: Option<usize>,
    pub board: Sizes,
    /// A seat and the board together.
    pub hand: Sizes,
    pub choice: Choice,
    pub has_low: bool,
    /// Without one, odd chips go by the cards.
    pub has_button: bool,
    /// Those that make sense of it, its own first.
    pub rules: &'static [Rules],
}

const ANY_RULES: &[Rules] =
    &[Rules::Standard, Rules::AceHigh, Rules::ShortDeck, Rules::AceToFive, Rules::DeuceToSeven];
/// The high half needs a high hand, and the low half five ranks below nine.
const HI_LO_RULES: &[Rules] = &[Rules::Standard, Rules::AceHigh];

const HOLDEM: Variant = Variant {
    name: "holdem",
    title: "hold'em",
    hole: sizes::HOLDEM_HOLE,
    usual_hole: Some(2),
    board: sizes::BOARD,
    hand: sizes::HAND,
    choice: Choice::AnyFive,
    has_low: false,
    has_button: true,
    rules: ANY_RULES,
};

const OMAHA: Variant = Variant {
    name: "omaha",
    title: "Omaha",
    hole: sizes::OMAHA_HOLE,
    usual_hole: Some(4),
    hand: sizes::OMAHA_HAND,
    choice: Choice::TwoAndThree,
    ..HOLDEM
};

const STUD: Variant = Variant {
    name: "stud",
    title: "stud",
    hole: Sizes { fewest: 6, most: 7 },
    usual_hole: Some(7),
    board: Sizes { fewest: 0, most: 1 },
    hand: Sizes::only(7),
    has_button: false,
    ..HOLDEM
};

const OWN_CARDS: Variant = Variant { hole: sizes::HAND, board: Sizes::only(0), hand: sizes::HAND, ..STUD };

impl Game {
    /// Two hole cards and a board of five, or of three or four so far. Any five play.
    pub const HOLDEM: Game = Game::of(&HOLDEM);
    /// Four to six hole cards, and a board as in hold'em. Exactly two hole cards play.
    pub const OMAHA: Game = Game::of(&OMAHA);
    /// Seven cards a seat, or six and one that is shared. Any five play.
    pub const STUD: Game = Game::of(&STUD);
    /// Five cards a seat.
    pub const DRAW: Game = Game::of(&Variant {
        name: "draw",
        title: "draw",
        hole: Sizes::only(5),
        usual_hole: Some(5),
        has_button: true,
        ..OWN_CARDS
    });
    /// Stud under [`Rules::AceToFive`].
    pub const RAZZ: Game =
        Game::of(&Variant { name: "razz", title: "razz", rules: &[Rules::AceToFive], ..STUD });
    /// Omaha, with half the pot for the best [low](Game::score_low) if there is one.
    pub const OMAHA_HI_LO: Game = Game::of(&Variant {
        name: "omaha-hi-lo",
        title: "Omaha hi-lo",
        has_low: true,
        rules: HI_LO_RULES,
        ..OMAHA
    });
    /// Stud, likewise.
    pub const STUD_HI_LO: Game = Game::of(&Variant {
        name: "stud-hi-lo",
        title: "stud hi-lo",
        has_low: true,
        rules: HI_LO_RULES,
        ..STUD
    });

    /// Every game that has a [name](Game::name).
    pub const ALL: &[Game] =
        &[Game::HOLDEM, Game::OMAHA, Game::STUD, Game::DRAW, Game::RAZZ, Game::OMAHA_HI_LO, Game::STUD_HI_LO];

    /// Whichever the numbers of cards say: hold'em or Omaha beside a board, and without one the best five of
    /// five to seven. [`Rules`] convert into this.
    pub const GUESSED: Game =
        Game::of(&Variant { name: "guessed", title: "poker", usual_hole: None, ..OWN_CARDS });

    /// Five to seven cards and no board: stud, on any street that makes a hand.
    #[doc(hidden)]
    pub const OWN_CARDS: Game = Game::of(&OWN_CARDS);
}
