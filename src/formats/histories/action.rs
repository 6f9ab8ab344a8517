//! What the players did, and the limit that they played under.

use super::{Amount, DealtCards};

/// The most betting rounds in a hand, which stud has.
pub const STREETS: usize = 5;

/// One post, bet, fold or draw.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// The chips that the action adds, including any that are returned because nobody calls them.
    pub chips: Amount,
    pub(super) seat: u8,
    /// The betting round, counted from 0.
    pub street: u8,
    pub kind: ActionKind,
    /// Whether the seat has no chips left to bet after this action.
    pub is_all_in: bool,
}

impl Action {
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat.into()
    }
}

/// The kind of an action. Those that a player chooses when it is their turn come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ActionKind {
    Check,
    Call,
    Bet,
    Raise,
    Fold,
    BringIn,
    SmallBlind,
    BigBlind,
    Straddle,
    /// A live blind that a player posts out of position, to join the game.
    LateBlind,
    DeadBlind,
    Ante,
    Draw,
}

impl ActionKind {
    pub const fn name(self) -> &'static str {
        match self {
            ActionKind::Check => "check",
            ActionKind::Call => "call",
            ActionKind::Bet => "bet",
            ActionKind::Raise => "raise",
            ActionKind::Fold => "fold",
            ActionKind::BringIn => "bring_in",
            ActionKind::SmallBlind => "small_blind",
            ActionKind::BigBlind => "big_blind",
            ActionKind::Straddle => "straddle",
            ActionKind::LateBlind => "late_blind",
            ActionKind::DeadBlind => "dead_blind",
            ActionKind::Ante => "ante",
            ActionKind::Draw => "draw",
        }
    }

    /// Whether this action takes a turn in the betting.
    #[inline]
    pub fn takes_turn(self) -> bool {
        self <= ActionKind::BringIn
    }

    /// Whether a street has begun once this is done. Antes and draws come before a street.
    #[inline]
    pub fn is_betting(self) -> bool {
        !matches!(self, ActionKind::Ante | ActionKind::Draw)
    }

    /// Whether the chips count towards what the seat must call.
    #[inline]
    pub fn is_live(self) -> bool {
        self <= ActionKind::LateBlind
    }

    #[inline]
    pub fn is_aggressive(self) -> bool {
        matches!(self, ActionKind::Bet | ActionKind::Raise)
    }
}

/// The cards of one [`ActionKind::Draw`].
#[derive(Clone, Debug)]
pub struct Draw {
    pub seat: usize,
    pub thrown: DealtCards,
    /// The replacements, which a log may leave out.
    pub drawn: DealtCards,
}

/// The limit on the size of a bet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Limit {
    /// The log does not name the limit, so sizes cannot be judged.
    #[default]
    Unknown,
    No,
    Pot,
    Fixed(FixedLimit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedLimit {
    /// The size of a bet or a raise on each street.
    pub bets: [Amount; STREETS],
    /// The most bets and raises on each street, not counting the blinds.
    pub caps: [u8; STREETS],
}

impl FixedLimit {
    /// Returns the online sites' limit: four bets a street, of which the big blind is the first. Stud has no blind.
    pub fn online([small, big]: [Amount; 2], first_big_street: usize, has_blinds: bool) -> FixedLimit {
        FixedLimit {
            bets: std::array::from_fn(|street| if street < first_big_street { small } else { big }),
            caps: [4 - u8::from(has_blinds), 4, 4, 4, 4],
        }
    }
}
