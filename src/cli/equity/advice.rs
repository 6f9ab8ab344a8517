//! Hints at what the user probably meant when the seat arguments are invalid.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use croupier::text::printable;
use croupier::{Card, Hand};
use itertools::Itertools;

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

/// Rejects seats that look like one unquoted argument that the shell split at its spaces.
pub fn check_are_whole(seats: &[String], has_known_cards: bool) -> anyhow::Result<()> {
    const MARKS: [char; 2] = [',', ';'];
    let is_card = |seat: &String| seat.parse::<Card>().is_ok();
    if let Some(card) = seats.iter().find(|seat| is_card(seat)).filter(|_| has_known_cards) {
        bail!(
            "\"{card}\" could be a seat, or belong to --board or --dead: write those cards together, or {card}?? \
             with ?? for each card of the seat that is not known"
        );
    }
    for (place, (seat, next)) in seats.iter().tuple_windows().enumerate() {
        let mut words = seats[place..]
            .iter()
            .map(|seat| printable(seat.trim_matches(MARKS)))
            .filter(|word| !word.is_empty());
        let Some((first, second)) = words.next_tuple() else { break };
        ensure!(
            !seat.ends_with(MARKS) && !next.starts_with(MARKS),
            "a comma and a space stand after \"{first}\", which is ambiguous: write {first},{second} for one range, \
             or {first} {second} for two seats"
        );
        ensure!(
            !is_card(seat) || !is_card(next),
            "\"{first} {second}\" is ambiguous: write {first}{second} for one seat, or {first}?? {second}?? for two, \
             with ?? for each card that is not known"
        );
    }
    Ok(())
}
