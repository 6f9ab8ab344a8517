//! Reads another program's answers, one per line.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use croupier_core::quote::excerpt;

use super::Verdicts;
use crate::formats::{Event, is_empty_or_comment};
use crate::input::{Access, BadLine, Chunk, Cut, FileError, Input, Uncut, lines};
use crate::pipeline::{Corpus, Origin};

/// Another program's answers, one per line, with an optional header. A path or an [`Input`] converts into this.
#[derive(Debug)]
pub struct Answers {
    input: Input,
    pub(super) verdicts: Option<Verdicts>,
}

impl Answers {
    /// Sets the program's own words for a win by the first hand, a win by the second hand, and a tie.
    #[must_use]
    pub fn verdicts(self, verdicts: Option<Verdicts>) -> Answers {
        Answers { verdicts, ..self }
    }
}

impl<I: Into<Input>> From<I> for Answers {
    fn from(input: I) -> Answers {
        Answers { input: input.into(), verdicts: None }
    }
}

/// A parser for the answer lines of one kind of program.
pub trait AnswerParser: Send + Sync + 'static {
    type Answer: Send + 'static;

    /// The fast path for the most common form of answer. If `text` begins with one, returns the answer and the length
    /// of its line.
    #[inline(always)]
    fn usual(&self, _text: &[u8]) -> Option<(Self::Answer, usize)> {
        None
    }

    fn read(&self, line: &[u8]) -> Option<Self::Answer>;

    /// Describes a valid answer, to follow "is not" in an error message. For example: `a verdict: expected ...`.
    fn wanted(&self) -> String;
}

/// Reads and parses answers ahead of the check, on its own threads.
pub struct AnswerReader<A> {
    file: String,
    runs: Receiver<Result<Parsed<A>, FileError>>,
    run: Vec<A>,
    used: usize,
    given: u64,
}

impl<A: Send + 'static> AnswerReader<A> {
    pub fn open(
        Answers { input, .. }: Answers,
        vocabulary: impl AnswerParser<Answer = A>,
        corpus: &mut Corpus<'_>,
    ) -> Result<AnswerReader<A>, FileError> {
        let is_stdin = |input: &Input| matches!(input, Input::Stdin);
        if is_stdin(&input) && corpus.inputs.iter().any(is_stdin) {
            return Err(FileError::impossible(
                "the cards and the answers cannot both come from standard input",
            ));
        }
        // Use small chunks, since each chunk's cards stay in memory until its answers are compared.
        corpus.access = corpus.access.with_chunks_up_to(512 << 10);
        // Answers are less than half as long as deals, so they get half the threads. They are read rather than
        // memory-mapped, so that the error for a mapped file that shrinks never names the wrong file.
        let run = corpus.access.run.clone().threads(corpus.access.run.thread_count().div_ceil(2));
        let (file, access) =
            (input.name(), Access { map: false, run, ..corpus.access.with_chunks_up_to(128 << 10) });
        let (sender, runs) = sync_channel(8);
        // If the send fails, the receiver is gone, so there is nowhere to report the error.
        let reader = move || {
            _ = send_all(input, &access, &vocabulary, &sender).map_err(|error| sender.send(Err(error)).ok())
        };
        std::thread::Builder::new().spawn(reader).map_err(|cause| FileError::read(&file, cause))?;
        Ok(AnswerReader { file, runs, run: Vec::new(), used: 0, given: 0 })
    }

    /// Returns up to `most` of the next answers. The slice is empty only at the end of the input.
    pub fn take(&mut self, most: usize, origin: Option<Origin<'_>>) -> Result<&[A], FileError> {
        while self.used == self.run.len() {
            let Ok(parsed) = self.runs.recv() else { return Ok(&[]) };
            let Parsed { answers, header, .. } = parsed?;
            if let Some((Origin { listener, .. }, (line, text))) = origin.zip(header) {
                let text = &format!("skipped the header \"{text}\"");
                listener(Event::Note { file: &self.file, line: Some(line), text });
            }
            (self.run, self.used) = (answers, 0);
        }
        let start = self.used;
        self.used += most.min(self.run.len() - start);
        self.given += (self.used - start) as u64;
        Ok(&self.run[start..self.used])
    }

    /// Like [`AnswerReader::take`], but fills `answers` with exactly `count` answers, unless the input ends first.
    pub fn take_all(
        &mut self,
        count: usize,
        origin: Origin<'_>,
        answers: &mut Vec<A>,
    ) -> Result<(), FileError>
    where
        A: Copy,
    {
        answers.clear();
        while answers.len() < count
            && let some @ [_, ..] = self.take(count - answers.len(), Some(origin))?
        {
            answers.extend_from_slice(some);
        }
        Ok(())
    }

    /// Reads the remaining answers and returns the total number. `marked` is how many of the `cases` were bad lines. It
    /// is an error if there were no good lines and no missing or extra answers, since nothing was checked.
    pub fn finish(mut self, cases: u64, marked: u64) -> Result<u64, FileError> {
        while !self.take(usize::MAX, None)?.is_empty() {}
        if cases == self.given && cases == marked {
            return Err(FileError::impossible("nothing was checked: the input has no line of cards"));
        }
        Ok(self.given)
    }
}

