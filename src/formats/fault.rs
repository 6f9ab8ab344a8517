use std::fmt;

use super::Reading;
use crate::cards::{Card, CardError};
use crate::game::GameError;
use crate::input::lines::TooLong;

/// What is wrong with a line. [`Fault::worded`] adds the advice that names a setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Card(#[from] CardError),
    #[error(transparent)]
    OtherColumn(CardError),
    #[error("{0} is in two hands")]
    Shared(Card),
    #[error("expected 10 cards, found {found} in \"{line}\"")]
    NotTenCards { found: usize, line: String },
    #[error("expected two hands of 5 cards, found groups of {}", list(.0))]
    NotTwoHands(Vec<usize>),
    #[error("expected one hand, found groups of {}; write HOLE / BOARD, or use showdown for several seats", list(.0))]
    NotOneHand(Vec<usize>),
    #[error(transparent)]
    Sizes(GameError),
    #[error("the gaps leave it unclear whether these are seats of {}; put | between the seats", list(.0))]
    UnclearSeats(Vec<usize>),
    #[error("expected two hands of 5 cards, found a board; use showdown for hold'em and Omaha")]
    UnwantedBoard,
    #[error("a seat has no cards, and leaving it out would renumber the others")]
    EmptySeat,
    #[error("the seats must come before the board")]
    SeatAfterBoard,
    #[error("expected five pairs of suit and rank and perhaps a label, found {0} fields")]
    UciFields(usize),
    #[error("\"{0}\" is not a suit from 1 to 4")]
    UciSuit(String),
    #[error("\"{0}\" is not a rank from 1 to 13")]
    UciRank(String),
    #[error("{problem}: \"{text}\"")]
    Log { problem: &'static str, text: String },
    #[error("only the STATE: lines of an ACPC log have payoffs to verify")]
    NotALog,
    #[error("this deal has {found} cards, but the first has {expected}")]
    UnequalDeals { expected: usize, found: usize },
    #[error("the log hides some hole cards, and those that were shown are no fair sample")]
    HiddenCards,
    #[error("the labels must be Black: before the first hand and White: before the second")]
    Labels,
    #[error("more than {0} cards on one line")]
    TooManyCards(usize),
    #[error("names field {wanted}, but the line has {found}")]
    MissingField { wanted: usize, found: usize },
    #[error("the heading \"{0}\" puts White before Black")]
    WhiteFirst(String),
    #[error("the heading \"{0}\" has the seats out of order")]
    SeatsOutOfOrder(String),
    #[error("the header's \"{0}\" is neither a seat nor the board")]
    StrayField(String),
    #[error("found no record, only lines such as \"{0}\"")]
    OnlyHeadings(String),
    #[error("this is binary data, not text: \"{0}\" (save it as UTF-8, or as UTF-16 with a byte-order mark)")]
    Binary(String),
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("this job has no use for such a record")]
    Unwanted,
}

impl Fault {
    pub fn worded(&self, reading: &Reading) -> impl fmt::Display {
        let spell = reading.spell_setting;
        fmt::from_fn(move |f| match self {
            Fault::Shared(_) => {
                write!(f, "{self}; if they were dealt from separate decks, give {}", spell("multi_deck"))
            }
            Fault::OtherColumn(_) => write!(
                f,
                "{self}; if it is another column of a table, pick the cards' columns with {}",
                spell("columns")
            ),
            Fault::UciFields(_) | Fault::StrayField(_) => {
                write!(f, "{self}; {} picks fields", spell("columns"))
            }
            Fault::MissingField { .. } => write!(f, "{} {self}", spell("columns")),
            Fault::WhiteFirst(_) => {
                write!(f, "{self}; name Black's fields first with {}, such as 6-10,1-5", spell("columns"))
            }
            Fault::SeatsOutOfOrder(_) => {
                write!(f, "{self}; name their fields in order with {}", spell("columns"))
            }
            Fault::Sizes(GameError::Card(_)) => {
                write!(f, "{self}; | parts seats, and / comes before a board")
            }
            _ => write!(f, "{self}"),
        })
    }
}

/// `4, 3 and 3`.
fn list(sizes: &[usize]) -> String {
    let words: Vec<_> = sizes.iter().map(usize::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
