//! One run of another program: deals its input lines and grades its output.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use croupier_core::game::Seating;
use croupier_core::ranking::Rules;
use itertools::Itertools;

use super::{Checker, FIRST_LINES, Role};
use crate::checking::command::{self, CommandLimits, End, Ran};
use crate::checking::{Answers, Check, Checked, Compared, Failure, Findings, MistakeKind};
use crate::dealing::{Dealer, Spelling};
use crate::formats::Notation;
use crate::input::{FileError, Input};
use crate::output::{Format, Records, grouped};
use crate::pipeline::Corpus;

/// The output limit per input line. No real answer is nearly this long, even with its reason.
const MOST_BYTES_A_LINE: u64 = 1 << 10;

impl Checker {
    pub(super) fn round(
        &self,
        seating: Seating,
        dealer: &Dealer,
        lines: u64,
        sort: &str,
    ) -> Result<Check, FileError> {
        let cannot_run = |cause| FileError::impossible(format!("cannot run the command: {cause}"));
        let dealer = dealer.clone().spelling(self.spelling).run(&self.run);
        let folder = tempfile::tempdir().map_err(cannot_run)?;
        let input = folder.path().join("lines.txt");
        let deal =
            || dealer.write(0, lines, seating, Format::Text, File::create_new(&input).map_err(cannot_run)?);
        deal()?;
        let limits = CommandLimits {
            time: self.timeout,
            bytes: MOST_BYTES_A_LINE * lines.min(2 * FIRST_LINES).max(lines / 4),
        };
        let ran = command::run(&self.command, &folder, &input, limits, &self.run).map_err(cannot_run)?;
        self.run.check()?;
        // The command may have changed its file, or removed it.
        fs::remove_file(&input).ok();
        deal()?;

        let line = |number: u64| {
            let mut text = Vec::new();
            dealer.write(number - 1, 1, seating, Format::Text, &mut text)?;
            Ok::<_, FileError>(String::from_utf8_lossy(&text).trim_end().to_owned())
        };
        let mut graded = self.grade(seating, &input, &ran)?;
        for kind in &mut graded.kinds {
            kind.example = kind
                .lines
                .iter()
                .map(|&number| line(number))
                .process_results(|mut lines| lines.join(" against "))?;
        }
        let (failure, message) = self.failure(&ran, &graded, lines, sort).unzip();
        let speed = |time: Duration| lines as f64 / time.as_secs_f64();
        let is_cut_short = graded.unreadable.is_none() && graded.answers < lines;
        Ok(Check {
            passed: failure.is_none(),
            failure,
            message: message.unwrap_or_default(),
            role: self.role,
            game: seating.game.fitted(seating.hole, seating.board).map_err(FileError::impossible)?,
            rules: self.game.rules(),
            seed: self.seed,
            cases: lines,
            differences: graded.differences,
            explained_by: graded.explained_by,
            swapped_under: graded.swapped_under,
            unanswered: is_cut_short.then(|| line(graded.answers + 1)).transpose()?,
            lines_per_second: failure.is_none().then(|| speed(ran.time)),
            croupier_lines_per_second: failure
                .is_none()
                .then(|| self.own_time(seating, &input))
                .transpose()?
                .map(speed),
            stderr: if failure.is_some() { ran.log } else { String::new() },
            kinds: graded.kinds,
            untested: graded.untested,
            better: graded.better,
        })
    }

