//! The lines before a file's first record.

use super::fields::Delimiter;
use super::{Error, Event, Fault, Kind, Listener, Notation, Reading, acpc, grammar};
use crate::cards::text;
use crate::corpus::{Source, Stop, lines};

pub const MOST_HEADINGS: usize = 10;

/// What stood before the first record.
#[derive(Default)]
pub struct Preamble {
    pub lines: u64,
    #[cfg_attr(not(feature = "python"), expect(dead_code))]
    pub bytes: u64,
    pub delimiter: Delimiter,
}

/// Looks for a file's first record.
pub struct Headings<'a> {
    pub file: &'a str,
    pub kind: Kind,
    pub reading: &'a Reading,
    pub listener: Listener<'a>,
    /// How many more lines may be headings.
    pub allowed: usize,
}

impl Headings<'_> {
    /// Reads up to the first record, and leaves that at the front of `source`.
    pub fn pass_over(mut self, source: &mut Source) -> Result<Preamble, Error> {
        let (file, mut lines, mut bytes, mut first_heading) = (self.file, 0, 0, None);
        while let Some(mut chunk) = source.next(&Stop::default()).map_err(|cause| Error::read(file, cause))? {
            while !chunk.is_empty() {
                let (line, length) = lines::first(&chunk);
                match self.classify(line).map_err(|fault| Error::line(file, lines + 1, fault))? {
                    Opening::Record => {
                        let delimiter = Delimiter::of(line);
                        source.put_back(chunk);
                        return Ok(Preamble { lines, bytes, delimiter });
                    }
                    Opening::Heading(heading) => {
                        let note = format!(
                            "{}:{}: passed over the heading \"{heading}\"",
                            text::printable(file),
                            lines + 1
                        );
                        (self.listener)(Event::Note(&note));
                        first_heading.get_or_insert((lines + 1, heading));
                        self.allowed -= 1;
                    }
                    Opening::Nothing => {}
                }
                (lines, bytes) = (lines + 1, bytes + length as u64);
                chunk.advance(length);
            }
        }
        match first_heading {
            Some((line, heading)) => Err(Error::line(file, line, Fault::OnlyHeadings(heading))),
            None => Ok(Preamble { lines, bytes, delimiter: Delimiter::default() }),
        }
    }

    fn classify(&self, line: &[u8]) -> Result<Opening, Fault> {
        let seen = &line[..line.len().min(lines::LONGEST + 1)];
        let is_record = looks_like_record(seen, self.reading.notation);
        if !is_record && seen.iter().any(|byte| matches!(byte, 0..=8)) {
            return Err(Fault::Binary(text::excerpt(line)));
        }
        if line.len() > lines::LONGEST {
            return Err(Fault::TooLong(text::excerpt(line)));
        }
        if grammar::is_passed_over(line) || self.kind.reads_logs() && acpc::is_score(line) {
            return Ok(Opening::Nothing);
        }
        // The deals of an audit may be shorter than three cards.
        if is_record || self.allowed == 0 || self.kind == Kind::Deal && grammar::is_cards(line) {
            return Ok(Opening::Record);
        }
        let heading = text::excerpt(&line[grammar::text_start(line)..]);
        if self.kind == Kind::TwoHands && self.reading.columns.is_none() && puts_white_first(line) {
            return Err(Fault::WhiteFirst(heading));
        }
        Ok(Opening::Heading(heading))
    }
}

enum Opening {
    Nothing,
    /// An excerpt of it.
    Heading(String),
    Record,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_suit = |c| ('♠'..='♧').contains(&c) || matches!(c, '\u{fe0e}' | '\u{fe0f}');
    line.split(move |c: char| !c.is_alphanumeric() && !is_suit(c)).filter(|word| !word.is_empty())
}

/// Errs toward yes, so that a first record with a typo is an error and never a heading.
fn looks_like_record(line: &[u8], notation: Notation) -> bool {
    let line = String::from_utf8_lossy(line);
    let numbers = words(&line).filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count();
    let is_row_of_numbers = numbers >= 3
        && 2 * numbers > words(&line).count()
        && (numbers > 6 || numbers == words(&line).count());
    acpc::is_state(line.trim_start_matches(['\u{feff}', ' ', '\t']).as_bytes())
        || notation == Notation::Uci && is_row_of_numbers
        || words(&line).map(cards_in_word).sum::<usize>() >= 3
}

/// The cards in a word, unless they are only letters inside an ordinary one.
fn cards_in_word(word: &str) -> usize {
    let (mut cards, mut covered, mut run, mut longest_run, mut at) = (0, 0, 0, 0, 0);
    while at < word.len() {
        match text::leading_card(&word.as_bytes()[at..]) {
            Some((_, length)) => {
                (cards, covered, run, at) = (cards + 1, covered + length, run + 1, at + length)
            }
            None => (run, at) = (0, at + 1),
        }
        longest_run = run.max(longest_run);
    }
    let is_letters = word.chars().all(char::is_alphabetic);
    let mostly_cards = 2 * covered > word.len() && cards >= if is_letters { 3 } else { 2 };
    if covered == word.len() || longest_run >= 3 || mostly_cards { cards } else { 0 }
}

/// Whether a header names both sides, as `White`, `white_1`, `W1` or `seat2` do, and White first.
fn puts_white_first(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let first = |side: &str, seat: &str| {
        let is_initial =
            |word: &str| word.strip_prefix(&side[..1]).is_some_and(|number| number.parse::<u8>().is_ok());
        let is_numbered = |word: &str| matches!(word.strip_suffix(seat), Some("seat" | "player" | "hand"));
        words(&line).position(|word| word.contains(side) || is_initial(word) || is_numbered(word))
    };
    matches!((first("white", "2"), first("black", "1")), (Some(white), Some(black)) if white < black)
}
