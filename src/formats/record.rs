//! What formats make of their bytes.

use std::fmt::Display;

use croupier_core::cards::Hand;
use croupier_core::kernels::Batch;
use croupier_core::ranking::Score;

use super::histories::{History, LoggedShowdown, Sighting};

/// One line or several in a row, whose cards have been checked.
pub enum Record<'a> {
    Deals(&'a Batch<'a>),
    /// Hands of any sizes. Scoring them is the quickest way to check them.
    Masks {
        masks: &'a [[u8; 8]],
        scores: &'a [Score],
    },
    /// One line for equity, where a seat may be some of its cards and the board may be unfinished.
    Spot {
        seats: &'a [Hand],
        board: Hand,
    },
    /// One that is more than cards, and has not been checked: seats parted by `|`, and perhaps `/` and a board.
    WrittenSpot(&'a str),
    Logged(&'a LoggedShowdown),
    /// A whole hand, and how it stands to earlier ones. It is never a mere copy.
    History(&'a History, Sighting),
    /// The play of a hand whose cards are a record of their own.
    Play(&'a History),
    /// What is wrong with a line that is to be marked.
    Bad(&'a dyn Display),
}

/// Why a job did not take a record.
pub enum Refusal {
    /// It has no use for that kind, which ends the run with an error.
    Unwanted,
    /// What is wrong with a spot, which makes it a bad line.
    Bad(String),
}
