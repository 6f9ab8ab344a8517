//! The lines before a file's first record.

use super::fields::Delimiter;
use super::{Error, Fault, Kind, Notation, Reading, acpc, grammar};
use crate::cards::text;
use crate::corpus::{Source, Stop, lines};

const MOST_HEADINGS: usize = 10;

/// What stood before the first record.
#[derive(Default)]
pub struct Preamble {
    pub lines: u64,
    /// Each heading's line number and an excerpt.
    pub headings: Vec<(u64, String)>,
    pub delimiter: Delimiter,
}

impl Preamble {
    /// Reads up to the first record, and leaves that at the front of `source`.
    pub fn read(source: &mut Source, file: &str, kind: Kind, reading: &Reading) -> Result<Preamble, Error> {
        let mut preamble = Preamble::default();
        while let Some(mut chunk) = source.next(&Stop::default()).map_err(|cause| Error::read(file, cause))? {
            while !chunk.is_empty() {
                let (line, length) = lines::first(&chunk);
                if preamble.is_record(line, kind, reading).map_err(|fault| Error::line(file, preamble.lines + 1, fault))? {
                    preamble.delimiter = Delimiter::of(line);
                    source.put_back(chunk);
                    return Ok(preamble);
                }
                preamble.lines += 1;
                chunk.advance(length);
            }
        }
        match preamble.headings.first() {
            Some((line, heading)) => Err(Error::line(file, *line, Fault::OnlyHeadings(heading.clone()))),
            None => Ok(preamble),
        }
    }

    /// Says whether a line is the first record, and notes it if it is a heading.
    fn is_record(&mut self, line: &[u8], kind: Kind, reading: &Reading) -> Result<bool, Fault> {
        let seen = &line[..line.len().min(lines::LONGEST + 1)];
        let is_record = looks_like_record(seen, reading.notation);
        if !is_record && seen.iter().any(|byte| matches!(byte, 0..=8)) {
            return Err(Fault::Binary(text::excerpt(line)));
        }
        if line.len() > lines::LONGEST {
            return Err(Fault::TooLong(text::excerpt(line)));
        }
        if grammar::is_passed_over(line) || kind.reads_logs() && acpc::is_score(line) {
            return Ok(false);
        }
        if is_record || self.headings.len() == MOST_HEADINGS {
            return Ok(true);
        }
        let heading = text::excerpt(&line[grammar::text_start(line)..]);
        if kind == Kind::TwoHands && reading.columns.is_none() && puts_white_first(line) {
            return Err(Fault::WhiteFirst(heading));
        }
        self.headings.push((self.lines + 1, heading));
        Ok(false)
    }

    /// What to tell the user about the headings.
    pub fn note(&self, file: &str) -> Option<String> {
        let (file, (line, first)) = (text::printable(file), self.headings.first()?);
        Some(match self.headings.len() - 1 {
            0 => format!("{file}:{line}: passed over the heading \"{first}\""),
            more => format!("{file}:{line}: passed over the heading \"{first}\" and {more} more"),
        })
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_suit = |c| ('♠'..='♧').contains(&c) || matches!(c, '\u{fe0e}' | '\u{fe0f}');
    line.split(move |c: char| !c.is_alphanumeric() && !is_suit(c)).filter(|word| !word.is_empty())
}

/// Errs toward yes, so that a first record with a typo is an error and never a heading.
fn looks_like_record(line: &[u8], notation: Notation) -> bool {
    let line = String::from_utf8_lossy(line);
    let numbers = words(&line).filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count();
    let is_row_of_numbers = numbers >= 3 && 2 * numbers > words(&line).count() && (numbers > 6 || numbers == words(&line).count());
    acpc::is_state(line.trim_start_matches(['\u{feff}', ' ', '\t']).as_bytes()) || notation == Notation::Uci && is_row_of_numbers || words(&line).map(cards_in_word).sum::<usize>() >= 3
}

/// The cards in a word, unless they are only letters inside an ordinary one.
fn cards_in_word(word: &str) -> usize {
    let (mut cards, mut covered, mut run, mut longest_run, mut at) = (0, 0, 0, 0, 0);
    while at < word.len() {
        match text::leading_card(&word.as_bytes()[at..]) {
            Some((_, length)) => (cards, covered, run, at) = (cards + 1, covered + length, run + 1, at + length),
            None => (run, at) = (0, at + 1),
        }
        longest_run = run.max(longest_run);
    }
    let is_letters = word.chars().all(char::is_alphabetic);
    let mostly_cards = 2 * covered > word.len() && cards >= if is_letters { 3 } else { 2 };
    if covered == word.len() || longest_run >= 3 || mostly_cards { cards } else { 0 }
}

/// Whether a header names both sides, as `White`, `white_1` or `W1` do, and White first.
fn puts_white_first(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let first = |side: &str| {
        let is_initial = |word: &str| word.strip_prefix(&side[..1]).is_some_and(|number| number.parse::<u8>().is_ok());
        words(&line).position(|word| word.contains(side) || is_initial(word))
    };
    matches!((first("white"), first("black")), (Some(white), Some(black)) if white < black)
}
