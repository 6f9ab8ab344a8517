//! Parses the text hand histories of PokerStars, and of GGPoker and the apps that imitate that format.

mod actions;
mod header;
mod insurance;
mod streets;
mod summary;

use header::Header;
use insurance::Policy;
use summary::SummaryLines;

use super::spanning::{Found, HandReader, Unreadable, before, offset, strip_bom};
use super::text::words::{self, PlayerName, amount};
use super::text::{Cause, Flow, other_text, quoted, with_plain_spaces};
use super::{Amount, History, Limit, MOST_SEATS, unread};
use crate::input::{Cut, lines};

fn is_first_line(text: &[u8]) -> bool {
    header::number_start(strip_bom(text).trim_ascii_start()).is_some()
}

/// Returns whether `head` contains the first line of a hand. The line must have stakes and a date, because a
/// title above lines of cards may otherwise look like one.
pub fn begins(head: &[u8]) -> bool {
    lines::split(head).any(|line| is_first_line(line) && line.contains(&b'/') && line.contains(&b'('))
}

#[derive(Clone, Default)]
pub struct StarsReader {
    header: Header,
}

fn begins_hand(text: &[u8]) -> bool {
    let line = lines::first(text).0;
    is_first_line(line) || unread::begins_hand(line)
}

impl HandReader for StarsReader {
    const CUT: Cut = before(begins_hand);

    /// Searches for `#`, which only a hand's first line and its table line contain. A second table line begins
    /// a hand that has lost its first line.
    fn next_hand(&self, text: &[u8]) -> Option<usize> {
        let (mut from, mut has_table, is_read) = (lines::first(text).1, is_table(text), is_first_line(text));
        while from < text.len() {
            let mark = if is_read { from + memchr::memchr(b'#', &text[from..])? } else { from };
            let start = memchr::memrchr2(b'\n', b'\r', &text[..mark]).map_or(0, |end| end + 1);
            let line = &text[start..];
            let is_first = match is_table(line) {
                true => std::mem::replace(&mut has_table, true),
                false if is_read => is_first_line(line),
                false => begins_hand(line),
            };
            if is_first {
                return Some(start);
            }
            from = mark + lines::first(&text[mark..]).1;
        }
        None
    }

    fn read(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        with_plain_spaces(text, |text| self.read_plain(text, hand))
    }
}

impl StarsReader {
    #[inline(always)]
    fn read_plain(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        let first = text.trim_ascii_start();
        let first = first[..lines::first(first.as_bytes()).0.len()].trim_ascii_end();
        let Some(start) = header::number_start(first.as_bytes()) else { return other_text(text, is_table) };
        let mut replay = |are_late_blinds_live, hand: &mut History| {
            self.header.read(first, start, hand);
            StarsReplay::run(text, offset(text, first) + first.len(), are_late_blinds_live, hand)
        };
        let (found, small_blinds) = replay(false, hand)?;
        // A second small blind is dead at PokerStars, but live in some apps. Only the pot's total shows which.
        let adds_up = |hand: &History| hand.pot.is_none_or(|total| total == hand.called_pot());
        if small_blinds > 1 && !adds_up(hand) {
            let mut other = History::default();
            if replay(true, &mut other).is_ok() && adds_up(&other) {
                *hand = other;
            }
        }
        Ok(found)
    }
}

fn is_table(line: &[u8]) -> bool {
    line.trim_ascii_start().get(..7).is_some_and(|start| start.eq_ignore_ascii_case(b"Table '"))
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Seats,
    Play,
    Summary,
}

/// The state of a hand that is being parsed.
struct StarsReplay<'a> {
    hand: &'a mut History,
    /// Each seat's name. `numbers` has each seat's number in the log.
    names: [PlayerName<'a>; MOST_SEATS],
    numbers: [u8; MOST_SEATS],
    are_late_blinds_live: bool,
    state: ReplayState,
    summary: SummaryLines,
    /// Each seat's insurance. It is empty in nearly every hand.
    policies: Vec<Policy>,
}

#[derive(Default)]
struct ReplayState {
    part: Section,
    /// The log's number for the button's seat, which may be an empty seat.
    button: Option<u8>,
    small_blinds: u32,
    /// Whether any line above the summary says that a seat collected chips.
    has_payment: bool,
    /// A bit mask of the seats that were dealt cards or did anything.
    active: u32,
    /// A bit mask of the seats that mucked.
    mucked: u32,
    /// A bit mask of the seats whose cards the log shows in full as they are dealt.
    open: u32,
}

