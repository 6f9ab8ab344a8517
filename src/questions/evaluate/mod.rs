//! Runs a plan on a batch of deals, a column at a time.
//!
//! Each node is asked for a set of rows. Unless they are very few, a cheap node fills its whole column anyway, since
//! a loop with no branch is fastest. A costly one works out only the rows that are asked for, and `and`, `or` and `if`
//! ask only for the rows that are still undecided.

mod columns;
mod scoring;

use std::sync::Arc;

use columns::FEW;
pub use columns::Values;
use croupier_core::kernels::{Batch, ROWS, RowSet};
use croupier_core::ranking::Score;
use scoring::Scorer;

use super::AskError;
use super::language::LARGEST;
use super::masks::hand;
use super::plan::{Id, Node, Operation, Plan};
use super::unseen::Unseen;
use crate::settling::PotShare;

/// A question has no value for this row of the batch.
pub struct Failure {
    pub row: usize,
    pub error: Box<AskError>,
}

pub struct Evaluator {
    pub plan: Arc<Plan>,
    columns: Vec<Values>,
    /// The rows of each column that are up to date.
    done: Vec<RowSet>,
    scorer: Scorer,
    /// The buffers for functions of the unseen cards, made on first use.
    unseen: Option<Unseen>,
    /// The nanoseconds spent so far, by the plan's estimates.
    pub cost: f64,
}

impl Evaluator {
    pub fn new(plan: Arc<Plan>) -> Evaluator {
        let columns = plan.nodes.iter().map(Values::for_node).collect();
        let done = vec![RowSet::default(); plan.nodes.len()];
        Evaluator { scorer: Scorer::new(&plan), plan, columns, done, unseen: None, cost: 0.0 }
    }

    /// Answers the questions, and returns the rows that meet the condition. Only those rows have answers.
    pub fn run(&mut self, batch: &Batch<'_>) -> Result<RowSet, Failure> {
        let (plan, mut kept) = (&*self.plan.clone(), RowSet::first_rows(batch.rows));
        for (done, node) in self.done.iter_mut().zip(&plan.nodes) {
            let is_constant = matches!(node.operation, Operation::Whole(_) | Operation::Fraction(_));
            *done = if is_constant { kept } else { RowSet::default() };
        }
        self.scorer.forget();
        if let Some(given) = plan.given {
            kept = self.rows_where(plan, batch, given, kept)?;
        }
        for &id in plan.by.iter().chain(&plan.answers) {
            self.evaluate(plan, batch, id, kept)?;
        }
        Ok(kept)
    }

    /// Supplies each seat's part of the pot, for the one row of a hand history.
    pub fn supply_shares(&mut self, seats: &[PotShare]) {
        for (node, column) in self.plan.nodes.iter().zip(&mut self.columns) {
            match node.operation {
                Operation::PlayedShare(seat) => column.fractions_mut()[0] = seats[seat].share,
                Operation::PlayedWins(seat) => column.wholes_mut()[0] = seats[seat].wins.into(),
                _ => {}
            }
        }
    }

    pub fn column(&self, id: Id) -> &Values {
        &self.columns[id]
    }

    /// Returns those of the `wanted` rows for which a yes or no is yes.
    #[inline(always)]
    fn rows_where(
        &mut self,
        plan: &Plan,
        batch: &Batch<'_>,
        id: Id,
        wanted: RowSet,
    ) -> Result<RowSet, Failure> {
        self.evaluate(plan, batch, id, wanted)?;
        Ok(self.columns[id].true_rows(batch, wanted))
    }

    #[inline(always)]
    fn evaluate(&mut self, plan: &Plan, batch: &Batch<'_>, id: Id, wanted: RowSet) -> Result<(), Failure> {
        let missing = wanted - self.done[id];
        if missing.is_empty() { Ok(()) } else { self.complete_with_vectors(plan, batch, id, missing) }
    }

    /// Runs `complete` with the batch's vector instructions, since handling sets of rows is most of a cheap node's time.
    fn complete_with_vectors(
        &mut self,
        plan: &Plan,
        batch: &Batch<'_>,
        id: Id,
        missing: RowSet,
    ) -> Result<(), Failure> {
        batch.level.accelerate(
            #[inline(always)]
            || self.complete(plan, batch, id, missing),
        )
    }

