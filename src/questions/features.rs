//! Answers questions for each row of an array.

use croupier_core::cards::Hand;
use croupier_core::game::Seating;
use croupier_core::kernels::{self, Batch, Column, Distinct, ROWS, VectorLevel};
use croupier_core::ranking::{Category, Score};
use itertools::Itertools;

use super::evaluate::{Evaluator, Values};
use super::language::Type;
use super::plan::Source;
use super::report::{category_of, score_of};
use super::{AskError, Questions};
use crate::dealing::DealError;
use crate::run::{Run, in_huge_pages};

/// The estimated nanoseconds of one job.
const JOB: f64 = 1e6;

/// One question's answer for each row of an array.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Feature {
    /// A yes or no.
    Truth(Vec<bool>),
    /// A whole number.
    Whole(Vec<i32>),
    /// Any other number.
    Number(Vec<f64>),
    /// A category.
    Category(Vec<Category>),
    /// A high or a low hand. No low is [`Score::default`].
    Hand(Vec<Score>),
}

/// The rows of a feature that are still to be filled.
enum Unfilled<'a> {
    Truth(&'a mut [bool]),
    Whole(&'a mut [i32]),
    Number(&'a mut [f64]),
    Category(&'a mut [Category]),
    Hand(&'a mut [Score]),
}

impl Feature {
    fn blank(type_of: Type, rows: usize) -> Feature {
        match type_of {
            Type::Truth => Feature::Truth(in_huge_pages(vec![false; rows])),
            Type::Whole(_) => Feature::Whole(in_huge_pages(vec![0; rows])),
            Type::Category => Feature::Category(vec![Category::HighCard; rows]),
            Type::Hand | Type::Low => Feature::Hand(in_huge_pages(bytemuck::zeroed_vec(rows))),
            _ => Feature::Number(in_huge_pages(vec![0.0; rows])),
        }
    }

    fn parts(&mut self, rows: usize) -> Box<dyn Iterator<Item = Unfilled<'_>> + Send + '_> {
        match self {
            Feature::Truth(all) => Box::new(all.chunks_mut(rows).map(Unfilled::Truth)),
            Feature::Whole(all) => Box::new(all.chunks_mut(rows).map(Unfilled::Whole)),
            Feature::Number(all) => Box::new(all.chunks_mut(rows).map(Unfilled::Number)),
            Feature::Category(all) => Box::new(all.chunks_mut(rows).map(Unfilled::Category)),
            Feature::Hand(all) => Box::new(all.chunks_mut(rows).map(Unfilled::Hand)),
        }
    }
}

impl Unfilled<'_> {
    /// Copies as much of `column` as fits, starting at row `start`.
    fn fill(&mut self, start: usize, type_of: Type, column: &Values) {
        fn convert<T: Copy, U>(out: &mut [U], values: &[T], convert: impl Fn(T) -> U) {
            out.iter_mut().zip(&values[..ROWS]).for_each(|(out, &value)| *out = convert(value));
        }
        match self {
            Unfilled::Truth(out) => convert(&mut out[start..], column.wholes(), |truth| truth != 0),
            Unfilled::Whole(out) => convert(&mut out[start..], column.wholes(), |whole| whole),
            Unfilled::Number(out) => convert(&mut out[start..], column.fractions(), |number| number),
            Unfilled::Category(out) => convert(&mut out[start..], column.wholes(), category_of),
            Unfilled::Hand(out) => {
                convert(&mut out[start..], column.wholes(), |value| score_of(type_of, value))
            }
        }
    }
}

impl Questions {
    /// Answers each question for each row of `ids`. A row has each seat's cards in turn, and then the board in the
    /// order in which it was dealt. The questions can have no condition and no grouping.
    ///
    /// ```
    /// use croupier::{Card, Feature, Game, Questions, Run};
    ///
    /// let ids: Vec<u8> = Card::parse_all("AhKh Qh7h2c")?.into_iter().map(Card::id).collect();
    /// let outs = Questions::new(["flush_outs(p1)"])?.features(Game::HOLDEM.seating(1, Some(3))?, &ids, &Run::new())?;
    /// assert_eq!(outs, [Feature::Whole(vec![9])]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn features(&self, seating: Seating, ids: &[u8], run: &Run) -> Result<Vec<Feature>, AskError> {
        if self.given.is_some() || self.by.is_some() {
            return Err(AskError::Request(
                "features have a value for every row, so they take no condition or grouping",
            ));
        }
        let seating =
            seating.game.with_cards(seating.hole)?.seating(seating.seats, Some(seating.board))?.fitted()?;
        let (plan, width) = (self.compile_for_rows(seating, Source::Cards)?, seating.cards());
        if !ids.len().is_multiple_of(width) {
            return Err(DealError::Length { length: ids.len(), cards: width }.into());
        }
        let types = self.asked.iter().map(|question| question.expression.type_of).collect_vec();
        let mut features =
            types.iter().map(|&type_of| Feature::blank(type_of, ids.len() / width)).collect_vec();
        let row_cost = 1.0 + plan.nodes.iter().map(|node| node.cost).sum::<f64>();
        let (job_rows, level, deck) =
            ((JOB / row_cost).ceil() as usize, VectorLevel::current(), seating.game.rules().deck());

        let mut parts = features.iter_mut().map(|feature| feature.parts(job_rows)).collect_vec();
        let jobs = ids.chunks(job_rows * width).enumerate();
        let jobs = jobs.map(move |job| (job, parts.iter_mut().filter_map(Iterator::next).collect_vec()));
        run.for_each(jobs, |((job, ids), mut parts)| {
            let (mut evaluator, mut columns) = (Evaluator::new(plan.clone()), vec![Column::default(); width]);
            for start in (0..ids.len() / width).step_by(ROWS) {
                let bad_row = |row, cause| AskError::Row { row: job * job_rows + start + row, cause };
                let rest = &ids[start * width..];
                let rows = kernels::decode_ids(level, deck, Distinct::All, rest, &mut columns);
                let batch = Batch { seating, columns: &columns, rows, level, upcoming: &[] };
                evaluator.run(&batch).map_err(|failure| bad_row(failure.row, failure.error.in_one_line()))?;
                if let Some(bad) = rest.chunks(width).nth(rows).filter(|_| rows < ROWS) {
                    let cause = Hand::from_ids(bad).and_then(|cards| deck.check(cards)).err();
                    return Err(bad_row(rows, cause.iter().join("")));
                }
                for ((part, &type_of), &id) in parts.iter_mut().zip(&types).zip(&plan.answers) {
                    part.fill(start, type_of, evaluator.column(id));
                }
            }
            Ok(())
        })?;
        Ok(features)
    }
}
