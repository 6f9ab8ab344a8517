//! Judging files, whole or a byte range at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::ValueEnum;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use super::streams::{Sink, Stream};
use super::{interruptible, invalid};
use crate::cli::output::Output;
use crate::corpus::Input;
use crate::judging::{self, Style};
use crate::records::{self, Delimiter, Error, Event, Kind, OnError, Reading};

pyo3::create_exception!(croupier._native, LineError, PyValueError, "A bad line's number, and the cause.");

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

/// The totals of `black`, `white`, `tie` and `errors`; the number of lines; and the first bad ones.
type Judged = ([u64; 4], u64, Vec<(u64, String)>);

fn judge(input: Input, reading: &Reading, out: Option<&mut (dyn Write + Send)>) -> Result<Judged, Error> {
    let heard = Mutex::new((0, Vec::new()));
    let listener = |event: Event<'_>| {
        let (lines, bad_lines) = &mut *heard.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Lines(count) => *lines = count,
            Event::BadLine(bad) => bad_lines.push((bad.line, bad.cause())),
            _ => {}
        }
    };
    let style = Style { totals_only: out.is_none(), ..Style::default() };
    let totals =
        judging::judge(vec![input], reading, style, false, out.unwrap_or(&mut io::sink()), &listener)?;
    let (lines, bad_lines) = heard.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(([totals.black, totals.white, totals.tie, totals.errors], lines, bad_lines))
}

fn raise(error: Error) -> PyErr {
    match error {
        Error::Line(bad) => LineError::new_err((bad.line, bad.cause())),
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
    output.map_or(Ok(()), |output| output.finish("")).map_err(raise)?;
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

/// Some bytes of a file that `survey` has seen, from the start of a line.
#[pyfunction]
pub fn judge_part(
    python: Python<'_>,
    start: Start,
    length: u64,
    delimiter: u8,
    options: Options,
    output: Option<Py<PyAny>>,
) -> PyResult<Judged> {
    let reading = Reading { delimiter: Some(Delimiter(delimiter)), ..options.reading()? };
    let file: Box<dyn Read + Send> = match start {
        Start::Local(path, offset) => {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(offset))?;
            Box::new(file)
        }
        Start::Stream(file) => Box::new(Stream::new(file)),
    };
    judge_into(python, Input::Part(Box::new(file.take(length))), &reading, output)
}

/// The bytes and the lines before the first record, and its delimiter; or `None` if the file cannot be split.
#[pyfunction]
pub fn survey(python: Python<'_>, file: Py<PyAny>, options: Options) -> PyResult<Option<(u64, u64, u8)>> {
    let reading = options.reading()?;
    let preamble = python
        .detach(|| records::survey(Input::Reader(Box::new(Stream::new(file))), Kind::TwoHands, &reading))
        .map_err(raise)?;
    Ok(preamble.map(|preamble| (preamble.bytes, preamble.lines, preamble.dialect.delimiter.0)))
}
