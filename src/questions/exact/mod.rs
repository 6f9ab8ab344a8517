//! Counts every deal, without playing most of them.
//!
//! Only the cards that a question reads are dealt, a group at a time. At each group, the cards that no function still
//! to be decided can tell apart are interchangeable, so one hand is played for all that are like it.

mod choices;
mod levels;
mod likeness;

use std::sync::Arc;

use croupier_core::cards::{Card, Hand};
use croupier_core::kernels::{Batch, Column, ROWS, VectorLevel};
use itertools::Itertools;
use levels::{Branch, Level};
pub use likeness::Dependence;

use super::evaluate::Evaluator;
use super::plan::{Plan, each_place};
use super::{AskError, AskShard, Questions};
use crate::dealing::{ListedRange, Stock};
use crate::run::Run;

// These nanoseconds were measured with AVX2.
const BRANCH_COST: f64 = 400.0;
const TRY_COST: f64 = 5.0;
const ROW_COST: f64 = 5.0;
/// The nanoseconds that one job should take, so that threads share the work and progress is steady.
const JOB_COST: f64 = 10e6;

pub struct Enumeration {
    plan: Arc<Plan>,
    known: Vec<Option<Card>>,
    levels: Vec<Level>,
    root: Branch,
    /// The estimated number of branches at each depth.
    branches: Vec<f64>,
    /// The estimated nanoseconds on one thread.
    pub cost: f64,
}

impl Enumeration {
    /// `row_cost` is the nanoseconds that answering for one deal takes.
    pub fn new(plan: Arc<Plan>, stock: &Stock, ranges: Vec<ListedRange>, row_cost: f64) -> Enumeration {
        let (levels, root) = levels::lay_out(&plan, stock, ranges);
        let (branches, tried) = levels::estimate(&levels, root);
        let (inner, rows) = (branches[..levels.len()].iter().sum::<f64>(), branches[levels.len()]);
        let cost = inner * BRANCH_COST + tried * TRY_COST + rows * (ROW_COST + row_cost);
        Enumeration { plan, known: stock.row.clone(), levels, root, branches, cost }
    }

    /// Tallies every deal. Progress is measured in millionths.
    pub fn count(&self, questions: &Questions, run: &Run) -> Result<AskShard, AskError> {
        // The jobs depend only on the estimates, so that fractions are added in the same order on any number of threads.
        let jobs = (self.cost / JOB_COST).ceil();
        let depth = self.branches[1..].iter().take_while(|&&branches| branches < jobs).count();
        let mut starts = vec![(self.root, Vec::new())];
        for level in self.levels.iter().take(depth.min(self.levels.len().saturating_sub(1))) {
            for (branch, dealt) in std::mem::take(&mut starts) {
                let choices = level.choices(&branch, &dealt);
                level.each(&branch, &choices, [0, 1], |cards, deals, weight| {
                    starts.push((
                        branch.after(&choices, cards, deals, weight),
                        [&dealt[..], &[cards]].concat(),
                    ));
                });
            }
        }
        let parts = (jobs as usize).div_ceil(starts.len().max(1)).clamp(1, 1_000);
        let (mut total, mut done) = (AskShard::default(), 0);
        run.in_order(
            starts.iter().cartesian_product(0..parts),
            |((branch, dealt), part), result: &mut Option<Result<AskShard, AskError>>| {
                let mut walk = Walk::new(self, questions, run, dealt.clone());
                walk.descend(*branch, [part, parts]);
                walk.flush();
                *result = Some(walk.tally);
            },
            |result| {
                result.take().transpose()?.iter().for_each(|tally| total.add(tally));
                done += 1;
                run.report(1_000_000 * done / (starts.len() * parts) as u64);
                Ok::<_, AskError>(())
            },
        )?;
        Ok(total)
    }
}

/// A depth-first walk that gathers its deals into batches.
struct Walk<'a> {
    tree: &'a Enumeration,
    questions: &'a Questions,
    run: &'a Run,
    /// The cards of each level above the current one.
    dealt: Vec<Hand>,
    columns: Vec<Column>,
    weights: [f64; ROWS],
    deals: f64,
    rows: usize,
    /// The number of rows that also have the cards of `dealt`. Those are the same for a run of rows, so they go in last.
    whole_rows: usize,
    evaluator: Evaluator,
    tally: Result<AskShard, AskError>,
}

impl<'a> Walk<'a> {
    fn new(tree: &'a Enumeration, questions: &'a Questions, run: &'a Run, dealt: Vec<Hand>) -> Walk<'a> {
        let mut columns = vec![Column::default(); tree.known.len()];
        columns.iter_mut().zip(&tree.known).for_each(|(column, card)| column.fill(card.map_or(0, Card::id)));
        let (evaluator, tally) = (Evaluator::new(tree.plan.clone()), Ok(AskShard::default()));
        Walk {
            tree,
            questions,
            run,
            dealt,
            columns,
            weights: [0.0; _],
            deals: 0.0,
            rows: 0,
            whole_rows: 0,
            evaluator,
            tally,
        }
    }

    fn descend(&mut self, branch: Branch, part: [usize; 2]) {
        let (level, is_last) = match &self.tree.levels[self.dealt.len()..] {
            _ if self.tally.is_err() => return,
            [] if part[0] == 0 => return self.add_row(&[], Hand::EMPTY, 1.0, 1.0),
            [] => return,
            [level, later @ ..] => (level, later.is_empty()),
        };
        let choices = level.choices(&branch, &self.dealt);
        if is_last {
            let places: arrayvec::ArrayVec<_, 52> = each_place(level.places).collect();
            level.each(&branch, &choices, part, |cards, deals, weight| {
                self.add_row(&places, cards, branch.deals * deals, branch.weight * weight);
            });
            self.finish_rows();
        } else {
            level.each(&branch, &choices, part, |cards, deals, weight| {
                self.dealt.push(cards);
                self.descend(branch.after(&choices, cards, deals, weight), [0, 1]);
                self.dealt.pop();
            });
        }
    }

    #[inline(always)]
    fn add_row(&mut self, places: &[usize], cards: Hand, deals: f64, weight: f64) {
        let row = self.rows % ROWS;
        places.iter().zip(cards.by_suit()).for_each(|(&place, card)| self.columns[place][row] = card.id());
        (self.weights[row], self.deals, self.rows) = (deals * weight, self.deals + deals, row + 1);
        if self.rows == ROWS {
            self.finish_rows();
            self.flush();
        }
    }

    fn finish_rows(&mut self) {
        for (level, cards) in self.tree.levels.iter().zip(&self.dealt) {
            for (place, card) in each_place(level.places).zip(cards.by_suit()) {
                self.columns[place][self.whole_rows..self.rows].fill(card.id());
            }
        }
        self.whole_rows = self.rows;
    }

    #[inline(never)]
    fn flush(&mut self) {
        let (seating, level) = (self.tree.plan.seating, VectorLevel::current());
        let batch = Batch { seating, columns: &self.columns, rows: self.rows, level, upcoming: &[] };
        if let Ok(tally) = &mut self.tally {
            match self.run.check().map_err(Into::into).and_then(|()| Ok(self.evaluator.run(&batch)?)) {
                Ok(kept) => tally.count_weighted(
                    self.questions,
                    &self.evaluator,
                    &batch,
                    kept,
                    self.deals,
                    &self.weights,
                ),
                Err(error) => self.tally = Err(error),
            }
        }
        (self.rows, self.whole_rows, self.deals) = (0, 0, 0.0);
    }
}