struct Parsed<A> {
    answers: Vec<A>,
    lines: u64,
    /// The number and text of the first line that is not an answer, if it comes before every answer.
    header: Option<(u64, String)>,
    /// The text of any other line that is not an answer. Such a line stops the reading.
    fault: Option<String>,
}

impl<A> Default for Parsed<A> {
    fn default() -> Parsed<A> {
        Parsed { answers: Vec::new(), lines: 0, header: None, fault: None }
    }
}

fn send_all<V: AnswerParser>(
    input: Input,
    access: &Access,
    vocabulary: &V,
    sender: &SyncSender<Result<Parsed<V::Answer>, FileError>>,
) -> Result<(), FileError> {
    let (file, mut lines, mut header, mut has_answers) = (input.name(), 0, None, false);
    // If two lines at the top are not answers, either may be the bad one, so the error names both.
    let unread = |header: Option<(u64, String)>, bad: (u64, String)| {
        let nor =
            header.as_ref().map_or(String::new(), |_| format!(". Nor is \"{}\" in line {}", bad.1, bad.0));
        let ((line, text), wanted) = (header.unwrap_or(bad), vocabulary.wanted());
        FileError::from(BadLine::new(&file, line, format_args!("\"{text}\" is not {wanted}{nor}")))
    };
    let mut source = Uncut::open(input, access)?.cut(Cut::LINES)?;
    access.run.try_in_order(
        |stop| source.next(stop),
        |chunk: Chunk, parsed: &mut Parsed<V::Answer>| *parsed = parse(&chunk, vocabulary),
        |parsed| {
            let mut parsed = std::mem::take(parsed);
            if let Some((line, text)) = parsed.header.take() {
                if has_answers || header.is_some() {
                    return Err(unread(header.take(), (lines + line, text)));
                }
                header = Some((lines + line, text));
            }
            (lines, has_answers) = (lines + parsed.lines, has_answers || !parsed.answers.is_empty());
            let (fault, last) = (parsed.fault.take(), lines);
            parsed.header = header.take_if(|_| has_answers);
            sender.send(Ok(parsed)).map_err(|_| FileError::Cancelled)?;
            fault.map_or(Ok(()), |text| Err(unread(header.take(), (last, text))))
        },
    )?;
    // A supposed header with no answer below it is a bad line.
    header.map_or(Ok(()), |line| Err(unread(None, line)))
}

fn parse<V: AnswerParser>(mut text: &[u8], vocabulary: &V) -> Parsed<V::Answer> {
    let mut parsed = Parsed { answers: Vec::with_capacity(text.len() / 12 + 1), ..Parsed::default() };
    while !text.is_empty() && parsed.fault.is_none() {
        parsed.lines += 1;
        if let Some((answer, length)) = vocabulary.usual(text) {
            parsed.answers.push(answer);
            text = &text[length..];
            continue;
        }
        let (line, length) = lines::first(text);
        text = &text[length..];
        let is_whole = lines::check_length(line).is_ok();
        match vocabulary.read(line) {
            _ if !is_whole => parsed.fault = Some(excerpt(line)),
            Some(answer) => parsed.answers.push(answer),
            // A null (`""`) counts as an answer of `Error`, so that later answers stay aligned with their lines.
            None if line.trim_ascii() == b"\"\"" => parsed.answers.extend(vocabulary.read(b"Error")),
            None if is_empty_or_comment(line) => {}
            None if parsed.answers.is_empty() && parsed.header.is_none() => {
                parsed.header = Some((parsed.lines, excerpt(line)))
            }
            None => parsed.fault = Some(excerpt(line)),
        }
    }
    parsed
}
