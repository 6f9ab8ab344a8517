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
    /// If not, in what way.
    pub failure: Option<Failure>,
    /// The same in a sentence.
    pub message: String,
    /// The command whose work it was given.
    #[serde(rename = "as")]
    pub role: Role,
    /// What was dealt.
    pub game: Game,
    /// The rules in force.
    pub rules: Rules,
    /// Names the lines.
    pub seed: u64,
    /// The lines that it was given.
    pub cases: u64,
    /// How many of its answers are wrong.
    pub differences: u64,
    /// Other rules, under which every answer would be right.
    pub explained_by: Option<Rules>,
    /// Rules under which every verdict would be right if the two players changed places.
    pub swapped_under: Option<Rules>,
    /// The first line that has no answer. A command that holds its output back may have stopped at a later one.
    pub unanswered: Option<String>,
    /// If it failed, the last lines of its standard error, with control characters escaped.
    pub stderr: String,
    /// If it passed, its speed on the longest run of random lines, with its start included.
    pub lines_per_second: Option<f64>,
    /// Croupier's on the same lines, on one thread.
    pub croupier_lines_per_second: Option<f64>,
    /// The differences in groups, the commonest first. Each example is a line as the command was given it.
    pub kinds: Vec<MistakeKind>,
    /// What its answers cannot show to be right, such as `the low half`.
    pub untested: Vec<&'static str>,
    /// If its answers are numbers, whether the `greater` or the `lesser` stands for the better hand.
    pub better: Option<&'static str>,
}

/// How a command failed its check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// Some answers are wrong.
    Wrong,
    /// It ended with a status other than 0, or by a signal.
    Crashed,
    /// It had not ended in the time allowed.
    Hung,
    /// It ended well, before it had answered every line.
    TooFewAnswers,
    /// It wrote more than there were lines.
    TooManyAnswers,
    /// It wrote a line that is no answer.
    Unreadable,
}
