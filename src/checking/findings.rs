//! The findings of a check on another program's results, and the rule sets that would explain them.

use croupier_core::game::Game;
use croupier_core::ranking::Rules;
use serde::Serialize;

use super::kinds::{Example, Mistake, MistakeGroups, MistakeKind};
use crate::output::Outcome;

/// The rule sets, the most common first. If several explain a program's answers, the most common is the likeliest.
const COMMONEST_FIRST: [Rules; RULE_SETS] =
    [Rules::Standard, Rules::AceHigh, Rules::ShortDeck, Rules::AceToFive, Rules::DeuceToSeven];
const SHOWN_DIFFERENCES: usize = 20;
pub const RULE_SETS: usize = Rules::ALL.len();

/// Where another program's results differ from ours.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings<D> {
    /// The number of bad lines that were skipped.
    pub errors: u64,
    /// How many results differ.
    pub differences: u64,
    /// Other rules under which every result would be right, if there are any.
    pub explained_by: Option<Rules>,
    /// The first twenty differences.
    pub first_differences: Vec<D>,
    /// Rules under which every result would be right if the two players were swapped.
    pub swapped_under: Option<Rules>,
    /// Whether the outcome is [`Outcome::Passed`].
    pub passed: bool,
    /// Whether every result was given and is right.
    pub outcome: Outcome,
    /// How many results are for bad lines, and so could not be checked. `Error` is right for such a line.
    pub unchecked: u64,
}

/// The result of [`Corpus::expect_showdown`](crate::Corpus::expect_showdown) and of
/// [`Corpus::expect_rank`](crate::Corpus::expect_rank).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// The rules in force.
    pub rules: Rules,
    /// The game that was named, or that all the lines belong to, as in [`Wins`](crate::Wins).
    pub game: Option<Game>,
    /// The number of lines that need an answer.
    pub cases: u64,
    /// The number of answers that the other program gave.
    pub answers: u64,
    /// The wrong answers, and what would explain them.
    #[serde(flatten)]
    pub findings: Findings<Mismatch>,
    /// The wrong answers grouped by mistake, the most common first.
    pub kinds: Vec<MistakeKind>,
    /// What answers of this kind cannot verify, such as `kickers`.
    pub untested: Vec<&'static str>,
    /// If the answers are numbers, whether the `greater` or the `lesser` stands for the better hand.
    pub better: Option<&'static str>,
}

/// A line that the other program answered wrongly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The name of the input.
    pub file: String,
    /// The line number.
    pub line: u64,
    /// The line's seats and board. When numbers are compared, `against` and the cards of another line follow.
    pub cards: String,
    /// The right result, and why.
    pub reason: String,
    /// What the other program said.
    pub expected: String,
}

/// The evidence for a [`Compared`].
#[derive(Default)]
pub struct Comparison {
    pub evidence: Evidence<Mismatch>,
    kinds: MistakeGroups,
}

impl Comparison {
    /// Records `count` differences. `example` describes the first of them.
    pub fn add(&mut self, mistake: Mistake, count: u64, file: &str, example: impl Fn() -> Example) {
        self.kinds.add(mistake, count, &example);
        self.evidence.differences += count - 1;
        self.evidence.add_difference(|| {
            let Example { cards, reason, expected, lines } = example();
            Mismatch { file: file.to_owned(), line: lines[0], cards, reason, expected }
        });
    }

    /// Yields `game` under each other rule set that may still explain every answer, with the flag that rules it out.
    pub fn other_rules(&mut self, game: Game) -> impl Iterator<Item = (Game, &mut bool)> {
        Rules::ALL.iter().zip(&mut self.evidence.ruled_out).filter_map(move |(&rules, ruled_out)| {
            let other = game.under(rules).ok().filter(|_| rules != game.rules() && !*ruled_out);
            *ruled_out = other.is_none();
            Some((other?, ruled_out))
        })
    }

    pub fn conclude(self, rules: Rules, game: Option<Game>, answers: u64, errors: u64) -> Compared {
        let (cases, findings) = (self.evidence.checked, self.evidence.conclude(rules, answers, errors));
        Compared {
            rules,
            game,
            cases,
            answers,
            findings,
            kinds: self.kinds.list(),
            untested: Vec::new(),
            better: None,
        }
    }
}

/// What a check has seen so far.
pub struct Evidence<D> {
    /// The number of lines that need a result.
    pub checked: u64,
    /// The number of answers to bad lines, other than `Error`.
    pub unchecked: u64,
    pub differences: u64,
    pub first: Vec<D>,
    /// For each rule set, whether some result is wrong under it.
    pub ruled_out: [bool; RULE_SETS],
    /// For each rule set, whether some result is wrong under it when the two players are swapped.
    pub ruled_out_swapped: [bool; RULE_SETS],
}

impl<D> Default for Evidence<D> {
    fn default() -> Self {
        Evidence {
            checked: 0,
            unchecked: 0,
            differences: 0,
            first: Vec::new(),
            ruled_out: [false; _],
            ruled_out_swapped: [true; _],
        }
    }
}

impl<D> Evidence<D> {
    pub fn add_difference(&mut self, describe: impl FnOnce() -> D) {
        self.differences += 1;
        if self.first.len() < SHOWN_DIFFERENCES {
            self.first.push(describe());
        }
    }

    /// Returns the findings. `asked` is the rule set that was checked, and `answers` is how many the program gave.
    pub fn conclude(self, asked: Rules, answers: u64, errors: u64) -> Findings<D> {
        let fitting = |is_swapped: bool, ruled_out: [bool; RULE_SETS]| {
            Rules::ALL
                .iter()
                .filter(move |&&rules| !ruled_out[rules as usize])
                .map(move |&rules| (rules, is_swapped))
        };
        let all = fitting(false, self.ruled_out).chain(fitting(true, self.ruled_out_swapped));
        let likeliest = all.filter(|_| self.differences > 0).min_by_key(|&(rules, is_swapped)| {
            (rules != asked, COMMONEST_FIRST.iter().position(|&common| common == rules), is_swapped)
        });
        let outcome = Outcome::of(self.differences > 0 || answers != self.checked, self.unchecked == 0);
        let rules_if =
            |wanted: bool| likeliest.and_then(|(rules, is_swapped)| (is_swapped == wanted).then_some(rules));
        Findings {
            errors,
            differences: self.differences,
            explained_by: rules_if(false),
            first_differences: self.first,
            swapped_under: rules_if(true),
            passed: outcome == Outcome::Passed,
            outcome,
            unchecked: self.unchecked,
        }
    }
}
