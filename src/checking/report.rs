use croupier_core::game::Game;
use croupier_core::ranking::Rules;
use serde::Serialize;

use super::{MistakeKind, Role};

/// The result of [`Checker::check`](super::Checker::check).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether every answer was given, and is right.
    pub passed: bool,
    /// How the command failed, or `None` if it passed.
    pub failure: Option<Failure>,
    /// A sentence that describes the outcome.
    pub message: String,
    /// The croupier job that the command was checked as.
    #[serde(rename = "as")]
    pub role: Role,
    /// The game that was dealt.
    pub game: Game,
    /// The rules in force.
    pub rules: Rules,
    /// The seed that generated the lines.
    pub seed: u64,
    /// The number of lines that the command was given.
    pub cases: u64,
    /// The number of wrong answers.
    pub differences: u64,
    /// Other rules under which every answer would be right, if there are any.
    pub explained_by: Option<Rules>,
    /// Rules under which every verdict would be right if the two players were swapped.
    pub swapped_under: Option<Rules>,
    /// The first line that has no answer. A command that buffers its output may have stopped at a later line.
    pub unanswered: Option<String>,
    /// If the command failed, the last lines of its standard error, with control characters escaped.
    pub stderr: String,
    /// If the command passed, its speed on the longest run of random lines, including its startup time.
    pub lines_per_second: Option<f64>,
    /// Croupier's speed on the same lines, on one thread.
    pub croupier_lines_per_second: Option<f64>,
    /// The wrong answers grouped by mistake, the most common first. Each example is a line of the command's input.
    pub kinds: Vec<MistakeKind>,
    /// What the command's answers cannot verify, such as `the low half`.
    pub untested: Vec<&'static str>,
    /// If the answers are numbers, whether the `greater` or the `lesser` stands for the better hand.
    pub better: Option<&'static str>,
}

/// How a command failed its check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// Some answers are wrong.
    Wrong,
    /// The command exited with a nonzero status, or was killed by a signal.
    Crashed,
    /// The command did not finish within the timeout.
    Hung,
    /// The command exited successfully without answering every line.
    TooFewAnswers,
    /// The command wrote more answers than there were lines, or exceeded its output limit.
    TooManyAnswers,
    /// The command wrote a line that is not a valid answer.
    Unreadable,
}
