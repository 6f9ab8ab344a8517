//! A line with ranges in it: `AhKh | QQ+,AK / Qh Jh 2c`.

use crate::cards::{CardError, Hand};
use crate::equity::HandRange;

/// The text of each seat, and the board.
pub fn split(line: &str) -> Result<(Vec<&str>, Hand), CardError> {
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
    Ok((line[..slash].split('|').map(str::trim).collect(), board(slash)?))
}

pub fn range(seat: &str) -> Result<HandRange, String> {
    match seat.strip_prefix('@').filter(|path| !path.is_empty()) {
        Some(path) => HandRange::read(path).map_err(|error| error.to_string()),
        None => seat.parse::<HandRange>().map_err(|error| error.to_string()),
    }
}
