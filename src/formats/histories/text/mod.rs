//! What the sites' text formats share. A site implements [`Dialect`], and [`Site`] makes a reader of it.

pub mod games;
pub mod roster;
mod unsaid;
pub mod words;

use std::marker::PhantomData;

use croupier_core::quote::excerpt;

use self::games::LastGame;
use self::words::Around;
use super::spanning::{Found, HandReader, Unreadable, before, find_line, offset, strip_bom};
use super::{History, unread};
use crate::input::{Cut, lines};

/// The reason that a line cannot be parsed.
pub type Cause = String;

pub const NO_SEAT: &str = "nobody of this name has a seat";

pub enum Flow {
    Continue,
    /// The line is not part of this hand, and may be part of another.
    AnotherHand,
}

/// The grammar of one site.
pub trait Dialect: 'static {
    /// Some text that every first line has, and few others do.
    const MARK: &str;

    /// The state of a hand that is being parsed.
    type Replay<'a>;

    /// Returns whether a trimmed line is the first of a hand.
    fn is_first_line(line: &[u8]) -> bool;

    fn begin<'a>(
        first_line: &'a str,
        games: &'a mut LastGame,
        hand: &'a mut History,
    ) -> Result<Self::Replay<'a>, Cause>;

    fn line<'a>(replay: &mut Self::Replay<'a>, line: &'a str) -> Result<Flow, Cause>;

    fn finish(replay: &mut Self::Replay<'_>);
}

pub struct Site<D>(LastGame, PhantomData<fn() -> D>);

impl<D> Default for Site<D> {
    fn default() -> Site<D> {
        Site(LastGame::default(), PhantomData)
    }
}

impl<D> Clone for Site<D> {
    fn clone(&self) -> Site<D> {
        Site::default()
    }
}

impl<D: Dialect> Site<D> {
    pub fn begins(head: &[u8]) -> bool {
        lines::split(head).any(Self::begins_hand)
    }

    fn begins_hand(text: &[u8]) -> bool {
        D::is_first_line(strip_bom(lines::first(text).0).trim_ascii())
    }
}

impl<D: Dialect> HandReader for Site<D> {
    const CUT: Cut = before(Self::begins_hand);

    fn next_hand(&self, text: &[u8]) -> Option<usize> {
        let from = lines::first(text).1;
        find_line(&text[from..], D::MARK, Self::begins_hand).map(|start| from + start)
    }

    fn read(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        with_plain_spaces(text, |text| self.read_plain(text, hand))
    }
}

impl<D: Dialect> Site<D> {
    #[inline]
    fn read_plain(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        let mut lines = words::lines(text);
        let Some(first) = lines.next().filter(|first| D::is_first_line(first.as_bytes())) else {
            return other_text(text, |_| false);
        };
        (hand.trims_antes, hand.has_showdown, hand.is_players_record) = (true, true, true);
        let (mut replay, mut found) =
            (D::begin(first, &mut self.0, hand).map_err(|cause| quoted(text, first, cause))?, Found::Hand);
        for line in lines {
            if let Flow::AnotherHand =
                D::line(&mut replay, line).map_err(|cause| quoted(text, line, cause))?
            {
                found = Found::HandBefore(offset(text, line));
                break;
            }
        }
        D::finish(&mut replay);
        Ok(found)
    }
}

/// Calls `read` on a hand's text, after replacing any no-break spaces.
#[inline]
pub fn with_plain_spaces(
    text: &str,
    mut read: impl FnMut(&str) -> Result<Found, Unreadable>,
) -> Result<Found, Unreadable> {
    // These are the last bytes of the two kinds of no-break space, and are far faster to search for.
    if memchr::memchr2(0xa0, 0xaf, text.as_bytes()).is_none() || !text.contains(words::NO_BREAK_SPACES) {
        return read(text);
    }
    // Replacing the spaces shortens the text, so an offset in `plain` is mapped to the start of the same
    // line in `text`.
    let plain = words::without_no_break_spaces(text);
    let line_start = |at: usize| {
        let ends = plain[..at].matches(['\n', '\r']).count();
        text.split_inclusive(['\n', '\r']).take(ends).map(str::len).sum()
    };
    match read(&plain) {
        Ok(Found::HandBefore(end)) => Ok(Found::HandBefore(line_start(end))),
        other => other.map_err(|error| Unreadable { at: line_start(error.at), ..error }),
    }
}

/// Begins the flop, turn or river if a heading begins with its name. The cards follow the stars that close the name.
#[inline]
pub fn begin_named_street(hand: &mut History, heading: &str) -> Result<(), Cause> {
    if let Some((size, (_, rest))) = words::street_size(heading).zip(heading.around("**")) {
        hand.begin_street(0, size, &words::bracketed(rest.trim_start_matches('*'))?);
    }
    Ok(())
}

/// Returns the error for a `line` of `text`.
#[cold]
pub fn quoted(text: &str, line: &str, cause: Cause) -> Unreadable {
    Unreadable::at(text, line, format_args!("{cause}: \"{}\"", excerpt(line.as_bytes())))
}

/// Handles a line that a site's grammar does not know. It is skipped only if it is certainly not part of any hand.
#[cold]
pub fn remark(line: &str, is_hand_over: bool) -> Result<Flow, Cause> {
    let is_like_play = words::seat_number(line).is_some() || unread::is_like_play(line.as_bytes());
    match () {
        () if unread::begins_hand(line.as_bytes()) || is_like_play && is_hand_over => Ok(Flow::AnotherHand),
        () if is_like_play => Err(format!("this line is not known, or {NO_SEAT}")),
        () => Ok(Flow::Continue),
    }
}

/// Handles what a player does, if the grammar does not know it. With a number it may have moved chips, and skipping it
/// could make a correct hand look wrongly paid.
pub fn unknown_action(action: &str) -> Result<(), Cause> {
    if action.bytes().any(|byte| byte.is_ascii_digit()) {
        Err("this action is not known".into())
    } else {
        Ok(())
    }
}

/// Handles text that does not begin like a hand of its file's format. It is an error unless it is certainly no hand.
#[cold]
pub fn other_text(text: &str, is_own_line: fn(&[u8]) -> bool) -> Result<Found, Unreadable> {
    // Some sites begin a hand with two lines, each of which could be the first.
    let first = words::lines(text).next().filter(|_| words::lines(text).nth(2).is_some());
    if let Some((first, cause)) = first.and_then(|first| Some((first, unread::stray_hand(first.as_bytes())?)))
    {
        return Err(Unreadable::at(text, first, cause));
    }
    let is_of_a_hand = |line: &&str| {
        words::seat_number(line).is_some()
            || is_own_line(line.as_bytes())
            || unread::is_like_play(line.as_bytes())
    };
    let cause = "this is part of a hand whose first line is missing, or is not in English or in the form of the others";
    words::lines(text)
        .find(is_of_a_hand)
        .map_or(Ok(Found::Nothing), |line| Err(Unreadable::at(text, line, cause)))
}
