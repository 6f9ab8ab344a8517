use std::fmt;

use croupier_core::cards::{Card, CardError};
use croupier_core::game::{Choice, Game, GameError};

use super::{Notation, Reading, Shape};
use crate::input::lines::TooLong;

/// The reason that a line is bad. [`Fault::worded`] adds advice about the setting that would help.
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
    #[error("{}", not_a_row(*.game, *.is_one_seat, .groups))]
    NotARow { game: Game, is_one_seat: bool, groups: Vec<usize> },
    #[error("a cell is empty, so it is unclear where the seats end and the board begins")]
    EmptyCell,
    #[error("this row is empty")]
    EmptyRow,
    #[error("this line could be ids, or a header that numbers the columns")]
    IdsOrHeader,
    #[error("these cards could be one seat and a board, or two seats: write {0}, or {1}")]
    SeatOrSeats(String, String),
    #[error(
        "these {0} cards could be one seat, or seats of hold'em; name the game, such as omaha or stud, or put | between the seats and / before the board"
    )]
    LoneSeat(usize),
    #[error("every seat must have as many cards, but these have {}; | separates seats", list(.0))]
    UnequalSeats(Vec<usize>),
    #[error("a street of the board is missing or has the wrong number of cards, but a later one is there")]
    MissingStreet,
    /// The line has this fault, but looks like cards in the given other notation.
    #[error("{0}")]
    Resembles(Box<Fault>, Notation),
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
    #[error("{0}")]
    History(String),
    #[error("{0}")]
    Spot(String),
    #[error("{0}")]
    SpotOrOtherColumn(String),
    #[error("this deal has {found} cards, but the first has {expected}")]
    UnequalDeals { expected: usize, found: usize },
    #[error("this deal has {}, but the first has {}", table(*.found), table(*.expected))]
    UnequalTables { expected: Shape, found: Shape },
    #[error("the log hides some hole cards, and those that were shown are not a fair sample")]
    HiddenCards,
    #[error("the labels must differ, and one must come before each hand, as in Black: ... White: ...")]
    Labels,
    #[error("the labels have the seats out of order")]
    LabelsOutOfOrder,
    #[error("more than {0} cards on one line")]
    TooManyCards(usize),
    #[error("names field {wanted}, but the line has {found}")]
    MissingField { wanted: usize, found: usize },
    #[error("the header \"{0}\" puts White before Black")]
    WhiteFirst(String),
    #[error("the header \"{0}\" has the seats out of order")]
    SeatsOutOfOrder(String),
    #[error("the header's \"{0}\" is neither a seat nor the board")]
    StrayField(String),
    #[error("the header's \"{0}\" and \"{1}\" both name one seat")]
    OneSeatTwice(String, String),
    #[error("the header names no seat, so it is unclear which cells are ranges")]
    NoSeatNamed,
    #[error("this row has {row} fields, but the header has {header}; put a range that has commas in quotes")]
    WiderThanHeader { row: usize, header: usize },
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
        const MARKS: &str = "| separates seats, and / comes before a board";
        let spell = reading.spell_setting;
        let sort = match reading.notation {
            Notation::Ids if self.is_not_a_card() => " id from 0 to 51",
            Notation::SuitFirst if self.is_not_a_card() => " with its suit first",
            _ => "",
        };
        fmt::from_fn(move |f| match self {
            Fault::Shared(_) => {
                write!(f, "{self}; if they were dealt from separate decks, give {}", spell("multi_deck"))
            }
            Fault::Resembles(_, notation) => {
                let (looks, name) = match notation {
                    Notation::Cards => ("cards with the rank first", "cards"),
                    Notation::Uci => ("a row of the UCI Poker Hand table", "uci"),
                    Notation::Ids => ("ids", "ids"),
                    Notation::SuitFirst => ("cards with the suit first", "suit-first"),
                };
                write!(
                    f,
                    "{self}{sort}; the line looks like {looks}, which {} reads",
                    spell(&format!("notation={name}"))
                )
            }
            Fault::Card(_) => write!(f, "{self}{sort}"),
            Fault::NotARow { game, .. }
                if game.with_cards(game.usual_hole(0)) != Ok(*game)
                    && game.choice() == Choice::TwoAndThree =>
            {
                write!(f, "{self}; for seats of another size, give {}", spell("cards"))
            }
            Fault::Sizes(GameError::Card(CardError::HandSize(9..))) if reading.game.is_guessed() => {
                write!(f, "{self}; {MARKS}, or {} says how a row falls", spell("game"))
            }
            Fault::OtherColumn(_) | Fault::SpotOrOtherColumn(_) => write!(
                f,
                "{self}{sort}; if it is another column of a table, pick the cards' columns with {}",
                spell("columns")
            ),
            Fault::UciFields(_) | Fault::StrayField(_) | Fault::OneSeatTwice(..) | Fault::NoSeatNamed => {
                write!(f, "{self}; {} picks fields", spell("columns"))
            }
            Fault::IdsOrHeader => {
                write!(
                    f,
                    "{self}; give {} to read it, or {} to skip it",
                    spell("skip_lines=0"),
                    spell("skip_lines=1")
                )
            }
            Fault::MissingField { .. } => write!(f, "{} {self}", spell("columns")),
            Fault::WhiteFirst(_) => {
                write!(f, "{self}; name Black's fields first with {}, such as 6-10,1-5", spell("columns"))
            }
            Fault::SeatsOutOfOrder(_) => {
                write!(f, "{self}; name their fields in order with {}", spell("columns"))
            }
            Fault::Sizes(GameError::Card(_)) => write!(f, "{self}; {MARKS}"),
            _ => write!(f, "{self}"),
        })
    }

    pub fn is_not_a_card(&self) -> bool {
        match self {
            Fault::Resembles(fault, _) => fault.is_not_a_card(),
            _ => matches!(
                self,
                Fault::Card(CardError::NotACard(_)) | Fault::OtherColumn(CardError::NotACard(_))
            ),
        }
    }
}

fn not_a_row(game: Game, is_one_seat: bool, groups: &[usize]) -> String {
    let hole = game.usual_hole(0);
    let seats = if is_one_seat { "the seat" } else { "each seat" };
    let board = match game.whole_board(hole) {
        0 => String::new(),
        whole => format!(" and then a board of {whole}, unless a / comes before the board"),
    };
    let found = if groups.len() > 1 { format!("groups of {}", list(groups)) } else { list(groups) };
    format!("in {game} a row has {hole} cards for {seats}{board}; found {found}")
}

fn table(shape: Shape) -> String {
    let seats: Vec<_> = shape.seats().map(|seat| seat.len()).collect();
    match (&seats[..], shape.board().len()) {
        ([_], 0) => "no marks between its cards".to_owned(),
        (_, 0) => format!("seats of {} cards", list(&seats)),
        (_, board) => format!("seats of {} cards and a board of {board}", list(&seats)),
    }
}

/// Formats `sizes` as a list, such as `4, 3 and 3`.
fn list(sizes: &[usize]) -> String {
    let words: Vec<_> = sizes.iter().map(usize::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
