//! Reads a range from a file.

use std::io::Read;

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use itertools::Itertools;

use super::{HandRange, RangeError};
use crate::input::{Access, BadLine, FileError, Input, Uncut, lines};
use crate::run::Run;

/// The size limit of a range file. It is about thirty times the size of a list of every hand with a long weight.
const LONGEST: usize = 1 << 20;

impl HandRange {
    /// Reads a range from a file of up to 1 MiB. The range may span many lines, and a line that begins
    /// with `#` is a comment.
    pub fn read(input: impl Into<Input>) -> Result<HandRange, FileError> {
        HandRange::read_for(Game::GUESSED, input)
    }

    /// Like [`HandRange::read`], for a seat in `game`. See [`HandRange::parse_for`].
    pub fn read_for(game: Game, input: impl Into<Input>) -> Result<HandRange, FileError> {
        let input = input.into();
        let (file, mut input) = (input.name(), Uncut::open(input, &Access::new(&Run::new()))?);
        let mut bytes = Vec::new();
        input
            .by_ref()
            .take(LONGEST as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| input.read_error(cause))?;
        if bytes.len() > LONGEST {
            return Err(input.refuse("this is longer than the 1 MiB that a range may be".to_owned(), true));
        }
        let text = lines::split(&bytes).map(|line| bare(&String::from_utf8_lossy(line))).join("\n") + "\n";
        let is_row = |line: &&str| {
            line.split([',', ';', '\t']).collect_tuple().is_some_and(|(hand, share)| {
                !hand.contains('%')
                    && share.trim().trim_end_matches('%').parse::<f64>().is_ok()
                    && (share.contains('%')
                        || hand.parse::<Hand>().is_ok_and(|hand| hand.len() >= super::OMAHA_HOLE))
            })
        };
        if let [(number, row), _, ..] = text
            .lines()
            .zip(1..)
            .filter(|(line, _)| is_row(line))
            .map(|(line, number)| (number, line))
            .collect_vec()[..]
        {
            let choices = format!(
                "{} for a weight, or each word on a line of its own",
                row.replace(
                    [',', ';', '\t'],
                    if row.find([',', ';', '\t']) >= Some(8) && !row.contains('.') { "@" } else { ":" }
                )
            );
            return Err(BadLine::new(&file, number, RangeError::ambiguous(row, choices)).into());
        }
        match HandRange::parse_for(game, &text) {
            Ok(range) => return Ok(range),
            Err(error @ RangeError::Pattern { line, .. }) => {
                return Err(BadLine::new(&file, line as u64, error).into());
            }
            Err(_) => {}
        }
        HandRange::parse(&text).map_err(|(part, error)| {
            // Find the error's line by binary search. No group begins or ends within `part`, so if a prefix of its
            // lines has this error, every longer prefix has it too.
            let ends = part.match_indices('\n').map(|(end, _)| end).collect_vec();
            let within = ends
                .partition_point(|&end| HandRange::parse_holdem(&part[..end]).err().as_ref() != Some(&error));
            let before = text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count();
            BadLine::new(&file, (before + within) as u64 + 1, error).into()
        })
    }
}

/// Blanks a comment line, and removes the quotes that a spreadsheet puts around its cells.
fn bare(line: &str) -> String {
    let is_cell = |cell: &str| cell.starts_with('"') && cell.ends_with('"');
    match line.trim_start_matches('\u{feff}').trim() {
        comment if comment.starts_with('#') => String::new(),
        cells if is_cell(cells) && !cells.contains("\":") && !cells.contains("\"@") => {
            cells.replace('"', " ")
        }
        _ => line.to_owned(),
    }
}