impl<'a> StarsReplay<'a> {
    /// Replays `text` from byte `start`. Returns what was found, and the number of small blinds posted.
    fn run(
        text: &'a str,
        start: usize,
        are_late_blinds_live: bool,
        hand: &'a mut History,
    ) -> Result<(Found, u32), Unreadable> {
        (hand.trims_antes, hand.is_players_record) = (true, true);
        let (state, summary, mut found) = (ReplayState::default(), SummaryLines::default(), Found::Hand);
        let mut replay = StarsReplay {
            hand,
            names: [PlayerName::default(); _],
            numbers: [0; _],
            are_late_blinds_live,
            state,
            summary,
            policies: Vec::new(),
        };
        for line in words::lines(&text[start..]) {
            if let Flow::AnotherHand = replay.line(line).map_err(|cause| quoted(text, line, cause))? {
                found = Found::HandBefore(offset(text, line));
                break;
            }
        }
        if replay.hand.seats.is_empty() && words::lines(&text[start..]).nth(3).is_some() {
            return Err(Unreadable::new(
                start,
                "this hand lists no seats in English, the one language that is read",
            ));
        }
        replay.finish();
        Ok((found, replay.state.small_blinds))
    }

    #[inline(always)]
    fn line(&mut self, line: &'a str) -> Result<Flow, Cause> {
        let part = self.state.part;
        match part {
            Section::Summary => return self.summary_line(line),
            Section::Seats if self.seating_line(line)? => {}
            _ => match self.player(line) {
                Some((seat, rest)) if self.action(seat, rest)? => self.state.part = Section::Play,
                player => return self.dealer_line(line, player.is_some()),
            },
        }
        Ok(Flow::Continue)
    }

    fn seating_line(&mut self, line: &'a str) -> Result<bool, Cause> {
        if is_table(line.as_bytes()) {
            self.state.button = words::after_last(line, b'#').and_then(|rest| Some(words::number(rest)?.0));
            let name = &line["Table '".len()..];
            self.hand.table.push_str(&name[..name.rfind('\'').unwrap_or(name.len())]);
            return Ok(true);
        }
        let Some((number, rest)) = words::seat_number(line) else { return Ok(false) };
        // A name may contain any character, and a bounty or a remark may follow the stack.
        let opens = (0..rest.len().saturating_sub(" in chips)".len()))
            .rev()
            .filter(|&at| rest.as_bytes()[at] == b'(');
        let mut stacks = opens.filter_map(|open| Some((open, amount(&rest[open + 1..]).ok()?)));
        let stack = stacks.find(|(_, (_, after))| words::begins(after, " in chips"));
        // This may instead be the action of a player whose name looks like `Seat 1`.
        if stack.is_none_or(|(_, (_, remark))| words::begins(remark, " in chips):"))
            && self.player(line).is_some()
        {
            return Ok(false);
        }
        let (open, (stack, remark)) = stack.ok_or("expected Seat N: name (stack in chips)")?;
        let name = PlayerName::new(rest[..open].trim_ascii());
        if self.names[..self.hand.seats.len()].contains(&name) {
            return Err("two seats have this name".into());
        }
        if remark.len() < " in chips) out of hand".len() || !words::has(remark, "out of hand") {
            let seat = self.hand.sit(name.text, Some(stack)).map_err(|error| error.to_string())?;
            (self.names[seat], self.numbers[seat]) = (name, number);
        }
        Ok(true)
    }

    /// Returns the seat whose name `text` begins with, and the rest of `text`.
    #[inline(always)]
    fn player<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        words::longest_name(&self.names[..self.hand.seats.len()], text)
    }

    fn finish(&mut self) {
        if self.state.part != Section::Summary {
            self.hand.unfinished =
                Some("the hand is cut off before its summary").filter(|_| !self.hand.is_cancelled);
            return;
        }
        self.close_summary();
        let (hand, mut numbers) = (&mut *self.hand, self.numbers);
        let ReplayState { button, active, mucked, open, .. } = self.state;
        let is_in = |seats: u32, seat: usize| seats >> seat & 1 == 1;
        // Sites still rank a mucked hand at the showdown, so it plays if the log shows all of its cards.
        let whole = hand.game.map_or(0, |game| game.usual_hole(hand.board_size()));
        let mut kept = 0;
        for (seat, number) in numbers.into_iter().enumerate().take(hand.seats.len()) {
            // A seat that is listed but does nothing was sitting out.
            if !is_in(active, seat) && hand.seats[kept].stated == Amount::ZERO {
                hand.remove_seat(kept);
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
        if matches!(hand.limit, Limit::Fixed(_)) {
            hand.fit_limit_to_blinds();
        }
        // The hand has a result, so every seat still in reached the showdown.
        hand.has_showdown = true;
    }
}
