//! The answers, with their confidence intervals.

use std::fmt;

use croupier_core::game::Game;
use croupier_core::ranking::{Category, Rules, Score, TIER_SHIFT};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::language::{Bounds, LARGEST, Type};
use super::set::Question;
use super::tally::{AnswerTally, GroupTally};
use super::{AskShard, Questions};
use crate::equity::Method;
use crate::stats::inference::{interval, reach_towards};

/// The answers to some [`Questions`]. Intervals are 95% ones, and have no width unless the deals were sampled.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Asked {
    /// The game, or `None` if the lines of a file belong to several.
    pub game: Option<Game>,
    /// The rules in force.
    pub rules: Rules,
    /// Whether the deals were sampled. The answers about a file are exact for that file.
    pub method: Method,
    /// The number of deals. An exact count has one for each way to deal the cards that matter, which can pass 2^64.
    #[serde(serialize_with = "whole_if_exact")]
    pub deals: f64,
    /// The seed of a sample.
    pub seed: Option<u64>,
    /// The share of the deals that met the condition.
    pub given: f64,
    /// An answer for each question, over the deals that met the condition.
    pub answers: Vec<Answer>,
    /// The answers for each value of the grouping that was seen, in ascending order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<AnswerGroup>,
    /// The number of a file's bad lines that were skipped.
    pub errors: u64,
    /// The hands of histories that were left out, because they do not show what is asked or are of another game.
    pub not_shown: u64,
    /// The hands of histories that were left out as copies of earlier ones.
    pub copies: u64,
    /// The files that may hold histories, but were not read to their end.
    pub unread_files: u64,
}

/// The answer to one question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The question's text.
    pub question: String,
    /// The mean, which for a yes or no is its share. It is `None` for a category or a hand, or if no deal was kept.
    pub mean: Option<f64>,
    /// The low end of the mean's interval.
    pub low: Option<f64>,
    /// The high end of the mean's interval.
    pub high: Option<f64>,
    /// Every category, or each whole number or hand that was seen, in ascending order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<ValueShare>,
    /// Whether the question is a yes or no.
    #[serde(skip)]
    pub is_yes_or_no: bool,
}

/// How often a question has one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValueShare {
    /// The value.
    pub value: AnswerValue,
    /// Its share of the deals that were kept.
    pub share: f64,
    /// The low end of that share's interval.
    pub low: f64,
    /// The high end of that share's interval.
    pub high: f64,
}

/// The answers among the deals in which the grouping has one value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnswerGroup {
    /// The value of the grouping.
    pub value: AnswerValue,
    /// Its share of the deals that were kept.
    pub share: f64,
    /// The low end of that share's interval.
    pub low: f64,
    /// The high end of that share's interval.
    pub high: f64,
    /// An answer for each question.
    pub answers: Vec<Answer>,
}

/// A value of a question that is not a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnswerValue {
    /// A yes or no.
    Truth(bool),
    /// A whole number.
    Whole(i32),
    /// A category.
    Category(Category),
    /// A high or a low hand. No low is [`Score::default`].
    Hand(#[serde(serialize_with = "score_bits")] Score),
}

fn whole_if_exact<S: Serializer>(deals: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if *deals < 2f64.powi(53) {
        serializer.serialize_u64(*deals as u64)
    } else {
        serializer.serialize_f64(*deals)
    }
}

fn score_bits<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32((*score).into())
}

impl AnswerValue {
    /// Decodes a value of a plan's column.
    #[inline]
    pub(super) fn of(type_of: Type, value: i32) -> AnswerValue {
        match type_of {
            Type::Truth => AnswerValue::Truth(value != 0),
            Type::Category => AnswerValue::Category(category_of(value)),
            Type::Hand | Type::Low => AnswerValue::Hand(score_of(type_of, value)),
            _ => AnswerValue::Whole(value),
        }
    }
}

#[inline]
pub fn category_of(tier: i32) -> Category {
    bytemuck::cast::<_, Score>(tier << TIER_SHIFT).category()
}

#[inline]
pub fn score_of(type_of: Type, value: i32) -> Score {
    bytemuck::cast(if type_of == Type::Low && value != 0 { value | i32::MIN } else { value })
}

/// Formats the value for a reader: `yes`, `13`, `Two pairs` or `Pair of aces (A K 9 4)`.
impl fmt::Display for AnswerValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            AnswerValue::Truth(truth) => f.pad(if truth { "yes" } else { "no" }),
            AnswerValue::Whole(whole) => whole.fmt(f),
            AnswerValue::Category(category) => category.fmt(f),
            AnswerValue::Hand(score) if score == Score::default() => f.pad("No low"),
            AnswerValue::Hand(score) => f.pad(&format!(
                "{score} ({})",
                score.deciding_ranks().map(|rank| char::from(rank.letter())).join(" ")
            )),
        }
    }
}

