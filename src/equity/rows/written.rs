//! Parses a line that contains ranges, such as `AhKh | QQ+,AK / Qh Jh 2c`.

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::SEATS;
use croupier_core::game::Game;
use croupier_core::quote::excerpt;
use itertools::Itertools;

use crate::ranges::{HandRange, RangeError};

/// Splits a line into the text of each seat, and the board.
pub fn split(game: Game, line: &str) -> Result<(Vec<&str>, Hand), String> {
    // A row of a Markdown-style table has a bar at both ends.
    let line = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or(line);
    let last_seat = line.rfind('|').map_or(0, |bar| bar + 1);
    let board = |slash: usize| Hand::parse_board(&line[slash..]);
    // A slash also appears in the closing tag of a group such as `[50]AA[/50]`, and in the path of `@FILE`.
    let names_a_file = line[last_seat..].trim_start().starts_with('@');
    let begins_board = |&slash: &usize| match &line[..slash] {
        before if names_a_file => before.ends_with(' ') || board(slash).is_ok(),
        before => !before.trim_end().ends_with('['),
    };
    let mut slashes = line[last_seat..].match_indices('/').map(|(at, _)| last_seat + at);
    let slash = slashes.find(begins_board).unwrap_or(line.len());
    let seats = line[..slash].split('|').map(str::trim).collect_vec();
    if let [only] = seats[..] {
        check_is_one_seat(game, only, slash < line.len()).map_err(|error| error.to_string())?;
    }
    Ok((seats, board(slash).map_err(|error| format!("the board: {error}"))?))
}

/// Fails if `text` could be either one range or several seats. Spaces and commas may separate the words of one range,
/// but they also separate seats that are plain cards.
fn check_is_one_seat(game: Game, text: &str, has_board: bool) -> Result<(), RangeError> {
    let split = |marks: &[char]| {
        let mut is_quoted = false;
        let cells = text.split(|c| {
            is_quoted ^= c == '"';
            !is_quoted && marks.contains(&c)
        });
        cells.map(|cell| cell.trim().trim_matches('"')).filter(|cell| !cell.is_empty()).collect_vec()
    };
    let is_seat = |word: &&str| {
        word.trim_matches(',') == *word
            && HandRange::parse_for(game, word).is_ok_and(|seat| seat.is_holdem() || seat.is_omaha_only())
    };
    let are_seats = |words: &Vec<&str>| SEATS.allows(words.len()) && words.iter().all(is_seat);
    // A CSV row has no `/`. So if the line has one, commas belong to the range, unless they set off a word that is
    // usually a whole seat.
    let is_whole_seat = |word: &&str| word.parse::<Hand>().is_ok() || word.eq_ignore_ascii_case("random");
    let by_commas = Some(split(&[','])).filter(|words| !has_board || words.iter().any(is_whole_seat));
    let readings = [split(&['\t', ';']), split(&[' ', '\t', ';'])].into_iter().chain(by_commas);
    match readings.filter(|_| !text.starts_with('{')).find(are_seats) {
        Some(words) => {
            let [seats, range] = [" | ", ","].map(|mark| excerpt(words.join(mark).as_bytes()));
            Err(RangeError::ambiguous(
                text,
                format!("{seats} for several seats, or {{{range}}} for one range"),
            ))
        }
        None => Ok(()),
    }
}