    #[inline(always)]
    fn complete(&mut self, plan: &Plan, batch: &Batch<'_>, id: Id, missing: RowSet) -> Result<(), Failure> {
        let Node { operation, inputs, failure, cost, .. } = &plan.nodes[id];
        match operation {
            Operation::All | Operation::Any => {
                let mut undecided = missing;
                for &input in inputs {
                    let yes = self.rows_where(plan, batch, input, undecided)?;
                    undecided = if *operation == Operation::All { yes } else { undecided - yes };
                    if undecided.is_empty() {
                        break;
                    }
                }
                // The undecided rows are the only exceptions, so if they are few the parts need not be combined.
                // Filling would overwrite any rows that are done.
                if self.done[id].is_empty() && undecided.count() as usize <= FEW {
                    self.columns[id].fill_truths(*operation == Operation::Any, undecided);
                    (self.done[id], self.cost) = (missing, self.cost + cost * missing.count() as f64);
                    return Ok(());
                }
            }
            Operation::If { .. } => {
                let yes = self.rows_where(plan, batch, inputs[0], missing)?;
                self.evaluate(plan, batch, inputs[1], yes)?;
                self.evaluate(plan, batch, inputs[2], missing - yes)?;
            }
            _ => {
                for &input in inputs {
                    self.evaluate(plan, batch, input, missing)?;
                }
            }
        }
        let (computed, mut valid) = (self.compute(plan, batch, id, missing), missing);
        if let Some(error) = failure {
            let values = self.columns[id].fractions();
            if let Some(row) = missing.rows().find(|&row| values[row].is_nan() || values[row].abs() > LARGEST)
            {
                return Err(Failure { row, error: Box::new(error.clone()) });
            }
        } else if computed == batch.rows {
            valid = valid
                | inputs.iter().fold(RowSet::first_rows(batch.rows), |rows, &input| rows & self.done[input]);
        }
        (self.done[id], self.cost) = (self.done[id] | valid, self.cost + cost * computed as f64);
        Ok(())
    }

    /// Computes at least the `wanted` rows of a node from its inputs, and returns how many rows it computed.
    #[inline(never)]
    fn compute(&mut self, plan: &Plan, batch: &Batch<'_>, id: Id, wanted: RowSet) -> usize {
        let (node @ Node { operation, inputs, .. }, game) = (&plan.nodes[id], plan.seating.game);
        let (earlier, [out, ..]) = self.columns.split_at_mut(id) else { return 0 };
        let cards = |input: usize, row: usize| hand(earlier[inputs[input]].masks()[row]);
        let new_unseen = || Unseen::new(game, plan.live, batch.level);
        match *operation {
            Operation::High(seat, stage) => {
                return self.scorer.high(batch, seat, stage, wanted, out.wholes_mut());
            }
            Operation::Low(seat, stage) => {
                self.scorer.low(batch, seat, stage, out.wholes_mut());
                return batch.rows;
            }
            Operation::Winners => {
                self.scorer.winners(
                    batch,
                    inputs.iter().map(|&input| &earlier[input].wholes()[..]),
                    out.masks_mut(),
                );
                return batch.rows;
            }
            Operation::Outs(seat, next, floor) => {
                let counts = self.scorer.outs(batch, seat, next, floor, plan.live, wanted);
                wanted.rows().zip(counts).for_each(|(row, count)| out.wholes_mut()[row] = count.into());
            }
            Operation::Holds(index) => {
                let (range, out) = (&plan.memberships[index], out.wholes_mut());
                wanted.rows().for_each(|row| out[row] = range.holds(cards(0, row)).into());
            }
            Operation::Plays => wanted
                .rows()
                .for_each(|row| out.wholes_mut()[row] = scoring::plays(game, cards(0, row), cards(1, row))),
            Operation::Nuts => {
                let (unseen, out) = (self.unseen.get_or_insert_with(new_unseen), out.wholes_mut());
                let scores: &[Score] = bytemuck::cast_slice(earlier[inputs[2]].wholes());
                wanted.rows().for_each(|row| {
                    out[row] = unseen.is_nuts(scores[row], cards(0, row), cards(1, row)).into()
                });
            }
            Operation::Strength => {
                let (unseen, out) = (self.unseen.get_or_insert_with(new_unseen), out.fractions_mut());
                wanted.rows().for_each(|row| out[row] = unseen.strength(cards(0, row), cards(1, row)));
            }
            Operation::Potential => {
                let (unseen, out) = (self.unseen.get_or_insert_with(new_unseen), out.fractions_mut());
                wanted.rows().for_each(|row| {
                    [out[row], out[ROWS + row]] = unseen.potential(cards(0, row), cards(1, row))
                });
            }
            Operation::Equities => {
                let (unseen, out) = (self.unseen.get_or_insert_with(new_unseen), out.fractions_mut());
                let (mut holes, mut shares) = (Vec::new(), vec![0.0; plan.seating.seats]);
                for row in wanted.rows() {
                    holes.splice(.., (1..inputs.len()).map(|seat| cards(seat, row)));
                    unseen.equities(&holes, cards(0, row), &mut shares);
                    out.chunks_mut(ROWS).zip(&shares).for_each(|(column, &share)| column[row] = share);
                }
            }
            _ => return out.compute_cheaply(plan, batch, node, earlier, wanted),
        }
        wanted.count() as usize
    }
}

impl From<Failure> for AskError {
    fn from(failure: Failure) -> AskError {
        *failure.error
    }
}
