//! Parses the logs of PokerNow. They are CSV with the newest row first, so a hand ends with the row that starts it.

mod replay;

use std::path::Path;

use memchr::memmem;
use replay::Replay;

use super::spanning::{self, Found, HandReader, LONGEST, Unreadable, decoded, find_line, strip_bom};
use super::text::quoted;
use super::text::words::{self, after};
use super::{DealtCards, History, Moment, known};
use crate::formats::OpenedInput;
use crate::input::{Cut, FileError, Uncut, lines};

const START: &str = "-- starting hand #";
/// The number of bytes that are searched for the log's owner, and for the oldest rows, which say if it is a tournament.
/// It is enough for 40,000 rows.
const SURVEYED: usize = 4 << 20;

/// Returns the delimiter of a header row. A spreadsheet may have changed it, or added quotes.
fn delimiter(line: &[u8]) -> Option<u8> {
    let line = strip_bom(line).trim_ascii().iter().copied().filter(|&byte| byte != b'"');
    b",;\t".iter().copied().find(|&mark| line.clone().eq([&b"entry"[..], b"at", b"order"].join(&mark)))
}

pub fn begins(head: &[u8]) -> bool {
    lines::split(head).find(|line| !line.trim_ascii().is_empty()).and_then(delimiter).is_some()
}

fn is_start(text: &[u8]) -> bool {
    text.strip_prefix(b"\"").unwrap_or(text).starts_with(START.as_bytes())
}

#[derive(Clone, Default)]
struct PokerNowReader {
    delimiter: char,
    /// The name of the log's owner, as the rows write it. It is empty if the log does not show who that is.
    owner: String,
    table: String,
    is_tournament: bool,
}

pub fn open(mut input: Uncut) -> Result<OpenedInput, FileError> {
    input.peek(SURVEYED);
    let head = lines::whole_within(input.head(), SURVEYED).unwrap_or_default();
    let name = Path::new(input.name()).file_name().unwrap_or_default().to_string_lossy();
    let mut reader = PokerNowReader {
        delimiter: lines::split(head).find_map(delimiter).unwrap_or(b',').into(),
        owner: String::new(),
        // The log does not name its game, but the name of the file that the site gives does.
        table: name.trim_start_matches("poker_now_log_").split('.').next().unwrap_or_default().to_owned(),
        is_tournament: memmem::find(head, b" is in the tournament ").is_some(),
    };
    let text = decoded(head);
    let mut times =
        words::lines(&text).filter_map(|line| Some(Moment::parse(reader.row(line)?.1)?.seconds()));
    if times.next() < times.take(100).last() {
        return Err(input.refuse(
            "the rows of this PokerNow log have been sorted; the newest must be first".to_owned(),
            true,
        ));
    }
    reader.owner = reader.owner(&text).unwrap_or_default().to_owned();
    spanning::open(input, reader)
}

impl PokerNowReader {
    /// Returns a row's entry and its time. Quotes within the entry are still doubled.
    #[inline]
    fn row<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let mut ends = memchr::memrchr_iter(self.delimiter as u8, line.as_bytes());
        let (last, first) = (ends.next()?, ends.next()?);
        let unquoted =
            |cell: &'a str| cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
        Some((unquoted(&line[..first]), unquoted(&line[first + 1..last])))
    }

    /// Finds the owner, whom the log calls only "you", as the player who shows the cards that were dealt to them.
    fn owner<'a>(&self, text: &'a str) -> Option<&'a str> {
        let mut shows = Vec::new();
        words::lines(text).filter_map(|line| self.row(line)).find_map(|(entry, _)| {
            if entry.starts_with(START) {
                shows.clear();
            }
            shows.extend(
                entry
                    .split_once(" shows a ")
                    .and_then(|(name, cards)| Some((name, replay::cards(cards).ok()?))),
            );
            let dealt = known(&replay::cards(after(entry, "Your hand is ")?).ok()?);
            let is_own = |(_, cards): &&(_, DealtCards)| !(known(cards) & dealt).is_empty();
            shows.iter().find(is_own).map(|&(name, _)| name)
        })
    }
}

impl HandReader for PokerNowReader {
    const CUT: Cut = Cut::AfterRecords { longest: LONGEST, ends_record: is_start };

    fn next_hand(&self, text: &[u8]) -> Option<usize> {
        find_line(text, START, is_start).map(|start| start + lines::first(&text[start..]).1)
    }

    fn read(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        // An entry that spans several lines is about the table's settings, and is left out.
        let mut is_in_quotes = false;
        let is_whole_row = |line: &&str| {
            if !is_in_quotes
                && (line.ends_with(|last: char| last.is_ascii_digit()) && self.row(line).is_some()
                    || !line.starts_with('"'))
            {
                return true;
            }
            let (was_in_quotes, is_odd) = (is_in_quotes, line.matches('"').count() % 2 == 1);
            is_in_quotes ^= is_odd;
            !was_in_quotes && !is_odd
        };
        let lines: Vec<_> = words::lines(text).filter(is_whole_row).collect();
        if is_in_quotes {
            return Err(Unreadable::new(0, "a quote is not closed, in this row or one below it"));
        }
        let Some((&first, later)) = lines.split_last().filter(|(first, _)| is_start(first.as_bytes())) else {
            // These are the rows from before the first hand, unless the log has lost the start of one.
            let is_harmless = |line: &&str| {
                self.row(line).is_some_and(|(entry, time)| {
                    !entry.starts_with("-- ending hand") && (time == "at" || Moment::parse(time).is_some())
                })
            };
            let stray = lines.iter().copied().find(|line| !is_harmless(line));
            let cause = "this is not a PokerNow row, or is part of a hand whose start is missing";
            return stray.map_or(Ok(Found::Nothing), |line| Err(quoted(text, line, cause.into())));
        };
        let row = |line| {
            self.row(line).ok_or_else(|| quoted(text, line, "expected an entry, a time and an order".into()))
        };
        let (entry, time) = row(first)?;
        let mut replay = Replay::new(&entry[START.len().min(entry.len())..], time, &self.owner, hand);
        for &line in later.iter().rev() {
            replay.entry(row(line)?.0).map_err(|cause| quoted(text, line, cause))?;
        }
        replay.finish();
        hand.table.push_str(&self.table);
        hand.tournament.push_str(if self.is_tournament { &self.table } else { "" });
        Ok(Found::Hand)
    }
}
