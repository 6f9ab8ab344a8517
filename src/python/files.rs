//! Judging files, whole or a byte range at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::ValueEnum;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use super::streams::{Sink, Stream};
use super::{interruptible, invalid};
use crate::cards::text::printable;
use crate::cli::output::Output;
use crate::corpus::Input;
use crate::judging::{self, Style};
use crate::records::{self, Delimiter, Error, Event, Kind, OnError, Reading};

#[derive(FromPyObject)]
pub struct Options {
    rules: String,
    multi_deck: bool,
    columns: Option<String>,
    on_error: String,
    threads: Option<i64>,
}

impl Options {
    /// Files are read, not mapped: a mapped file that shrank would kill the interpreter.
    fn reading(&self) -> PyResult<Reading> {
        let mut reading = Reading {
            multi_deck: self.multi_deck,
            columns: self.columns.as_deref().map(str::parse).transpose().map_err(invalid)?,
            on_error: OnError::from_str(&self.on_error, false)
                .map_err(|_| invalid("on_error must be \"stop\", \"mark\" or \"skip\""))?,
            ..Reading::new(super::rules(&self.rules)?)
        };
        reading.access.threads = super::threads(self.threads)?;
        Ok(reading)
    }
}

/// What came of an input, as the fields of Python's `Part`. Its messages leave out the file, whose
/// name, like the lines before a part, only Python knows.
#[derive(Default, IntoPyObject)]
pub struct Judged {
    /// The totals of `black`, `white`, `tie` and `errors`.
    counts: [u64; 4],
    lines: u64,
    notes: Vec<(Option<u64>, String)>,
    bad_lines: Vec<(u64, String)>,
    fatal: Option<(u64, String)>,
}

fn judge(input: Input, reading: &Reading, out: Option<&mut (dyn Write + Send)>) -> Result<Judged, Error> {
    let (file, judged) = (input.name(), Mutex::new(Judged::default()));
    let listener = |event: Event<'_>| {
        let mut judged = judged.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Lines(count) => judged.lines = count,
            Event::Note(note) => judged.notes.push(line_and_words(note, &file)),
            Event::BadLine(bad) => judged.bad_lines.push((bad.line, bad.cause())),
            _ => {}
        }
    };
    let style = Style { totals_only: out.is_none(), ..Style::default() };
    let outcome =
        judging::judge(vec![input], reading, style, false, out.unwrap_or(&mut io::sink()), &listener);
    let mut judged = judged.into_inner().unwrap_or_else(PoisonError::into_inner);
    match outcome {
        Ok(totals) => judged.counts = [totals.black, totals.white, totals.tie, totals.errors],
        Err(Error::Line(bad)) => judged.fatal = Some((bad.line, bad.cause())),
        Err(other) => return Err(other),
    }
    Ok(judged)
}

/// Takes apart a note that may begin `FILE:LINE: ` or `FILE: `.
fn line_and_words(note: &str, file: &str) -> (Option<u64>, String) {
    let placed = note.strip_prefix(&format!("{}:", printable(file))).unwrap_or(note);
    match placed.split_once(": ").map(|(line, words)| (line.parse(), words)) {
        Some((Ok(line), words)) => (Some(line), words.to_owned()),
        _ => (None, placed.trim_start().to_owned()),
    }
}

fn raise(error: Error) -> PyErr {
    match error {
        Error::Line(bad) => invalid(bad),
        Error::Read { file, cause } => match cause.raw_os_error() {
            // With its number, Python picks the subclass, such as `FileNotFoundError`.
            Some(number) => PyOSError::new_err((number, cause.kind().to_string(), file)),
            None => cause.into(),
        },
        Error::Write(cause) => cause.into(),
    }
}

#[pyfunction]
pub fn judge_path(
    python: Python<'_>,
    path: PathBuf,
    options: Options,
    output: Option<PathBuf>,
) -> PyResult<Judged> {
    let (input, reading) = (Input::Path(path), options.reading()?);
    let output = output.map(|path| Output::open(Some(&path), [&input])).transpose();
    let mut output = output.map_err(|error| PyOSError::new_err(format!("{error:#}")))?;
    let judged = interruptible(python, || judge(input, &reading, output.as_mut().map(|output| output as _)))?
        .map_err(raise)?;
    // Ctrl-C also ends whatever feeds a pipe, which then looks like the end of the input.
    python.check_signals()?;
    if let Some(output) = output.filter(|_| judged.fatal.is_none()) {
        output.finish("").map_err(raise)?;
    }
    Ok(judged)
}

fn judge_into(
    python: Python<'_>,
    input: Input,
    reading: &Reading,
    output: Option<Py<PyAny>>,
) -> PyResult<Judged> {
    let mut output = output.map(Sink);
    interruptible(python, || judge(input, reading, output.as_mut().map(|output| output as _)))?.map_err(raise)
}

#[pyfunction]
pub fn judge_stream(
    python: Python<'_>,
    file: Py<PyAny>,
    options: Options,
    output: Option<Py<PyAny>>,
) -> PyResult<Judged> {
    judge_into(python, Input::Reader(Box::new(Stream::new(file))), &options.reading()?, output)
}

/// Where a part begins.
#[derive(FromPyObject)]
pub enum Start {
    /// So many bytes into a local file, which is read without Python and its extra copy.
    Local(PathBuf, u64),
    /// Where a file object stands.
    Stream(Py<PyAny>),
}

/// Some bytes of a file that `survey` has seen, from the start of a line. Without a delimiter they
/// are the file's first, headings and all.
#[pyfunction]
pub fn judge_part(
    python: Python<'_>,
    start: Start,
    length: u64,
    delimiter: Option<u8>,
    options: Options,
    output: Option<Py<PyAny>>,
) -> PyResult<Judged> {
    let reading = Reading { delimiter: delimiter.map(Delimiter), ..options.reading()? };
    let file: Box<dyn Read + Send> = match start {
        Start::Local(path, offset) => {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(offset))?;
            Box::new(file)
        }
        Start::Stream(file) => Box::new(Stream::new(file)),
    };
    let bytes = Box::new(file.take(length));
    let input = if delimiter.is_some() { Input::Part(bytes) } else { Input::Reader(bytes) };
    judge_into(python, input, &reading, output)
}

/// The bytes before the first record, and its delimiter; or `None` if the file cannot be split.
#[pyfunction]
pub fn survey(python: Python<'_>, file: Py<PyAny>, options: Options) -> PyResult<Option<(u64, u8)>> {
    let (input, reading) = (Input::Reader(Box::new(Stream::new(file))), options.reading()?);
    match python.detach(|| records::survey(input, Kind::TwoHands, &reading)) {
        Ok(preamble) => Ok(preamble.map(|preamble| (preamble.bytes, preamble.dialect.delimiter.0))),
        // A file with a bad opening is judged whole, so that the error comes in its turn.
        Err(Error::Line(_)) => Ok(None),
        Err(other) => Err(raise(other)),
    }
}
