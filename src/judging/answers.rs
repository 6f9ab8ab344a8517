//! Another program's verdicts, one a line.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::Verdict;
use crate::cards::text;
use crate::corpus::{self, Access, Input, Source, lines};
use crate::records::{Error, Fault, is_passed_over};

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
    runs: Receiver<Result<Vec<Code>, Error>>,
    run: Vec<Code>,
    used: usize,
}

impl Answers {
    pub fn open(input: Input, access: Access) -> Result<Answers, Error> {
        let file = input.name();
        let access = Access { chunk_size: access.chunk_size.min(256 << 10), ..access };
        let (sender, runs) = sync_channel(8);
        let name = file.clone();
        let reader = move || {
            if let Err(Some(error)) = send_all(input, access, &name, &sender) {
                // Nobody is left to tell if this fails.
                sender.send(Err(error)).ok();
            }
        };
        std::thread::Builder::new().spawn(reader).map_err(|cause| Error::read(&file, cause))?;
        Ok(Answers { runs, run: Vec::new(), used: 0 })
    }

    /// The next verdicts: at most `most`, and none only at the end.
    pub fn take(&mut self, most: usize) -> Result<&[Code], Error> {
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
    fault: Option<Fault>,
    failure: Option<std::io::Error>,
}

/// Fails with `None` once nobody listens.
fn send_all(
    input: Input,
    access: Access,
    file: &str,
    sender: &SyncSender<Result<Vec<Code>, Error>>,
) -> Result<(), Option<Error>> {
    let mut source = Source::open(input, access).map_err(|cause| Error::read(file, cause))?;
    let mut lines = 0;
    corpus::in_order(
        access.threads.div_ceil(2),
        |stop| source.next(stop).transpose(),
        |chunk, parsed: &mut Parsed| match chunk {
            Ok(chunk) => *parsed = parse(&chunk),
            Err(cause) => parsed.failure = Some(cause),
        },
        |parsed| {
            let parsed = std::mem::take(parsed);
            lines += parsed.lines;
            sender.send(Ok(parsed.codes)).map_err(|_| None)?;
            let error = parsed.failure.map(|cause| Error::read(file, cause));
            error
                .or(parsed.fault.map(|fault| Error::line(file, lines, fault)))
                .map_or(Ok(()), |error| Err(Some(error)))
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
        match code(line) {
            _ if line.len() > lines::LONGEST => parsed.fault = Some(Fault::TooLong(text::excerpt(line))),
            Some(code) => parsed.codes.push(code),
            None if is_passed_over(line) => {}
            None => parsed.fault = Some(Fault::NotAVerdict(text::excerpt(line))),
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
