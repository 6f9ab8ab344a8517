//! What a table's header says about seats and the board.

use itertools::Itertools;

const BOARD_WORDS: [&str; 5] = ["board", "flop", "turn", "river", "community"];
/// Before a number, these name a seat.
const SEAT_WORDS: [&str; 8] = ["seat", "player", "hand", "cards", "side", "bot", "p", "h"];

/// The fields of each seat and of the board, as places among the fields that are read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub seats: Vec<Vec<usize>>,
    pub board: Vec<usize>,
}

impl Grouping {
    /// From the names of the fields, if they name a board, or a seat for each.
    pub fn of(names: &[&str]) -> Option<Grouping> {
        let words = names.iter().map(|name| words(name)).collect_vec();
        let seat = |field: usize| seats_named(&words[field]).next();
        let is_board = |&field: &usize| {
            seat(field).is_none()
                && words[field].iter().any(|word| BOARD_WORDS.iter().any(|board| word.contains(board)))
        };
        let (board, held): (Vec<_>, Vec<_>) = (0..names.len()).partition(is_board);
        // Where no seat is numbered, `alice1` and `alice2` still belong together.
        let owner = |field: usize| seat(field).ok_or_else(|| words[field].first());
        let owners = held.iter().map(|&field| owner(field)).unique().collect_vec();
        let are_seats = owners.len() > 1 && owners.iter().all(Result::is_ok);
        let fields_of = |wanted| held.iter().copied().filter(|&field| owner(field) == wanted).collect();
        (are_seats || !board.is_empty() && !held.is_empty())
            .then(|| Grouping { seats: owners.into_iter().map(fields_of).collect(), board })
    }

    pub fn fields(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().flatten().chain(&self.board).copied()
    }

    /// Whether it says no more than that two hands follow one another.
    pub fn is_two_hands(&self) -> bool {
        self.seats.len() == 2 && self.board.is_empty() && self.fields().is_sorted()
    }
}

/// Whether a heading names a seat before an earlier one, as `White,Black` and `p2,p1` do.
pub fn has_seats_out_of_order(heading: &str) -> bool {
    let words = words(heading);
    let first_initial = |initial| words.iter().position(|word| word == initial);
    !seats_named(&words).unique().is_sorted()
        || first_initial("w").zip(first_initial("b")).is_some_and(|(white, black)| white < black)
}

/// Runs of letters and runs of digits, in lower case.
fn words(text: &str) -> Vec<String> {
    let runs = text.chars().chunk_by(|c| (c.is_alphabetic(), c.is_ascii_digit()));
    let words = runs.into_iter().filter(|&((is_letters, is_digits), _)| is_letters || is_digits);
    words.map(|(_, run)| run.flat_map(char::to_lowercase).collect()).collect()
}

/// The number of each seat that the words name.
fn seats_named(words: &[String]) -> impl Iterator<Item = u32> {
    let next_words = words.iter().skip(1).map(String::as_str).chain([""]);
    words.iter().zip(next_words).filter_map(|(word, next)| {
        let is_seat = SEAT_WORDS.contains(&word.as_str());
        match (word.as_str(), next) {
            (_, "one" | "a") if is_seat => Some(1),
            (_, "two" | "b") if is_seat => Some(2),
            _ if is_seat => next.parse().ok(),
            ("first" | "left" | "playera" | "handa" | "playerone", _) if next != "card" => Some(1),
            ("second" | "right" | "playerb" | "handb" | "playertwo", _) if next != "card" => Some(2),
            _ if word.contains("black") => Some(1),
            _ if word.contains("white") => Some(2),
            _ => None,
        }
    })
}
