//! Dealing lines for another program, running it, and judging what it says.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::command::{self, End, Limits, Ran};
use super::{Answers, Check, Checked, Compared, Failure, Findings, Kind, Verdicts};
use crate::dealing::{Dealer, Spelling};
use crate::formats::Notation;
use crate::game::{Game, Seating};
use crate::input::{FileError, Input};
use crate::output::{Format, Records, grouped};
use crate::pipeline::Corpus;
use crate::ranking::Rules;
use crate::run::Run;

/// Of tricky lines, and of the first random ones.
const FIRST_LINES: u64 = 20_000;
const MOST_LINES: u64 = 2_000_000;
/// The random lines grow tenfold until the command takes this long over them.
const LONG_ENOUGH: Duration = Duration::from_millis(300);
/// No answer is nearly so long, even with its reason.
const MOST_BYTES_A_LINE: u64 = 1 << 10;

/// The job whose work another program does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A verdict for each line of two five-card hands
    #[default]
    Judge,
    /// The winning seats of each deal
    Showdown,
    /// A category or a number for each hand
    Rank,
}

impl Role {
    /// That of a program which plays this game with so many seats.
    pub fn usual_for(game: Game, seats: Option<usize>) -> Role {
        match seats {
            Some(1) => Role::Rank,
            None | Some(2) if game.is_guessed() || game.name() == Game::DRAW.name() => Role::Judge,
            _ => Role::Showdown,
        }
    }

    /// Those that the command of this name has by default, where they are not the game's own.
    pub fn usual_rules(self) -> Option<Rules> {
        (self == Role::Judge).then_some(Rules::AceHigh)
    }
}

/// Finds where a shell command is wrong, or times it if it is right.
///
/// It is given tricky lines and then random ones, on its standard input and in the file that `{}` stands for.
/// However it ends, so do the processes that it started, unless they have left its process group.
///
/// ```
/// use croupier::{Checker, Failure, Role, Rules};
///
/// let check = Checker::new("sed 's/.*/Black wins./'", Role::Judge, Rules::AceHigh).check()?;
/// assert_eq!(check.failure, Some(Failure::Wrong));
/// # Ok::<(), croupier::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    command: String,
    role: Role,
    game: Game,
    seats: Option<usize>,
    spelling: Option<Spelling>,
    verdicts: Option<Verdicts>,
    timeout: Duration,
    seed: u64,
    run: Run,
    spell_setting: fn(&str) -> String,
}

impl Checker {
    /// Given just [`Rules`], a showdown is of hold'em, and other hands have five cards.
    pub fn new(command: impl Into<String>, role: Role, game: impl Into<Game>) -> Checker {
        Checker {
            command: command.into(),
            role,
            game: game.into(),
            seats: None,
            spelling: None,
            verdicts: None,
            timeout: Duration::from_secs(60),
            seed: 0,
            run: Run::new(),
            spell_setting: |name| format!("`{name}`"),
        }
    }

    /// Sets the seats of a showdown, which are two by default.
    pub fn seats(self, seats: Option<usize>) -> Checker {
        Checker { seats, ..self }
    }

    /// As [`Dealer::spelling`].
    pub fn spelling(self, spelling: Option<Spelling>) -> Checker {
        Checker { spelling, ..self }
    }

    /// As [`Answers::verdicts`].
    pub fn verdicts(self, verdicts: Option<Verdicts>) -> Checker {
        Checker { verdicts, ..self }
    }

    /// Sets how long each run of the command may take, which is a minute by default. The first has 20,000 lines.
    pub fn timeout(self, timeout: Duration) -> Checker {
        Checker { timeout, ..self }
    }

    /// Names the lines. It is 0 by default, so that a mended program meets the same ones.
    pub fn seed(self, seed: u64) -> Checker {
        Checker { seed, ..self }
    }

    /// Sets the run whose cancelling ends the check.
    pub fn run(self, run: &Run) -> Checker {
        Checker { run: run.clone(), ..self }
    }

    /// As [`Corpus::spell_settings`].
    pub fn spell_settings(self, spell_setting: fn(&str) -> String) -> Checker {
        Checker { spell_setting, ..self }
    }

