use super::{Columns, Delimiter};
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

/// How an input writes cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Notation {
    /// Rank then suit, as in As or 10h
    #[default]
    Cards,
    /// The UCI Poker Hand table: five pairs of suit (1-4) and rank (1-13), then perhaps a label
    Uci,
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
    /// What parts those fields, if that is not to be learned from the first record.
    pub delimiter: Option<Delimiter>,
    /// How cards are written.
    pub notation: Notation,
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
        Reading { access: Access::default(), ..Reading::on_one_thread(rules) }
    }

    /// As [`Reading::new`], without asking the system about its cores.
    pub fn on_one_thread(rules: Rules) -> Reading {
        Reading {
            rules,
            multi_deck: false,
            columns: None,
            delimiter: None,
            notation: Notation::Cards,
            on_error: OnError::Stop,
            access: Access::on_threads(1),
            level: Level::current(),
        }
    }
}