    fn corpus(&self, seating: Seating, input: &Path) -> Corpus<'static> {
        let notation = self.spelling.map_or(Notation::Cards, Spelling::notation);
        Corpus::new(seating.game, [input])
            .notation(notation)
            .spell_settings(self.spell_setting)
            .run(&self.run)
    }

    fn grade(&self, seating: Seating, input: &Path, ran: &Ran) -> Result<Graded, FileError> {
        let output = Input::Reader(Box::new(ran.whole_lines().map_err(FileError::Write)?));
        let (name, corpus) = (output.name(), self.corpus(seating, input));
        let answers = Answers::from(output).verdicts(self.verdicts.clone());
        let of_compared = |Compared { answers, findings, kinds, untested, better, .. }| Graded {
            untested,
            better,
            ..Graded::new(answers, findings, kinds)
        };
        let graded = match self.role {
            Role::Judge => corpus
                .expect(answers)
                .map(|Checked { verdicts, findings, kinds, .. }| Graded::new(verdicts, findings, kinds)),
            Role::Showdown => corpus.expect_showdown(answers).map(of_compared),
            Role::Rank => corpus.expect_rank(answers).map(of_compared),
        };
        let unreadable = match graded {
            Err(FileError::Line(bad)) if bad.file() == name => {
                format!("in line {} of its output, {}", bad.line(), bad.cause())
            }
            Err(FileError::Read { file, cause }) if file == name => {
                format!("its output is not text: {cause}")
            }
            graded => return graded,
        };
        Ok(Graded { unreadable: Some(unreadable), ..Graded::default() })
    }

    /// Returns the most serious failure, if any, and a message that begins with its name.
    fn failure(&self, ran: &Ran, graded: &Graded, lines: u64, sort: &str) -> Option<(Failure, String)> {
        let &Graded { answers, differences, ref unreadable, .. } = graded;
        let ([given, wrong], all) =
            ([answers, differences].map(grouped), format!("{} {sort}", grouped(lines)));
        let so_far = unreadable.as_ref().map_or(format!("it answered {given} of {all}"), String::clone);
        let why = unreadable.as_ref().map_or(String::new(), |why| format!("; {why}"));
        let first_wrong = graded.kinds.iter().map(|kind| kind.lines[0]).min();
        let shifted = first_wrong.map_or(String::new(), |line| {
            format!(
                " They go wrong from line {line}: a blank, missing or extra line there would shift the rest."
            )
        });
        Some(match ran.end {
            End::OutOfTime | End::Cancelled => {
                let (seconds, setting) = (self.timeout.as_secs_f64(), (self.spell_setting)("timeout"));
                (
                    Failure::Hung,
                    format!(
                        "Hung: it timed out after {seconds} s; {so_far}. If it is only slow, raise {setting}."
                    ),
                )
            }
            End::Exited(status) if !status.success() => {
                (Failure::Crashed, format!("Crashed: it ended with {status}; {so_far}."))
            }
            End::OutOfBytes => (
                Failure::TooManyAnswers,
                format!("Too many answers: it was stopped after far more output than {all} call for{why}."),
            ),
            _ if unreadable.is_some() => (Failure::Unreadable, format!("Unreadable: {so_far}.")),
            _ if answers < lines => (Failure::TooFewAnswers, format!("Too few answers: {so_far}.{shifted}")),
            _ if answers > lines => {
                (Failure::TooManyAnswers, format!("Too many answers: it gave {given} for {all}.{shifted}"))
            }
            _ if differences > 0 => (Failure::Wrong, format!("Wrong: it differs on {wrong} of {all}.")),
            _ => return None,
        })
    }

    fn own_time(&self, seating: Seating, input: &Path) -> Result<Duration, FileError> {
        let corpus = self.corpus(seating, input).run(&self.run.clone().threads(1));
        let (started, text) = (Instant::now(), Records::new(io::sink(), Format::Text));
        match self.role {
            Role::Judge => corpus.judge(text).map(drop),
            Role::Showdown => corpus.showdown(text).map(drop),
            Role::Rank => corpus.rank(Records::none()).map(drop),
        }?;
        Ok(started.elapsed())
    }
}

/// The result of grading one run, in a form that is common to all three roles.
#[derive(Default)]
struct Graded {
    answers: u64,
    differences: u64,
    explained_by: Option<Rules>,
    swapped_under: Option<Rules>,
    kinds: Vec<MistakeKind>,
    untested: Vec<&'static str>,
    better: Option<&'static str>,
    /// Why the answers could not be read.
    unreadable: Option<String>,
}

impl Graded {
    fn new<D>(
        answers: u64,
        Findings { differences, explained_by, swapped_under, .. }: Findings<D>,
        kinds: Vec<MistakeKind>,
    ) -> Graded {
        Graded { answers, differences, explained_by, swapped_under, kinds, ..Graded::default() }
    }
}
