//! The text that PokerStars writes, and GGPoker and some apps after it.

mod actions;
mod foreign;
mod header;
mod streets;
mod summary;
mod words;

pub use foreign::foreign;
use header::Header;
use words::amount;

use super::spanning::{HandReader, Unreadable, without_mark};
use super::{History, MOST_SEATS, Stated};
use crate::input::lines;
use crate::quote::excerpt;

/// A title above lines of cards may be like a first line, but has no stakes and date.
pub fn begins(head: &[u8]) -> bool {
    lines::split(head).any(|line| Reader::is_first_line(line) && line.contains(&b'/') && line.contains(&b'('))
}

#[derive(Default)]
pub struct Reader {
    header: Header,
}

impl HandReader for Reader {
    fn is_first_line(line: &[u8]) -> bool {
        header::after_site(without_mark(line).trim_ascii_start()).is_some()
    }

    /// Only a hand's first line and its table's have a `#`. A second table is a hand that has lost its first line.
    fn next_hand(text: &[u8]) -> Option<usize> {
        let (mut from, mut has_table) = (lines::first(text).1, is_table(text));
        loop {
            let mark = from + memchr::memchr(b'#', &text[from..])?;
            let start = memchr::memrchr2(b'\n', b'\r', &text[..mark]).map_or(0, |end| end + 1);
            let line = &text[start..];
            if Reader::is_first_line(line) || is_table(line) && std::mem::replace(&mut has_table, true) {
                return Some(start);
            }
            from = mark + lines::first(&text[mark..]).1;
        }
    }

    fn read(&mut self, text: &str, hand: &mut History) -> Result<bool, Unreadable> {
        let mut lines = words::lines(text);
        let Some(rest) = lines.next().and_then(|first| Some(&first[header::after_site(first.as_bytes())?..]))
        else {
            let cause =
                "this is part of a hand whose first line is missing, or is not that of PokerStars or GGPoker";
            let is_of_a_hand = |line: &&str| {
                line.starts_with("Seat ") || line.starts_with("*** ") || is_table(line.as_bytes())
            };
            return words::lines(text)
                .find(is_of_a_hand)
                .map_or(Ok(false), |line| Err(Unreadable::at(text, line, cause)));
        };
        self.header.read(rest, hand);
        (hand.trims_antes, hand.fees) = (true, Some(Default::default()));
        let mut replay = Replay { hand, names: [""; _], numbers: [0; _], state: State::default() };
        for line in lines {
            match replay.line(line) {
                Ok(Flow::Continue) => {}
                Ok(Flow::Done) => break,
                Err(cause) => {
                    return Err(Unreadable::at(
                        text,
                        line,
                        format_args!("{cause}: \"{}\"", excerpt(line.as_bytes())),
                    ));
                }
            }
        }
        replay.finish();
        Ok(true)
    }
}

fn is_table(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"Table '")
}

enum Flow {
    Continue,
    /// Nothing further down can matter.
    Done,
}

/// Why a line cannot be read.
type Cause = String;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Seats,
    Play,
    Summary,
}

/// A hand being read.
struct Replay<'a> {
    hand: &'a mut History,
    /// Of each seat.
    names: [&'a str; MOST_SEATS],
    numbers: [u8; MOST_SEATS],
    state: State,
}

#[derive(Default)]
struct State {
    part: Part,
    /// The number of its seat, which may be empty.
    button: Option<u8>,
    has_small_blind: bool,
    /// A bit for each seat: that did anything; that mucked; whose every card the log deals.
    active: u32,
    mucked: u32,
    open: u32,
}

impl<'a> Replay<'a> {
    fn line(&mut self, line: &'a str) -> Result<Flow, Cause> {
        let part = self.state.part;
        match part {
            Part::Summary => return self.summary_line(line),
            Part::Seats if self.seating_line(line)? => {}
            _ if self.action(line)? => self.state.part = Part::Play,
            _ => self.dealer_line(line)?,
        }
        Ok(Flow::Continue)
    }

    fn seating_line(&mut self, line: &'a str) -> Result<bool, Cause> {
        if is_table(line.as_bytes()) {
            self.state.button = words::after_last(line, b'#').and_then(|rest| Some(words::number(rest)?.0));
            return Ok(true);
        }
        let Some((number, rest)) = words::seat_number(line) else { return Ok(false) };
        // A name may hold anything, and a bounty or a remark may follow the stack.
        let opens = memchr::memrchr_iter(b'(', rest.as_bytes());
        let mut stacks = opens.filter_map(|open| Some((open, amount(&rest[open + 1..]).ok()?)));
        let stack = stacks.find(|(_, (_, after))| after.starts_with(" in chips"));
        // A player may be named like the start of this line.
        if stack.is_none_or(|(_, (_, remark))| remark.starts_with(" in chips):"))
            && self.player(line).is_some()
        {
            return Ok(false);
        }
        let (open, (stack, remark)) = stack.ok_or("expected Seat N: name (stack in chips)")?;
        let name = rest[..open].trim_ascii();
        if self.names[..self.hand.seats.len()].contains(&name) {
            return Err("two seats have this name".into());
        }
        if remark.len() < " in chips) out of hand".len() || !remark.contains("out of hand") {
            let seat = self.hand.sit(name, Some(stack)).map_err(|error| error.to_string())?;
            (self.names[seat], self.numbers[seat]) = (name, number);
        }
        Ok(true)
    }

    /// The seat with the longest name that `text` begins with as a word, and what follows that.
    #[inline]
    fn player<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let mut found: Option<(usize, &str)> = None;
        for (seat, name) in self.names[..self.hand.seats.len()].iter().enumerate() {
            if name.as_bytes().first() == text.as_bytes().first()
                && matches!(text.as_bytes().get(name.len()), None | Some(b':' | b' '))
                && let Some(rest) = text.strip_prefix(name)
                && found.is_none_or(|(_, longer)| rest.len() < longer.len())
            {
                found = Some((seat, rest));
            }
        }
        found
    }

    fn finish(self) {
        let Replay { hand, mut numbers, state: State { button, active, mucked, open, .. }, .. } = self;
        if hand.result == Stated::Nothing {
            hand.unsettled.get_or_insert("the hand is cut off before its summary");
            return;
        }
        let is_in = |seats: u32, seat: usize| seats >> seat & 1 == 1;
        // A site reads the cards of a hand that is mucked, so those that the log shows still play.
        let whole = hand.game.map_or(0, |game| game.usual_hole(hand.board_size()));
        let mut kept = 0;
        for (seat, number) in numbers.into_iter().enumerate().take(hand.seats.len()) {
            // One that is listed and does nothing was sitting out.
            if !is_in(active, seat) {
                hand.seats.remove(kept);
                continue;
            }
            if is_in(mucked, seat) && hand.seats[kept].hole.iter().flatten().count() < whole {
                hand.muck(kept);
            }
            if open == 1 << seat {
                hand.owner = Some(kept);
            }
            (numbers[kept], kept) = (number, kept + 1);
        }
        hand.button = button.and_then(|button| numbers[..kept].iter().rposition(|&number| number <= button));
        // It has a result, so whoever is still in went to the end.
        hand.has_showdown = true;
    }
}
