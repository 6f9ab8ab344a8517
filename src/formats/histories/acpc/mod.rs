//! Parses logs of the Annual Computer Poker Competition. A log does not state the blinds, the stacks or the
//! order of play. Those come from the game definition.

mod assumed;
mod game;
mod replay;
mod showdown;

use std::io::Read;

use arrayvec::ArrayVec;
use assumed::Fit;
use croupier_core::cards::Card;
pub use game::AcpcGame;
pub use showdown::LoggedShowdown;

use super::spanning::{decoded, strip_bom};
use super::{History, SURVEYED};
use crate::formats::{
    Fault, HistoryPart, InputFormat, OpenedInput, Record, Request, Scan, Shape, is_empty_or_comment,
};
use crate::input::{Cut, FileError, Uncut, lines};

fn text_of(line: &[u8]) -> &[u8] {
    strip_bom(line).trim_ascii()
}

fn is_state(text: &[u8]) -> bool {
    text.starts_with(b"STATE:")
}

/// Whether a line is a hand of a log, or its final score.
fn is_acpc_line(line: &[u8]) -> bool {
    is_state(text_of(line)) || text_of(line).starts_with(b"SCORE:")
}

fn is_remark(line: &[u8]) -> bool {
    text_of(line).starts_with(b"#") || is_empty_or_comment(line)
}

/// Returns whether `head` is the start of an ACPC log. A log may have a title, but a text that only quotes a
/// line from one is not a log.
pub fn begins(head: &[u8]) -> bool {
    let lines = || lines::split(head).filter(|line| !is_remark(line));
    let logged = lines().filter(|line| is_acpc_line(line)).count();
    lines().next().is_some_and(is_acpc_line) || logged > 0 && 2 * logged >= lines().count()
}

/// Opens a log for a job that wants whole hands, showdowns, or the hole cards as deals.
pub fn open(mut input: Uncut, request: &Request<'_>, part: HistoryPart) -> Result<OpenedInput, FileError> {
    input.peek(SURVEYED);
    let head = input.head();
    let (game, fit) = match &request.reading.acpc_game {
        Some(game) => (game.clone(), Fit::All),
        None if head.len() < SURVEYED => assumed::game(head),
        None => assumed::game(lines::whole_within(head, SURVEYED).unwrap_or_default()),
    };
    let advice = format!(
        "the competition's order of play, equal stacks and steady blinds; for another game, give its definition with {}",
        (request.reading.spell_setting)("acpc_game")
    );
    let note = (fit == Fit::Most && part == HistoryPart::Whole
        || fit != Fit::All && part == HistoryPart::Cards)
        .then(|| format!("some hands do not fit {advice}"));
    // Skip any title lines above the first hand.
    let mut rest = head;
    while let (line, length @ 1..) = lines::first(rest)
        && length < rest.len()
        && !line.contains(&b'|')
        && !is_state(text_of(line))
    {
        rest = &rest[length..];
    }
    let mut titles = vec![0; head.len() - rest.len()];
    input.read_exact(&mut titles).map_err(|cause| input.read_error(cause))?;
    Ok(OpenedInput {
        source: input.cut(Cut::LINES)?,
        format: Box::new(Log { game, fit, advice, part }),
        lines_before: lines::count(&titles),
        note,
    })
}

struct Log {
    game: AcpcGame,
    fit: Fit,
    /// A message that says which game was assumed, and how to specify another.
    advice: String,
    part: HistoryPart,
}

impl InputFormat for Log {
    fn read(&self, chunk: &[u8], scan: &mut Scan<'_>) {
        let (mut hand, mut showdown) = (History::default(), LoggedShowdown::default());
        for line in lines::split(chunk) {
            if let Err(too_long) = lines::check_length(line) {
                return scan.fail(&too_long.into());
            }
            if !is_state(text_of(line)) && (is_remark(line) || is_acpc_line(line)) {
                scan.skip_line();
            } else if let Err(fault) = self.read_hand(text_of(line), &mut hand, &mut showdown, scan) {
                scan.bad_line(&fault);
            }
            if !scan.goes_on() {
                return;
            }
        }
    }
}

impl Log {
    #[inline(always)]
    fn read_hand(
        &self,
        line: &[u8],
        hand: &mut History,
        showdown: &mut LoggedShowdown,
        scan: &mut Scan<'_>,
    ) -> Result<(), Fault> {
        replay::hand(&self.game, &decoded(line), hand).map_err(Fault::History)?;
        let misfit = |what| Err(Fault::History(format!("{what} does not fit {}", self.advice)));
        match self.part {
            // The hole cards do not depend on who folded, so they are valid even if the game does not fit.
            HistoryPart::Cards => return self.deal(hand, scan),
            _ if self.fit == Fit::None => return misfit("the log"),
            HistoryPart::Whole | HistoryPart::Shown => scan.history(hand),
            _ => {
                showdown.read(hand, scan.request.reading.game).map_err(Fault::History)?;
                // The folds were inferred from the order of play, and a showdown has no other way to check them.
                if scan.request.reading.acpc_game.is_none() && assumed::has_wrong_fold(hand) {
                    return misfit("this hand");
                }
                scan.record(1, Record::Logged(showdown));
            }
        }
        Ok(())
    }

    /// Passes the hand's hole cards to the job as a deal. The board is left out, because how much of it is seen
    /// depends on the play.
    fn deal(&self, hand: &History, scan: &mut Scan<'_>) -> Result<(), Fault> {
        let (mut ids, mut seat_ends) = (ArrayVec::<u8, 63>::new(), 0);
        for seat in &hand.seats {
            if seat.hole.is_empty() || seat.hole.contains(&None) {
                return Err(Fault::HiddenCards);
            }
            for card in seat.hole.iter().flatten().copied().map(Card::id) {
                ids.try_push(card).or(Err(Fault::TooManyCards(ids.capacity())))?;
            }
            seat_ends |= 1 << ids.len();
        }
        let shape = Shape::new(seat_ends, ids.len());
        shape.check(&ids, scan.request.reading.rules().deck(), false)?;
        if let Some(reason) = hand.impossible.clone().filter(|_| hand.has_card_twice) {
            return Err(Fault::History(reason));
        }
        scan.request.admit(shape)?;
        if self.fit != Fit::None {
            scan.aside(Record::Play(hand));
        }
        scan.deal(shape, &ids);
        Ok(())
    }
}

/// Calls `visit` for each hand in `text`, and skips the lines that do not parse.
fn each_hand(text: &[u8], game: &AcpcGame, mut visit: impl FnMut(&History)) {
    let mut hand = History::default();
    for line in lines::split(text) {
        if replay::hand(game, &decoded(text_of(line)), &mut hand).is_ok() {
            visit(&hand);
        }
    }
}
