//! What was probably meant by seats that cannot be played.

use std::path::Path;

use anyhow::anyhow;
use croupier::Hand;

use crate::cli::console;

pub fn added(error: anyhow::Error, seats: &[String], board: Hand) -> anyhow::Error {
    let is_line = |seat: &String| seat.contains(['|', '/']) && !seat.contains(['@', '[']);
    let is_board = |seat: &String| seat.parse::<Hand>().is_ok_and(|cards| (3..=5).contains(&cards.len()));
    let advice = match seats {
        _ if seats.iter().any(|seat| Path::new(seat).is_file()) => {
            "--file FILE reads spots from a file, and @FILE reads a range"
        }
        _ if seats.iter().any(is_line) => "give each seat as an argument, and the board with --board",
        [_] => "to play against any hand, add the seat random",
        [first, .., last] if board.is_empty() && is_board(last) && !is_board(first) => {
            "if the last seat is the board, put --board before it"
        }
        _ => return error,
    };
    anyhow!("{error:#}; {advice}")
}

/// A shell makes two seats of `QQ+, AKs` without quotes.
pub fn note_commas(seats: &[String]) {
    for (seat, number) in seats.iter().zip(1..seats.len()) {
        if seat.ends_with(',') {
            console::say(format_args!(
                "note: seat {number} ends with a comma; if its range goes on, put it all in quotes"
            ));
        }
    }
}
