//! The records that formats parse from their input.

use std::fmt::Display;

use croupier_core::cards::Hand;
use croupier_core::kernels::Batch;
use croupier_core::ranking::Score;

use super::histories::{CopyStatus, History, LoggedShowdown};

/// One line or several consecutive lines, whose cards have been validated.
pub enum Record<'a> {
    Deals(&'a Batch<'a>),
    /// Hands of any size, as bit masks. They come with scores because scoring is the fastest way to validate them.
    Masks {
        masks: &'a [[u8; 8]],
        scores: &'a [Score],
    },
    /// One line for equity, in which a seat may have only some of its cards and the board may be incomplete.
    Spot {
        seats: &'a [Hand],
        board: Hand,
    },
    /// A line for equity that has more than plain cards, such as ranges, and has not been validated. It has
    /// seats separated by `|`, optionally followed by `/` and a board.
    WrittenSpot(&'a str),
    Logged(&'a LoggedShowdown),
    /// A whole hand, and how it relates to the hands before it. Duplicates are never passed on.
    History(&'a History, CopyStatus),
    /// The betting of a hand whose cards are passed as a separate record.
    Play(&'a History),
    /// The error for a bad line that is to be marked in the output.
    Bad(&'a dyn Display),
}

/// The reason that a job rejected a record.
pub enum Refusal {
    /// The job has no use for this kind of record, which ends the run with an error.
    Unwanted,
    /// The spot, or some deal of the batch, is invalid for this reason. The job has used none of the record.
    Bad(String),
}