impl Asked {
    /// Builds the report of a tally. `seed` is given if the deals were sampled.
    pub(super) fn new(
        questions: &Questions,
        tally: &AskShard,
        game: Option<Game>,
        rules: Rules,
        seed: Option<u64>,
    ) -> Asked {
        let reporter = Reporter { questions, rules, is_sample: seed.is_some() };
        let mut all = GroupTally::default();
        tally.groups.values().for_each(|group| all.add(group));
        let groups = questions.by.iter().cartesian_product(&tally.groups).map(|(by, (&value, group))| {
            let ValueShare { value, share, low, high } = reporter.share(by, value, group.weight, all.weight);
            AnswerGroup { value, share, low, high, answers: reporter.answers(group) }
        });
        Asked {
            game,
            rules,
            method: if seed.is_some() { Method::Sampled } else { Method::Exact },
            deals: tally.deals,
            seed,
            given: if questions.given.is_some() && tally.weight > 0.0 {
                all.weight / tally.weight
            } else {
                1.0
            },
            answers: reporter.answers(&all),
            groups: groups.collect(),
            errors: 0,
            not_shown: 0,
            copies: 0,
            unread_files: 0,
        }
    }

    /// Returns the greatest distance from any figure to an end of its interval.
    pub(super) fn widest_margin(&self) -> f64 {
        let answers = self.answers.iter().chain(self.groups.iter().flat_map(|group| &group.answers));
        let figures = answers.flat_map(|answer| {
            let values = answer.values.iter().map(|value| [value.low, value.share, value.high]);
            values.chain(
                answer.low.zip(answer.mean).zip(answer.high).map(|((low, mean), high)| [low, mean, high]),
            )
        });
        let groups = self.groups.iter().map(|group| [group.low, group.share, group.high]);
        figures.chain(groups).map(|[low, figure, high]| (figure - low).max(high - figure)).fold(0.0, f64::max)
    }
}

struct Reporter<'a> {
    questions: &'a Questions,
    rules: Rules,
    is_sample: bool,
}

impl Reporter<'_> {
    fn share(&self, question: &Question, value: i32, weight: f64, total: f64) -> ValueShare {
        let share = (weight / total).min(1.0);
        let (low, high) = if self.is_sample { interval(weight as u64, total as u64) } else { (share, share) };
        ValueShare { value: AnswerValue::of(question.expression.type_of, value), share, low, high }
    }

    fn answers(&self, group: &GroupTally) -> Vec<Answer> {
        let answer = |(index, question): (usize, &Question)| {
            let (type_of, tally) = (question.expression.type_of, group.answers.get(index));
            let mean =
                type_of.bounds().zip(tally).map(|(bounds, tally)| self.mean(bounds, tally, group.weight));
            let [low, mean, high] = [0, 1, 2].map(|at| mean.map(|figures| figures[at]));
            let values = tally.map_or(Vec::new(), |tally| self.values(question, tally, group.weight));
            Answer {
                question: question.text.clone(),
                mean,
                low,
                high,
                values,
                is_yes_or_no: type_of == Type::Truth,
            }
        };
        self.questions.asked.iter().enumerate().map(answer).collect()
    }

    fn values(&self, question: &Question, tally: &AnswerTally, total: f64) -> Vec<ValueShare> {
        let tier = |category| u32::from(Score::floor_of(self.rules, category)) as i32 >> TIER_SHIFT;
        let values = match question.expression.type_of {
            Type::Truth => Vec::new(),
            Type::Category => self.rules.categories().into_iter().rev().map(tier).collect(),
            _ => tally.values.keys().copied().collect(),
        };
        let weight = |value| tally.values.get(&value).copied().unwrap_or(0.0);
        values.into_iter().map(|value| self.share(question, value, weight(value), total)).collect()
    }

    /// Returns the mean between the ends of its interval.
    fn mean(&self, bounds: Bounds, tally: &AnswerTally, deals: f64) -> [f64; 3] {
        let [sum, squares] = tally.sums(bounds);
        // Rounding could otherwise put the mean of equal values just outside their bounds.
        let mean = (sum / deals).clamp(bounds.low, bounds.high);
        let variance = (squares / deals - mean * mean).max(0.0);
        let reach = |bound: f64| match self.is_sample {
            true => reach_towards((bound.abs() < LARGEST).then_some((bound - mean).abs()), variance, deals),
            false => 0.0,
        };
        [(mean - reach(bounds.low)).max(bounds.low), mean, (mean + reach(bounds.high)).min(bounds.high)]
    }
}
