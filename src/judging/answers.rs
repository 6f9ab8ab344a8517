//! Another program's verdicts, one a line.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::Verdict;
use crate::cards::text;
use crate::formats::is_passed_over;
use crate::input::{Access, BadLine, Cut, FileError, Input, Uncut, lines};
use crate::quote::excerpt;

/// A verdict as a byte, so that runs of them compare at once.
pub type Code = u8;
/// The line says `Error.`, as `--on-error mark` writes.
pub const ERROR: Code = 3;

pub fn verdict(code: Code) -> Option<Verdict> {
    [Verdict::Black, Verdict::White, Verdict::Tie].get(usize::from(code)).copied()
}

const SPELLINGS: [(&str, Code); 8] = [
    ("black wins", Verdict::Black as Code),
    ("white wins", Verdict::White as Code),
    ("ties", Verdict::Tie as Code),
    ("tie", Verdict::Tie as Code),
    ("left", Verdict::Black as Code),
    ("right", Verdict::White as Code),
    ("none", Verdict::Tie as Code),
    ("error", ERROR),
];

/// Reads ahead of the judge, on threads of its own.
pub struct Answers {
    runs: Receiver<Result<Vec<Code>, FileError>>,
    run: Vec<Code>,
    used: usize,
}

impl Answers {
    pub fn open(input: Input, access: &Access) -> Result<Answers, FileError> {
        // Verdicts are less than half as long as showdowns. They are read rather than mapped, so that a
        // file that shrinks is never the wrong one named.
        let run = access.run.clone().threads(access.run.thread_count().div_ceil(2));
        let (file, access) =
            (input.name(), Access { map: false, run, ..access.with_chunks_up_to(256 << 10) });
        let (sender, runs) = sync_channel(8);
        // Nobody is left to tell if the sending fails.
        let reader = move || send_all(input, &access, &sender).or_else(|error| sender.send(Err(error)));
        std::thread::Builder::new().spawn(reader).map_err(|cause| FileError::read(&file, cause))?;
        Ok(Answers { runs, run: Vec::new(), used: 0 })
    }

    /// The next verdicts: at most `most`, and none only at the end.
    pub fn take(&mut self, most: usize) -> Result<&[Code], FileError> {
        while self.used == self.run.len() {
            let Ok(run) = self.runs.recv() else { return Ok(&[]) };
            (self.run, self.used) = (run?, 0);
        }
        let start = self.used;
        self.used += most.min(self.run.len() - start);
        Ok(&self.run[start..self.used])
    }
}

#[derive(Default)]
struct Parsed {
    codes: Vec<Code>,
    lines: u64,
    fault: Option<String>,
}

fn send_all(
    input: Input,
    access: &Access,
    sender: &SyncSender<Result<Vec<Code>, FileError>>,
) -> Result<(), FileError> {
    let (file, mut lines) = (input.name(), 0);
    let mut source = Uncut::open(input, access)?.cut(Cut::LINES)?;
    access.run.try_in_order(
        |stop| source.next(stop),
        |chunk, parsed: &mut Parsed| *parsed = parse(&chunk),
        |parsed| {
            let parsed = std::mem::take(parsed);
            lines += parsed.lines;
            sender.send(Ok(parsed.codes)).map_err(|_| FileError::Cancelled)?;
            parsed.fault.map_or(Ok(()), |cause| Err(BadLine::new(&file, lines, cause).into()))
        },
    )
}

fn parse(mut text: &[u8]) -> Parsed {
    let mut parsed = Parsed { codes: Vec::with_capacity(text.len() / 12 + 1), ..Parsed::default() };
    while !text.is_empty() && parsed.fault.is_none() {
        parsed.lines += 1;
        // Who wins is a coin toss, so the usual lines are told apart without a branch.
        let (black, white) = (text.starts_with(b"Black wins.\n"), text.starts_with(b"White wins.\n"));
        if u8::from(black) + u8::from(white) == 1 {
            parsed.codes.push(Code::from(white));
            text = &text[12..];
            continue;
        }
        let (line, length) = lines::first(text);
        text = &text[length..];
        match (lines::check_length(line), code(line)) {
            (Err(too_long), _) => parsed.fault = Some(too_long.to_string()),
            (_, Some(code)) => parsed.codes.push(code),
            _ if is_passed_over(line) => {}
            _ => {
                let expected = "Black wins, White wins, Tie, left, right or none";
                parsed.fault = Some(format!("\"{}\" is not a verdict: expected {expected}", excerpt(line)));
            }
        }
    }
    parsed
}

fn code(mut line: &[u8]) -> Option<Code> {
    while let (text::Token::Gap | text::Token::Quote(_), length) =
        line.first().map(|_| text::leading_token(line))?
    {
        line = &line[length..];
    }
    SPELLINGS.iter().find_map(|&(spelling, code)| {
        let mut rest = line;
        for word in spelling.split(' ') {
            let (start, after) = rest.trim_ascii_start().split_at_checked(word.len())?;
            let is_whole_word = !after.first().is_some_and(u8::is_ascii_alphanumeric);
            rest = (start.eq_ignore_ascii_case(word.as_bytes()) && is_whole_word).then_some(after)?;
        }
        Some(code)
    })
}
