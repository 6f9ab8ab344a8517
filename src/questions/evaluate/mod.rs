//! Runs a plan on a batch of deals, a column at a time.
//!
//! Each node is asked for a set of rows. A cheap node fills its whole column anyway, since a loop with no branch is
//! fastest. A costly one works out only the rows that are asked for, and `and`, `or` and `if` ask only for the rows
//! that are still undecided.

mod columns;
mod scoring;

use std::sync::Arc;

pub use columns::Values;
use croupier_core::cards::Card;
use croupier_core::kernels::{Batch, ROWS, RowSet};
use scoring::Scorer;

use super::AskError;
use super::language::LARGEST;
use super::masks::{self, hand};
use super::plan::{Id, Node, Operation, Plan, each_place};
use super::unseen::Unseen;

/// A question has no value for this row of the batch.
pub struct Failure {
    pub row: usize,
    pub error: AskError,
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
        Evaluator { plan, columns, done, scorer: Scorer::default(), unseen: None, cost: 0.0 }
    }

    /// Answers the questions, and returns the rows that meet the condition. Only those rows have answers.
    pub fn run(&mut self, batch: &Batch<'_>) -> Result<RowSet, Failure> {
        let (plan, mut kept) = (&*self.plan.clone(), RowSet::first_rows(batch.rows));
        self.done.fill(RowSet::default());
        if let Some(given) = plan.given {
            kept = self.rows_where(plan, batch, given, kept)?;
        }
        for &id in plan.by.iter().chain(&plan.answers) {
            self.evaluate(plan, batch, id, kept)?;
        }
        Ok(kept)
    }

    pub fn column(&self, id: Id) -> &Values {
        &self.columns[id]
    }

    /// Returns those of the `wanted` rows for which a yes or no is yes.
    fn rows_where(
        &mut self,
        plan: &Plan,
        batch: &Batch<'_>,
        id: Id,
        wanted: RowSet,
    ) -> Result<RowSet, Failure> {
        self.evaluate(plan, batch, id, wanted)?;
        Ok(if wanted.is_empty() { wanted } else { wanted & self.columns[id].true_rows(batch) })
    }

    fn evaluate(&mut self, plan: &Plan, batch: &Batch<'_>, id: Id, wanted: RowSet) -> Result<(), Failure> {
        let (Node { operation, inputs, failure, .. }, missing) = (&plan.nodes[id], wanted - self.done[id]);
        if missing.is_empty() {
            return Ok(());
        }
        let mut valid = wanted | self.done[id];
        match operation {
            Operation::All | Operation::Any => {
                let mut undecided = missing;
                for &input in inputs {
                    let yes = self.rows_where(plan, batch, input, undecided)?;
                    undecided = if *operation == Operation::All { yes } else { undecided - yes };
                }
            }
            Operation::If { .. } => {
                let yes = self.rows_where(plan, batch, inputs[0], missing)?;
                self.evaluate(plan, batch, inputs[1], yes)?;
                self.evaluate(plan, batch, inputs[2], missing - yes)?;
            }
            _ => inputs.iter().try_for_each(|&input| self.evaluate(plan, batch, input, missing))?,
        }
        let is_whole_column = self.compute(plan, batch, id, missing);
        if let Some(error) = failure {
            let values = self.columns[id].fractions();
            if let Some(row) = missing.rows().find(|&row| values[row].is_nan() || values[row].abs() > LARGEST)
            {
                return Err(Failure { row, error: error.clone() });
            }
        } else if is_whole_column {
            valid = valid
                | inputs.iter().fold(RowSet::first_rows(batch.rows), |rows, &input| rows & self.done[input]);
        }
        self.cost +=
            plan.nodes[id].cost * if is_whole_column { batch.rows as f64 } else { missing.count() as f64 };
        self.done[id] = valid;
        Ok(())
    }

    /// Computes at least the `wanted` rows of a node from its inputs, and returns whether it computed every row.
    #[inline(never)]
    fn compute(&mut self, plan: &Plan, batch: &Batch<'_>, id: Id, wanted: RowSet) -> bool {
        let (Node { operation, inputs, .. }, game, rows) =
            (&plan.nodes[id], plan.seating.game, batch.rows.min(ROWS));
        let (earlier, [out, ..]) = self.columns.split_at_mut(id) else { return false };
        let cards = |input: usize| &earlier[inputs[input]].masks()[..rows];
        let seat_in = |row: usize| (hand(cards(0)[row]), hand(cards(1)[row]));
        let mut with_unseen = |fill: &mut dyn FnMut(&mut Unseen, usize)| {
            let unseen = self.unseen.get_or_insert_with(|| Unseen::new(game, plan.live, batch.level));
            wanted.rows().for_each(|row| fill(unseen, row));
        };
        match *operation {
            Operation::High(seat, stage) => {
                return self.scorer.high(batch, seat, stage, wanted, out.wholes_mut());
            }
            Operation::Low(seat, stage) => self.scorer.low(batch, seat, stage, out.wholes_mut()),
            Operation::Winners => self.scorer.winners(
                batch,
                inputs.iter().map(|&input| earlier[input].wholes()),
                out.masks_mut(),
            ),
            Operation::Outs(seat, next, floor) => {
                self.scorer.outs(batch, seat, next, floor, plan.live, wanted, out.wholes_mut());
                return false;
            }
            Operation::Holds(index) => {
                let (range, cards, out) = (&plan.memberships[index], cards(0), out.wholes_mut());
                wanted.rows().for_each(|row| out[row] = range.holds(hand(cards[row])).into());
                return false;
            }
            Operation::Plays => {
                wanted.rows().for_each(|row| out.wholes_mut()[row] = scoring::plays(game, seat_in(row)));
                return false;
            }
            Operation::Nuts | Operation::Strength | Operation::Potential => {
                with_unseen(&mut |unseen, row| {
                    let (hole, board) = seat_in(row);
                    match operation {
                        Operation::Nuts => out.wholes_mut()[row] = unseen.is_nuts(hole, board).into(),
                        Operation::Strength => out.fractions_mut()[row] = unseen.strength(hole, board),
                        _ => {
                            [out.fractions_mut()[row], out.fractions_mut()[ROWS + row]] =
                                unseen.potential(hole, board)
                        }
                    }
                });
                return false;
            }
            Operation::Equities => {
                let (mut holes, mut shares) = (Vec::new(), vec![0.0; plan.seating.seats]);
                with_unseen(&mut |unseen, row| {
                    holes.clear();
                    holes.extend((1..inputs.len()).map(|seat| hand(cards(seat)[row])));
                    unseen.equities(&holes, hand(cards(0)[row]), &mut shares);
                    out.fractions_mut()
                        .chunks_mut(ROWS)
                        .zip(&shares)
                        .for_each(|(column, &share)| column[row] = share);
                });
                return false;
            }
            _ => batch.level.accelerate(
                #[inline(always)]
                || match *operation {
                    Operation::Cards(places) => {
                        let out = &mut out.masks_mut()[..rows];
                        out.fill(0);
                        for column in each_place(places).map(|place| &batch.columns[place]) {
                            out.iter_mut()
                                .zip(column.iter())
                                .for_each(|(mask, &id)| *mask |= Card::mask_of_id(id));
                        }
                    }
                    Operation::Measure(measure) => masks::measure(measure, cards(0), out.wholes_mut()),
                    Operation::Set => out.test([cards(0), cards(1)], masks::is_set),
                    Operation::HoldsOverpair => out.test([cards(0), cards(1)], masks::holds_overpair),
                    Operation::HoldsTopRank => out.test([cards(0), cards(1)], masks::holds_top_rank),
                    Operation::StraightOuts => masks::straight_outs(
                        game,
                        plan.live,
                        [cards(0), cards(1)],
                        &mut out.wholes_mut()[..rows],
                    ),
                    Operation::FlushOuts => {
                        masks::flush_outs(game, plan.live, [cards(0), cards(1)], out.wholes_mut())
                    }
                    _ => out.combine(*operation, rows, earlier, inputs),
                },
            ),
        }
        true
    }
}

impl From<Failure> for AskError {
    fn from(failure: Failure) -> AskError {
        failure.error
    }
}
