//! What a job and its user ask of a format, and what they hear back on the way.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use croupier_core::cards::text::is_ascii_gap;
use croupier_core::game::Game;
use croupier_core::kernels::VectorLevel;
use croupier_core::ranking::Rules;
use serde::{Deserialize, Serialize};

use super::histories::{AcpcGame, SeenHands};
use super::{Columns, Fault, Schema, Shape};
use crate::input::BadLine;

/// What to do about a bad line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// Rank then suit, as in As or 10h
    #[default]
    Cards,
    /// The UCI Poker Hand table: five pairs of suit (1-4) and rank (1-13), then perhaps a label
    Uci,
    /// The numbers 0 to 51: four times the rank from two, plus the suit in the order cdhs
    Ids,
    /// Suit then rank, as in SA or H10
    SuitFirst,
}

/// Everything that a user can say about how cards are read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub game: Game,
    /// Whether a card may be in two hands of one deal.
    pub multi_deck: bool,
    /// The fields that hold the cards, if not all do.
    pub columns: Option<Columns>,
    /// What parts those fields, if that is not to be learned from the first record.
    pub delimiter: Option<u8>,
    /// How many lines come before the records, if that is not to be guessed.
    pub skip_lines: Option<u64>,
    pub notation: Notation,
    pub on_error: OnError,
    /// The game of any ACPC log, if that is not to be worked out from it.
    pub acpc_game: Option<AcpcGame>,
    /// The hands of histories that have been read, unless copies are kept.
    pub seen_hands: Option<SeenHands>,
    pub level: VectorLevel,
    /// What advice calls a setting, given its name here and perhaps `=` and a value.
    pub spell_setting: fn(&str) -> String,
}

impl Reading {
    /// Whole lines, one deck, and a stop at the first bad line.
    pub fn new(game: impl Into<Game>) -> Reading {
        Reading {
            game: game.into(),
            multi_deck: false,
            columns: None,
            delimiter: None,
            skip_lines: None,
            notation: Notation::Cards,
            on_error: OnError::Stop,
            acpc_game: None,
            seen_hands: None,
            level: VectorLevel::current(),
            spell_setting: |name| format!("`{name}`"),
        }
    }

    #[inline]
    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    /// Whether lines must be cut into fields. A delimiter that may stand between any cards needs no cutting.
    #[inline]
    pub(super) fn is_table(&self) -> bool {
        self.columns.is_some() || self.delimiter.is_some_and(|delimiter| !is_ascii_gap(delimiter))
    }
}

/// What happens while a [`Corpus`](crate::Corpus) is read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The input of this name is about to be read.
    Reading(&'a str),
    /// An input ends with empty rows from this line on, which would be bad if a record followed them.
    EmptyRowsAtEnd(u64),
    /// An input has ended, after so many lines.
    Ended(u64),
    /// Something that the user should know, such as that a heading was passed over.
    Note {
        /// The name of the input.
        file: &'a str,
        /// The line, unless it is about the whole input.
        line: Option<u64>,
        /// In words.
        text: &'a str,
    },
    /// The first A-2-3-4-5 that was ranked ace high, as few players expect.
    Wheel {
        /// The name of the input.
        file: &'a str,
        /// The line.
        line: u64,
    },
    /// One of the first ten bad lines that the job went on past.
    BadLine(&'a BadLine),
}

impl Event<'_> {
    /// How many bad lines of a job are reported one by one.
    pub const REPORTED_BAD_LINES: usize = super::REPORTED_FAULTS;
}

pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// The same for all the inputs of a job.
pub struct Request<'a> {
    pub schema: Schema,
    pub reading: &'a Reading,
    pub listener: Listener<'a>,
    first_deal: OnceLock<Shape>,
    pub(super) has_histories: AtomicBool,
}

impl<'a> Request<'a> {
    pub fn new(schema: Schema, reading: &'a Reading, listener: Listener<'a>) -> Request<'a> {
        Request {
            schema,
            reading,
            listener,
            first_deal: OnceLock::new(),
            has_histories: AtomicBool::new(false),
        }
    }

    /// Whether a record is good or bad whatever came before it. Until then, chunks must be read in turn.
    pub fn is_settled(&self) -> bool {
        !self.schema.is_as_dealt || self.first_deal.get().is_some() || self.has_histories.load(Relaxed)
    }

    /// Refuses a deal of another shape than the first, where the job needs all alike.
    #[inline]
    pub(super) fn admit(&self, found: Shape) -> Result<(), Fault> {
        let expected = if self.schema.is_as_dealt { *self.first_deal.get_or_init(|| found) } else { found };
        match found.cards() == expected.cards() {
            _ if found == expected => Ok(()),
            true => Err(Fault::UnequalTables { expected, found }),
            false => Err(Fault::UnequalDeals { expected: expected.cards(), found: found.cards() }),
        }
    }
}
