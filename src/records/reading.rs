use super::Columns;
use crate::corpus::Access;
use crate::kernels::Level;
use crate::ranking::Rules;

/// What to do about a bad line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum OnError {
    /// Write every result before it, then fail
    #[default]
    Stop,
    /// Write `Error.` in its place and go on
    Mark,
    /// Write nothing for it and go on
    Skip,
}

/// Everything that says how lines of cards are read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The rules in force, which choose the deck.
    pub rules: Rules,
    /// Whether a card may be in two hands of one deal.
    pub multi_deck: bool,
    /// The fields that hold the cards, if not all do.
    pub columns: Option<Columns>,
    /// What to do about a bad line.
    pub on_error: OnError,
    /// How bytes are fetched.
    pub access: Access,
    /// The instruction set for the kernels.
    pub level: Level,
}

impl Reading {
    /// Whole lines, one deck, and a stop at the first bad line.
    pub fn new(rules: Rules) -> Reading {
        Reading { rules, multi_deck: false, columns: None, on_error: OnError::Stop, access: Access::default(), level: Level::current() }
    }
}