    /// Whatever the command does is in the report. An error means that it could not be checked.
    pub fn check(&self) -> Result<Check, FileError> {
        let seating = self.seating()?;
        let tricky = Dealer::tricky_for(seating, self.seed).map_err(FileError::impossible)?;
        let random =
            Dealer::seeded(self.game.rules(), seating.cards(), self.seed).map_err(FileError::impossible)?;
        let (mut round, mut cases) = (self.round(seating, &tricky, FIRST_LINES, "tricky")?, FIRST_LINES);
        let mut lines = FIRST_LINES;
        while round.passed {
            (round, cases) = (self.round(seating, &random, lines, "random")?, cases + lines);
            let time = lines as f64 / round.lines_per_second.unwrap_or(0.0);
            if lines == MOST_LINES || time > LONG_ENOUGH.min(self.timeout / 30).as_secs_f64() {
                break;
            }
            lines *= 10;
        }
        if round.passed {
            let [tricky, random] = [FIRST_LINES, cases - FIRST_LINES].map(grouped);
            round.message = format!("Passed: right on {tricky} tricky lines and {random} random ones.");
        }
        Ok(Check { cases, ..round })
    }

    fn seating(&self) -> Result<Seating, FileError> {
        let Checker { role, game, seats, spell_setting: spell, .. } = *self;
        let refuse = |cause: String| Err(FileError::impossible(cause));
        let seating = match (role, seats) {
            (Role::Judge, _) if Role::usual_for(game, seats) == Role::Judge => {
                Game::from(game.rules()).seating(2, None)
            }
            (Role::Judge, _) => {
                return refuse(format!(
                    "a judge takes two hands of five cards; for other deals, give {}",
                    spell("as=showdown")
                ));
            }
            (Role::Showdown, Some(0 | 1)) => {
                return refuse(format!("a showdown needs two seats; for one, give {}", spell("as=rank")));
            }
            (Role::Showdown, _) if game.is_guessed() => {
                Game::HOLDEM.ranked_by(game.rules()).seating(seats.unwrap_or(2), None)
            }
            (Role::Showdown, _) => game.seating(seats.unwrap_or(2), None),
            (Role::Rank, None | Some(1)) if self.verdicts.is_none() => game.seating(1, None),
            (Role::Rank, _) => {
                return refuse(format!(
                    "hands are ranked one at a time, so leave out {} and {}",
                    spell("seats"),
                    spell("verdicts")
                ));
            }
        };
        seating.map_err(FileError::impossible)
    }

    /// One run of the command.
    fn round(&self, seating: Seating, dealer: &Dealer, lines: u64, sort: &str) -> Result<Check, FileError> {
        let cannot_run = |cause| FileError::impossible(format!("cannot run the command: {cause}"));
        let dealer = dealer.clone().spelling(self.spelling).run(&self.run);
        let folder = tempfile::tempdir().map_err(cannot_run)?;
        let input = folder.path().join("lines.txt");
        dealer.write(0, lines, seating, Format::Text, File::create(&input).map_err(cannot_run)?)?;
        let limits = Limits { time: self.timeout, bytes: MOST_BYTES_A_LINE * FIRST_LINES.max(lines / 4) };
        let ran = command::run(&self.command, &input, limits, &self.run).map_err(cannot_run)?;
        self.run.check()?;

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
        let of_compared = |Compared { answers, findings, kinds, .. }| Graded::new(answers, findings, kinds);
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

    /// The gravest, and a sentence that begins by naming it.
    fn failure(&self, ran: &Ran, graded: &Graded, lines: u64, sort: &str) -> Option<(Failure, String)> {
        let &Graded { answers, differences, ref unreadable, .. } = graded;
        let ([given, wrong], all) =
            ([answers, differences].map(grouped), format!("{} {sort} lines", grouped(lines)));
        let so_far = unreadable.as_ref().map_or(format!("it answered {given} of {all}"), String::clone);
        let why = unreadable.as_ref().map_or(String::new(), |why| format!("; {why}"));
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
            _ if answers < lines => (Failure::TooFewAnswers, format!("Too few answers: {so_far}.")),
            _ if answers > lines => {
                (Failure::TooManyAnswers, format!("Too many answers: it gave {given} for {all}."))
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

/// What the three jobs' checks have in common.
#[derive(Default)]
struct Graded {
    answers: u64,
    differences: u64,
    explained_by: Option<Rules>,
    swapped_under: Option<Rules>,
    kinds: Vec<Kind>,
    /// Why the answers could not be read.
    unreadable: Option<String>,
}

impl Graded {
    fn new<D>(
        answers: u64,
        Findings { differences, explained_by, swapped_under, .. }: Findings<D>,
        kinds: Vec<Kind>,
    ) -> Graded {
        Graded { answers, differences, explained_by, swapped_under, kinds, unreadable: None }
    }
}
