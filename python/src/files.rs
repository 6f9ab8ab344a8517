//! Runs jobs on whole files, or on one byte range of a file at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use croupier::{
    AcpcGame, Answers, Asked, Audit, Checked, Compared, Corpus, Event, FileError, Format, Input, Judged,
    Output, Ranked, Records, Run, Wins,
};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::questions::QuestionTexts;
use crate::streams::{Sink, Stream};
use crate::waiting::abandonable;
use crate::{GameOptions, invalid, keyword, one_of, parsed, report};

#[derive(FromPyObject)]
pub struct Options {
    played: GameOptions,
    multi_deck: bool,
    columns: Option<String>,
    on_error: String,
    threads: Option<i64>,
    notation: String,
    format: Option<String>,
    explain: bool,
    delimiter: Option<char>,
    verdicts: Option<String>,
    acpc_game: Option<PathBuf>,
    keep_copies: bool,
    skip_lines: Option<u64>,
    questions: Option<QuestionTexts>,
}

impl Options {
    /// Builds the corpus for `input`. Files are never memory-mapped, because a mapped file that shrank would
    /// kill the interpreter.
    fn corpus(&self, input: Input) -> PyResult<(Corpus<'static>, Run)> {
        let run = crate::run(self.threads)?;
        let corpus = Corpus::new(self.played.game()?, [input])
            .multi_deck(self.multi_deck)
            .columns(parsed(self.columns.as_deref())?)
            .delimiter(self.delimiter.map(u8::try_from).transpose().map_err(invalid)?)
            .on_error(one_of("on_error", &self.on_error)?)
            .notation(one_of("notation", &self.notation)?)
            .acpc_game(self.acpc_game.as_ref().map(AcpcGame::read).transpose().map_err(raise)?)
            .keep_copies(self.keep_copies)
            .skip_lines(self.skip_lines)
            .spell_settings(keyword);
        Ok((corpus.run(&run), run))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Judge,
    Rank,
    Showdown,
    Audit,
    Ask,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Report {
    Judged(Judged),
    Checked(Checked),
    Compared(Compared),
    Ranked(Ranked),
    Wins(Wins),
    Audit(Audit),
    Asked(Asked),
}

/// The result of a job on one input, with the fields of Python's `Part`. Its messages omit the file name,
/// because only Python knows that name and how many lines precede the part.
#[derive(Default, Serialize)]
struct Part {
    report: Option<Report>,
    lines: u64,
    notes: Vec<(Option<u64>, String)>,
    bad_lines: Vec<(u64, String)>,
    fatal: Option<(u64, String)>,
    empty_row: Option<u64>,
}

/// Runs `job` and collects its events into a `Part`. A message about any file other than `named`, such as one
/// found in a folder, keeps its file name.
fn listen(
    corpus: Corpus<'_>,
    named: &str,
    job: impl FnOnce(Corpus<'_>) -> Result<Report, FileError>,
) -> Result<Part, FileError> {
    let heard = Mutex::new(Part::default());
    let outcome = job(corpus.on_event(|event| {
        let part = &mut *heard.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::EmptyRowsAtEnd(line) => part.empty_row = Some(line),
            Event::Ended(lines) => part.lines = lines,
            Event::Note { file, line, text } if file == named => part.notes.push((line, text.to_owned())),
            Event::Note { file, line: None, text } => part.notes.push((None, format!("{file}: {text}"))),
            Event::Note { file, line: Some(line), text } => {
                part.notes.push((None, format!("{file}:{line}: {text}")))
            }
            Event::BadLine(bad) if bad.file() == named => part.bad_lines.push((bad.line(), bad.cause())),
            Event::BadLine(bad) => part.notes.push((None, bad.to_string())),
            _ => {}
        }
    }));
    let part = heard.into_inner().unwrap_or_else(PoisonError::into_inner);
    match outcome {
        Err(FileError::Line(bad)) if bad.file() == named => {
            Ok(Part { fatal: Some((bad.line(), bad.cause())), ..part })
        }
        outcome => Ok(Part { report: Some(outcome?), ..part }),
    }
}

pub fn raise(error: FileError) -> PyErr {
    let message = error.to_string();
    match error {
        FileError::Read { file, cause, .. } | FileError::Create { file, cause, .. } => {
            match cause.raw_os_error() {
                // Given the error number, Python picks the subclass, such as `FileNotFoundError`.
                Some(number) => PyOSError::new_err((number, cause.kind().to_string(), file)),
                // Python adds the stream's name, and an exception that the stream raised passes through unchanged.
                None if file == Input::Reader(Box::new(io::empty())).name() => cause.into(),
                None => PyOSError::new_err(message),
            }
        }
        FileError::Write(cause) => cause.into(),
        _ => invalid(message),
    }
}

/// Runs `job` on the file at `path`. If `theirs` is given, the job checks the answers in that file.
#[pyfunction]
pub fn read_path(
    python: Python<'_>,
    job: &str,
    path: PathBuf,
    theirs: Option<PathBuf>,
    options: Options,
    output: Option<PathBuf>,
) -> PyResult<Py<PyAny>> {
    let (job, format) =
        (one_of("job", job)?, options.format.as_ref().map(|name| one_of("format", name)).transpose()?);
    let format: Format = format.or(output.as_ref().map(Format::of_file)).unwrap_or_default();
    let (corpus, run) = options.corpus(path.clone().into())?;
    let verdicts = parsed(options.verdicts.as_deref())?;
    let theirs = theirs.map(|path| Answers::from(path).verdicts(verdicts));
    let questions = options.questions.as_ref().map(QuestionTexts::parsed).transpose()?;
    let read = move || {
        let input = Input::from(path);
        let game = options.acpc_game.map(Input::from);
        let open = |output: PathBuf| Output::open(Some(&output), game.iter().chain([&input]), |_| {});
        let output = output.map(open).transpose()?;
        let mut output = if job == Job::Rank { output } else { output.map(Output::for_text).transpose()? };
        if output.as_ref().is_some_and(Output::is_array) && format != Format::Text {
            return Err(FileError::Impossible("a .npy file has its own format, so leave out format=".into()));
        }
        let part = listen(corpus, &input.name(), |corpus| {
            let records = match &mut output {
                Some(array) if array.is_array() => return corpus.rank_to_array(array).map(Report::Ranked),
                Some(text) => Records::new(text, format).explain(options.explain),
                None => Records::none(),
            };
            match (job, theirs) {
                (Job::Judge, None) => corpus.judge(records).map(Report::Judged),
                (Job::Judge, Some(theirs)) => corpus.expect(theirs).map(Report::Checked),
                (Job::Rank, Some(theirs)) => corpus.expect_rank(theirs).map(Report::Compared),
                (Job::Showdown, Some(theirs)) => corpus.expect_showdown(theirs).map(Report::Compared),
                (Job::Rank, None) => corpus.rank(records).map(Report::Ranked),
                (Job::Showdown, None) => corpus.showdown(records).map(Report::Wins),
                (Job::Ask, _) => {
                    let questions =
                        questions.ok_or_else(|| FileError::Impossible("no question was given".into()))?;
                    corpus.ask(&questions, records).map(Report::Asked)
                }
                (Job::Audit, _) => corpus.audit().map(Report::Audit),
            }
        })?;
        Ok((part, output))
    };
    let (part, output) = abandonable(python, &run, read)?.map_err(raise)?;
    // Ctrl-C also kills the process that feeds a pipe, which then looks like a normal end of input.
    python.check_signals()?;
    if let Some(output) = output.filter(|_| part.fatal.is_none()) {
        abandonable(python, &run, || output.finish(""))?.map_err(raise)?;
    }
    report(python, &part)
}

fn judge_into(
    python: Python<'_>,
    input: Input,
    delimiter: Option<u8>,
    options: &Options,
    output: Option<Py<PyAny>>,
) -> PyResult<Py<PyAny>> {
    let (name, (corpus, run)) = (input.name(), options.corpus(input)?);
    let records = output.map_or_else(Records::none, |output| Records::new(Sink(output), Format::Text));
    let corpus = if delimiter.is_some() { corpus.delimiter(delimiter) } else { corpus };
    let judge = move || listen(corpus, &name, |corpus| corpus.judge(records).map(Report::Judged));
    report(python, &abandonable(python, &run, judge)?.map_err(raise)?)
}

#[pyfunction]
pub fn judge_stream(
    python: Python<'_>,
    file: Py<PyAny>,
    options: Options,
    output: Option<Py<PyAny>>,
) -> PyResult<Py<PyAny>> {
    judge_into(python, Input::Reader(Box::new(Stream::new(file))), None, &options, output)
}

/// Where a part of a file begins.
#[derive(FromPyObject)]
pub enum Start {
    /// A byte offset in a local file. The file is read directly, which avoids Python's extra copy.
    Local(PathBuf, u64),
    /// The current position of a Python file object.
    Stream(Py<PyAny>),
}

/// Judges `length` bytes of a file that `survey` has examined, beginning at the start of a line. If
/// `delimiter` is `None`, the bytes are the start of the file and include any header lines.
#[pyfunction]
pub fn judge_part(
    python: Python<'_>,
    start: Start,
    length: u64,
    delimiter: Option<u8>,
    options: Options,
    output: Option<Py<PyAny>>,
) -> PyResult<Py<PyAny>> {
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
    judge_into(python, input, delimiter, &options, output)
}

/// Returns the byte offset of the first record and the field delimiter, or `None` if the file cannot be split.
#[pyfunction]
pub fn survey(python: Python<'_>, file: Py<PyAny>, options: Options) -> PyResult<Option<(u64, u8)>> {
    let (corpus, _) = options.corpus(Input::Reader(Box::new(Stream::new(file))))?;
    match python.detach(|| corpus.survey()) {
        Ok(survey) => Ok(survey.map(|survey| (survey.first_record, survey.delimiter))),
        // A file with a bad line near its start is judged unsplit, so that the error is reported in order.
        Err(FileError::Line(_)) => Ok(None),
        Err(other) => Err(raise(other)),
    }
}
