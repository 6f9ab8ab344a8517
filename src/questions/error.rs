use croupier_core::cards::CardError;
use croupier_core::game::GameError;
use croupier_core::quote::{excerpt, printable};

use crate::dealing::DealError;
use crate::run::Cancelled;

/// Why a question cannot be answered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AskError {
    /// A question has a mistake, does not fit the table, or has no value in some deal.
    #[error("{cause}\n{}", pointing_at(question, *column))]
    Question {
        /// The question's text.
        question: String,
        /// The character at which the mistake begins, counted from 1.
        column: usize,
        /// What is wrong.
        cause: String,
    },
    /// A row of an array holds no valid deal, or a question has no value for it.
    #[error("row {row}: {cause}")]
    Row {
        /// The row's number, counted from 0.
        row: usize,
        /// What is wrong.
        cause: String,
    },
    /// The questions cannot be asked together, or of this job.
    #[error("{0}")]
    Request(&'static str),
    /// Counting every deal would take too long.
    #[error("counting every deal would take over ten minutes")]
    TooSlow,
    /// The table cannot be dealt, or the run was cancelled.
    #[error(transparent)]
    Deal(#[from] DealError),
}

impl AskError {
    /// Returns the message as one line, to follow a file's name and line.
    pub(super) fn in_one_line(&self) -> String {
        match self {
            AskError::Question { question, cause, .. } => {
                format!("{}: {cause}", excerpt(question.as_bytes()))
            }
            other => other.to_string(),
        }
    }
}

/// Shows the part of `question` around `column`, with a caret below that character.
fn pointing_at(question: &str, column: usize) -> String {
    const MARGIN: usize = 60;
    let before = column.saturating_sub(1);
    let part = |from: usize, count: usize| {
        let characters = question.chars().skip(from).take(count);
        printable(&characters.map(|c| if c.is_whitespace() { ' ' } else { c }).collect::<String>())
    };
    let lead = part(before.saturating_sub(MARGIN), before.min(MARGIN));
    format!("  {lead}{}\n  {}^", part(before, MARGIN).trim_end(), " ".repeat(lead.chars().count()))
}

/// An error at a byte offset of a question.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub at: usize,
    pub cause: String,
}

impl Mistake {
    pub fn new(at: usize, cause: impl ToString) -> Mistake {
        Mistake { at, cause: cause.to_string() }
    }

    pub fn in_question(self, question: &str) -> AskError {
        let column = question[..self.at].chars().count() + 1;
        AskError::Question { question: question.to_owned(), column, cause: self.cause }
    }
}

impl From<Cancelled> for AskError {
    fn from(_: Cancelled) -> AskError {
        DealError::Cancelled.into()
    }
}

impl From<GameError> for AskError {
    fn from(error: GameError) -> AskError {
        DealError::Game(error).into()
    }
}

impl From<CardError> for AskError {
    fn from(error: CardError) -> AskError {
        DealError::Hand(error).into()
    }
}
