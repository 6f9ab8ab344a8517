//! The settings that a job and its user give to a format, and the events that are reported while reading.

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
    /// Write every result before the bad line, then fail.
    #[default]
    Stop,
    /// Write `Error.` in place of the bad line's result, and continue.
    Mark,
    /// Write nothing for the bad line, and continue.
    Skip,
}

/// How an input writes cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// Rank then suit, as in `As` or `10h`.
    #[default]
    Cards,
    /// The UCI Poker Hand table: five pairs of suit (1-4) and rank (1-13), then an optional label.
    Uci,
    /// The numbers 0 to 51: four times the rank (a two is 0), plus the suit's index in the order `cdhs`.
    Ids,
    /// Suit then rank, as in `SA` or `H10`.
    SuitFirst,
}

/// The user's settings for how cards are read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub game: Game,
    /// Whether a card may be in two hands of one deal.
    pub multi_deck: bool,
    /// The fields that hold the cards, or `None` if every field does.
    pub columns: Option<Columns>,
    /// The field delimiter, or `None` to detect it from the first record.
    pub delimiter: Option<u8>,
    /// The number of lines before the first record, or `None` to detect it.
    pub skip_lines: Option<u64>,
    pub notation: Notation,
    pub on_error: OnError,
    /// The game of any ACPC log, or `None` to infer it from the log.
    pub acpc_game: Option<AcpcGame>,
    /// The hands read so far from hand histories, or `None` if duplicates are kept.
    pub seen_hands: Option<SeenHands>,
    pub level: VectorLevel,
    /// Formats a setting for use in an error's advice. It takes the setting's name in this struct, optionally
    /// followed by `=` and a value.
    pub spell_setting: fn(&str) -> String,
}

impl Reading {
    /// Returns the default settings: read whole lines, use one deck, and stop at the first bad line.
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

    /// Returns whether lines must be split into fields. That is not needed just for a delimiter that is allowed
    /// between any two cards anyway.
    #[inline]
    pub(super) fn is_table(&self) -> bool {
        self.columns.is_some() || self.delimiter.is_some_and(|delimiter| !is_ascii_gap(delimiter))
    }
}

/// An event that is reported while a [`Corpus`](crate::Corpus) is read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The input with this name is about to be read.
    Reading(&'a str),
    /// An input ends with empty rows, starting at this line. They would be bad lines if a record followed them.
    EmptyRowsAtEnd(u64),
    /// An input has ended after this number of lines.
    Ended(u64),
    /// A note for the user, such as that a heading was skipped.
    Note {
        /// The name of the input.
        file: &'a str,
        /// The line number, or `None` if the note is about the whole input.
        line: Option<u64>,
        /// The text of the note.
        text: &'a str,
    },
    /// The first A-2-3-4-5 that was ranked as ace high, which few players expect.
    Wheel {
        /// The name of the input.
        file: &'a str,
        /// The line number.
        line: u64,
    },
    /// One of the first ten bad lines that the job skipped or marked.
    BadLine(&'a BadLine),
}

impl Event<'_> {
    /// The number of a job's bad lines that are reported individually.
    pub const REPORTED_BAD_LINES: usize = super::REPORTED_FAULTS;
}

pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// The settings and state that all the inputs of a job share.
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

    /// Returns whether the validity of a record no longer depends on earlier records. Until then, chunks must
    /// be read in order.
    pub fn is_settled(&self) -> bool {
        !self.schema.is_as_dealt || self.first_deal.get().is_some() || self.has_histories.load(Relaxed)
    }

    /// Rejects a deal whose shape differs from the first deal's, if the job needs every deal to have the same shape.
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
