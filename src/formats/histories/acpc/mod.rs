//! The ACPC's logs as whole hands. A log does not state its blinds, its stacks or its order of play: its game does.

mod assumed;
mod game;
mod replay;

use std::io::Read;

use assumed::Fit;
pub use game::AcpcGame;

use super::spanning::{decoded, without_mark};
use super::{History, SURVEYED};
use crate::formats::acpc::{is_score, is_state};
use crate::formats::{Begun, Fault, InputFormat, Record, Request, Scan, is_passed_over};
use crate::input::{Cut, FileError, Uncut, lines};

fn text_of(line: &[u8]) -> &[u8] {
    without_mark(line).trim_ascii()
}

pub fn begins(head: &[u8]) -> bool {
    lines::split(head).map(text_of).any(|line| is_state(line) || is_score(line))
}

fn game_of(head: &[u8], request: &Request<'_>) -> (AcpcGame, Fit) {
    match &request.reading.acpc_game {
        Some(game) => (game.clone(), Fit::All),
        None if head.len() < SURVEYED => assumed::game(head),
        None => assumed::game(lines::whole_within(head, SURVEYED).unwrap_or_default()),
    }
}

pub fn open(mut input: Uncut, request: &Request<'_>) -> Result<Begun, FileError> {
    let (game, fit) = game_of(input.head(), request);
    let advice = |what| {
        let flag = (request.reading.spell_setting)("acpc_game");
        format!(
            "{what} the competition's order of play, equal stacks and steady blinds; for another game, give its definition with {flag}"
        )
    };
    let is_refused = fit == Fit::None && !request.reading.accepts_misfits;
    let note = (fit != Fit::All && !is_refused).then(|| advice("some hands do not fit"));
    let log = Log { game, refusal: is_refused.then(|| advice("the log does not fit")) };
    // A title may stand above the first hand.
    let mut rest = input.head();
    while let (line, length @ 1..) = lines::first(rest)
        && length < rest.len()
        && !line.contains(&b'|')
        && !is_state(text_of(line))
    {
        rest = &rest[length..];
    }
    let mut titles = vec![0; input.head().len() - rest.len()];
    input.read_exact(&mut titles).map_err(|cause| input.blame(cause))?;
    Ok(Begun {
        source: input.cut(Cut::LINES)?,
        format: Box::new(log),
        lines_before: lines::count(&titles),
        note,
    })
}

struct Log {
    game: AcpcGame,
    /// Why none of its hands can be read, if that is so.
    refusal: Option<String>,
}

impl InputFormat for Log {
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        lines::count(chunk)
    }

    fn read(&self, chunk: &[u8], scan: &mut Scan<'_>) {
        let mut hand = History::default();
        for line in lines::split(chunk) {
            if let Err(too_long) = lines::check_length(line) {
                return scan.fail(&too_long.into());
            }
            match text_of(line) {
                text if !is_state(text)
                    && (text.starts_with(b"#") || is_score(text) || is_passed_over(line)) =>
                {
                    scan.pass_over()
                }
                _ if let Some(refusal) = &self.refusal => scan.bad_line(&Fault::History(refusal.clone())),
                text => match replay::hand(&self.game, &decoded(text), &mut hand) {
                    Ok(()) => scan.record(1, Record::History(&hand)),
                    Err(cause) => scan.bad_line(&Fault::History(cause)),
                },
            }
            if !scan.goes_on() {
                return;
            }
        }
    }
}

/// For an audit: a log as lines of hole cards, with each hand's play besides.
pub fn open_with_play(input: Uncut, request: &Request<'_>) -> Result<Begun, FileError> {
    let (game, _) = game_of(input.head(), request);
    let begun = crate::formats::lines::open(input, request)?;
    Ok(Begun { format: Box::new(WithPlay { cards: begun.format, game }), ..begun })
}

struct WithPlay {
    cards: Box<dyn InputFormat>,
    game: AcpcGame,
}

impl InputFormat for WithPlay {
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        self.cards.count_lines(chunk)
    }

    fn read(&self, chunk: &[u8], scan: &mut Scan<'_>) {
        each_hand(chunk, &self.game, |hand| scan.record(0, Record::Play(hand)));
        self.cards.read(chunk, scan);
    }
}

/// Lines that are no hand are passed over.
fn each_hand(text: &[u8], game: &AcpcGame, mut visit: impl FnMut(&History)) {
    let mut hand = History::default();
    for line in lines::split(text) {
        if replay::hand(game, &decoded(text_of(line)), &mut hand).is_ok() {
            visit(&hand);
        }
    }
}
