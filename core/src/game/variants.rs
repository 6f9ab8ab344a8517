//! The definitions of the supported games.

use super::{Choice, Game};
use crate::cards::sizes;
use crate::cards::sizes::Sizes;
use crate::ranking::Rules;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub name: &'static str,
    pub title: &'static str,
    pub hole: Sizes,
    /// The default number of hole cards. It is `None` for a game that is inferred from the card counts.
    pub usual_hole: Option<usize>,
    pub board: Sizes,
    /// The number of cards in a seat and the board together.
    pub hand: Sizes,
    pub choice: Choice,
    pub has_low: bool,
    /// Whether the game has a dealer button. Without one, the winners' cards decide who gets odd chips.
    pub has_button: bool,
    /// The rule sets that the game supports, with its default first.
    pub rules: &'static [Rules],
}

const ANY_RULES: &[Rules] =
    &[Rules::Standard, Rules::AceHigh, Rules::ShortDeck, Rules::AceToFive, Rules::DeuceToSeven];
/// The rule sets for hi-lo. The high half rules out lowball, and the low half needs five ranks below nine,
/// which rules out the short deck.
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
    /// Hold'em: two hole cards and a board of five, or of three or four before the river. Any five cards may play.
    pub const HOLDEM: Game = Game::of(&HOLDEM);
    /// Omaha: four to six hole cards, and a board as in hold'em. Exactly two hole cards play.
    pub const OMAHA: Game = Game::of(&OMAHA);
    /// Seven-card stud: seven cards per seat, or six and one community card. Any five cards may play.
    pub const STUD: Game = Game::of(&STUD);
    /// Five-card draw: five cards per seat and no board.
    pub const DRAW: Game = Game::of(&Variant {
        name: "draw",
        title: "draw",
        hole: Sizes::only(5),
        usual_hole: Some(5),
        has_button: true,
        ..OWN_CARDS
    });
    /// Razz: stud under [`Rules::AceToFive`].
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
    /// Stud, with half the pot for the best low if there is one.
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

    /// A game that is inferred from the numbers of cards. With a board it is hold'em or Omaha. Without one,
    /// each seat plays the best five of its five to seven cards. [`Rules`] convert into this game.
    pub const GUESSED: Game =
        Game::of(&Variant { name: "guessed", title: "poker", usual_hole: None, ..OWN_CARDS });

    /// A game with five to seven cards per seat and no board, like stud from fifth street on.
    #[doc(hidden)]
    pub const OWN_CARDS: Game = Game::of(&OWN_CARDS);
}
