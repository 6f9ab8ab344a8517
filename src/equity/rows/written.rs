//! A line with ranges in it: `AhKh | QQ+,AK / Qh Jh 2c`.

use itertools::Itertools;

use crate::cards::Hand;
use crate::equity::{EquityError, HandRange};
use crate::quote::excerpt;

/// The text of each seat, and the board.
pub fn split(line: &str) -> Result<(Vec<&str>, Hand), String> {
    // A table's frame has a bar at both ends.
    let line = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or(line);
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
    if let [only] = seats[..] {
        check_is_one_seat(only).map_err(|error| error.to_string())?;
    }
    Ok((seats, board(slash).map_err(|error| format!("the board: {error}"))?))
}

/// A gap may part the words of one range, but it also parts seats that are plain cards.
fn check_is_one_seat(text: &str) -> Result<(), EquityError> {
    let words =
        text.split(|c: char| c.is_whitespace() || c == ';').filter(|word| !word.is_empty()).collect_vec();
    let is_seat = |word: &&str| {
        word.trim_matches(',') == *word && word.parse::<HandRange>().is_ok_and(|seat| seat.is_holdem())
    };
    if words.len() > 1 && words.iter().all(is_seat) {
        let [seats, range] = [" | ", ","].map(|mark| excerpt(words.join(mark).as_bytes()));
        return Err(EquityError::ambiguous(
            text,
            format!("{seats} for several seats, or {range} for one range"),
        ));
    }
    Ok(())
}
