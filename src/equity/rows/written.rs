//! A line with ranges in it: `AhKh | QQ+,AK / Qh Jh 2c`.

use itertools::Itertools;

use crate::cards::Hand;
use crate::equity::{EquityError, HandRange};
use crate::game::sizes::SEATS;
use crate::quote::excerpt;

/// The text of each seat, and the board.
pub fn split(line: &str) -> Result<(Vec<&str>, Hand), String> {
    // A table's frame has a bar at both ends.
    let framed = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let line = framed.unwrap_or(line);
    let last_seat = line.rfind('|').map_or(0, |bar| bar + 1);
    let board = |slash: usize| line[slash..].replace('/', " ").parse::<Hand>();
    // A slash also ends a group such as `[50]AA[/50]`, and parts the folders of `@FILE`.
    let names_a_file = line[last_seat..].trim_start().starts_with('@');
    let begins_board = |&slash: &usize| match &line[..slash] {
        before if names_a_file => before.ends_with(' ') || board(slash).is_ok(),
        before => !before.trim_end().ends_with('['),
    };
    let mut slashes = line[last_seat..].match_indices('/').map(|(at, _)| last_seat + at);
    let slash = slashes.find(begins_board).unwrap_or(line.len());
    let seats = line[..slash].split('|').map(str::trim).collect_vec();
    if let ([only], None) = (&seats[..], framed) {
        check_is_one_seat(only).map_err(|error| error.to_string())?;
    }
    Ok((seats, board(slash).map_err(|error| format!("the board: {error}"))?))
}

/// Gaps and commas may separate the words of one range, but they also separate seats that are plain cards.
fn check_is_one_seat(text: &str) -> Result<(), EquityError> {
    let is_seat = |word: &&str| word.parse::<HandRange>().is_ok_and(|seat| seat.is_holdem());
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let by_gaps = text.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let by_commas = text
        .split(',')
        .map(|word| word.trim().trim_matches('"'))
        .filter(|word| !word.is_empty())
        .collect_vec();
    // `QQ+,AK` is how everyone writes one range, but a single hand or `random` is more often a whole seat.
    let is_whole_seat = |word: &&str| word.parse::<Hand>().is_ok() || word.eq_ignore_ascii_case("random");
    let words = match () {
        () if by_gaps.len() > 1 && by_gaps.iter().all(|word| word.trim_matches(',') == *word) => by_gaps,
        () if by_commas.iter().any(is_whole_seat) => by_commas,
        () => return Ok(()),
    };
    if SEATS.allows(words.len()) && words.iter().all(is_seat) {
        let [seats, range] = [" | ", ","].map(|mark| excerpt(words.join(mark).as_bytes()));
        let choices = format!("{seats} for several seats, or {range} | random for one range");
        return Err(EquityError::ambiguous(text, choices));
    }
    Ok(())
}
