//! Asks questions of a table.

use std::sync::{Arc, OnceLock};

use croupier_core::game::Seating;
use croupier_core::kernels::ROWS;

use super::evaluate::Evaluator;
use super::exact::Enumeration;
use super::plan::{Plan, Source};
use super::{AskError, AskShard, Asked, Questions};
use crate::dealing::{DealError, Dealer, Effort, Sample, Sequence, Stock, Table, deals_to_add};
use crate::run::Run;

// These limits are in estimated nanoseconds on one thread.
/// An exact count that takes no longer than this is the default, and a default sample takes no longer either.
const QUICK: f64 = 2e9;
const LONGEST: f64 = 600e9;
/// The time of one job, and of the trial that finds what a deal costs.
const JOB: f64 = 5e6;
/// The number of deals after which a precision is given up, if none has met the condition.
const HOPELESS: f64 = 1e9;

/// Answers [`Questions`] about a [`Table`], by counting every deal or by sampling.
///
/// ```
/// use croupier::{Asker, Game, Questions, Table};
///
/// let kings = Table::new(Game::HOLDEM).range("KK".parse()?);
/// let asked = Asker::new(&Questions::new([r#"holds(p2, "AA")"#])?, kings)?.exact()?;
/// assert_eq!(asked.answers[0].mean, Some(6.0 / 1225.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Asker {
    questions: Questions,
    table: Table,
    stock: Stock,
    plan: Arc<Plan>,
    run: Run,
    /// The estimated nanoseconds that answering for one deal takes.
    row_cost: OnceLock<f64>,
    /// The enumeration of every deal, or `None` if a range is too wide to list.
    enumeration: OnceLock<Result<Option<Enumeration>, DealError>>,
}

impl Asker {
    /// Checks the questions against the table. If its game is not named, that is hold'em, or Omaha if a seat holds an
    /// Omaha hand. If its seats are not set, there are as many as are held or named.
    pub fn new(questions: &Questions, table: Table) -> Result<Asker, AskError> {
        let has_set_seats = table.has_set_seats();
        let table = table.with_board_game()?.with_seats_for(questions.seats());
        let (seating, stock) = table.lay_out()?;
        let plan = questions.compile(seating.fitted()?, stock.dead, Source::Cards)?;
        if let Some(error) = plan.lacks_opponent.clone().filter(|_| !has_set_seats) {
            return Err(error);
        }
        Ok(Asker {
            questions: questions.clone(),
            stock: stock.dealing_only(plan.places()),
            table,
            plan: Arc::new(plan),
            run: Run::new(),
            row_cost: OnceLock::new(),
            enumeration: OnceLock::new(),
        })
    }

    /// Sets the threads, cancellation and progress reporting. Progress is measured in deals, or in millionths of an
    /// exact count.
    #[must_use]
    pub fn run(self, run: &Run) -> Asker {
        Asker { run: run.clone(), ..self }
    }

    /// Returns the game, the seats and the board that the questions are asked of.
    pub fn seating(&self) -> Seating {
        self.plan.seating
    }

    /// Answers exactly or from a sample of `seed`, as [`Asker::deals_to_sample`] decides.
    pub fn answer(&self, effort: Effort, seed: u64) -> Result<Asked, AskError> {
        self.deals_to_sample(effort)
            .map_or_else(|| self.exact(), |deals| self.sample(Sample::of(deals).seed(seed)))
    }

    /// Returns how many deals `effort` samples, or `None` if it counts them all. By default the count is exact if that
    /// takes about two seconds on one thread. A sample then has ten million deals, or as many as take that long.
    pub fn deals_to_sample(&self, effort: Effort) -> Option<u64> {
        let is_quick = || self.enumeration().is_ok_and(|enumeration| enumeration.cost <= QUICK);
        let affordable = || {
            let deals = ((QUICK / self.row_cost()) as u64).clamp(1_000, Sample::DEFAULT_DEALS);
            deals - deals % 10u64.pow(deals.ilog10())
        };
        (!effort.is_exact(is_quick)).then(|| effort.deals.unwrap_or_else(affordable))
    }

    /// Counts every deal. Fails immediately if one thread would need over ten minutes.
    pub fn exact(&self) -> Result<Asked, AskError> {
        match self.enumeration()? {
            enumeration if enumeration.cost > LONGEST => Err(AskError::TooSlow),
            enumeration => Ok(self.asked(&enumeration.count(&self.questions, &self.run)?, None)),
        }
    }

    /// Answers from a seeded random sample of deals.
    pub fn sample(&self, sample: Sample) -> Result<Asked, AskError> {
        self.report(sample.seed, &[self.shard(sample)?])
    }

    /// Takes `first`, and then further deals until both ends of every interval are within `precision` of its figure.
    /// Calling [`Asker::sample`] with the report's `deals` gives the same report.
    pub fn sample_to(&self, first: Sample, precision: f64) -> Result<Asked, AskError> {
        self.shortfall(&[], precision)?;
        let mut total = self.shard(first)?;
        while let deals @ 1.. = self.shortfall(std::slice::from_ref(&total), precision)? {
            let done = total.deals as u64;
            let later = Sample { deals, skip: first.skip.saturating_add(done), ..first };
            total.add(&self.count(later, &self.run.after(done))?);
        }
        self.report(first.seed, &[total])
    }

    /// Counts one part of a sample, so that the parts can be counted on different machines.
    pub fn shard(&self, sample: Sample) -> Result<AskShard, AskError> {
        self.count(sample, &self.run)
    }

    /// Returns how many deals [`Asker::sample_to`] would take next, after `shards`. It is 0 once they are enough.
    pub fn shortfall(&self, shards: &[AskShard], precision: f64) -> Result<u64, AskError> {
        let asked = self.asked(&sum(shards), Some(0));
        if asked.given == 0.0 && asked.deals >= HOPELESS {
            return Err(AskError::Request(
                "none of a billion deals met the condition, so no precision can be reached",
            ));
        }
        let margin = if asked.given == 0.0 { f64::INFINITY } else { asked.widest_margin() };
        Ok(deals_to_add(asked.deals as u64, margin, precision)?)
    }

    /// Builds the report of a sample that was counted in parts.
    pub fn report(&self, seed: u64, shards: &[AskShard]) -> Result<Asked, AskError> {
        match sum(shards) {
            AskShard { deals: 0.0, .. } => Err(AskError::Request("a sample needs at least one deal")),
            total => Ok(self.asked(&total, Some(seed))),
        }
    }

    fn asked(&self, tally: &AskShard, seed: Option<u64>) -> Asked {
        let game = self.plan.seating.game;
        Asked::new(&self.questions, tally, Some(game), game.rules(), seed)
    }

    fn dealer(&self, seed: u64) -> Dealer {
        Dealer::of(self.plan.seating, self.stock.clone(), Sequence::Seeded(seed))
    }

    fn count(&self, Sample { deals, seed, skip }: Sample, run: &Run) -> Result<AskShard, AskError> {
        type Part = (Option<Evaluator>, AskShard, Option<AskError>);
        let (dealer, mut total) = (self.dealer(seed).run(run), AskShard::default());
        let deal_cost = self.row_cost() + self.plan.seating.cards() as f64;
        dealer.in_parts(
            dealer.numbers(skip, deals)?,
            (JOB / deal_cost / ROWS as f64).ceil() as usize,
            |batch, (evaluator, tally, failure): &mut Part| {
                let evaluator = evaluator.get_or_insert_with(|| Evaluator::new(self.plan.clone()));
                match run.check().map_err(Into::into).and_then(|()| Ok(evaluator.run(batch)?)) {
                    Ok(kept) => tally.count(&self.questions, evaluator, batch, kept),
                    Err(error) => drop(failure.get_or_insert(error)),
                }
            },
            |(_, tally, failure)| {
                total.add(&std::mem::take(tally));
                failure.take().map_or(Ok(()), Err)
            },
        )?;
        Ok(total)
    }

    /// Adds up the plan's estimates over a few deals of a fixed seed, since costly parts may seldom be needed.
    fn row_cost(&self) -> f64 {
        *self.row_cost.get_or_init(|| {
            let most: f64 = self.plan.nodes.iter().map(|node| node.cost).sum();
            let (rows, mut cost) = ((JOB / most).clamp(16.0, ROWS as f64).floor(), most);
            let trial = self.dealer(0).run(&Run::new().threads(1)).tally(
                0..rows as u64,
                |batch, spent: &mut f64| {
                    let mut evaluator = Evaluator::new(self.plan.clone());
                    *spent = if evaluator.run(batch).is_ok() { evaluator.cost / rows } else { most };
                },
                |spent| cost = spent,
            );
            // Each answer also takes about a nanosecond to tally.
            trial.map_or(most, |()| cost) + self.plan.answers.len() as f64
        })
    }

    fn enumeration(&self) -> Result<&Enumeration, AskError> {
        let enumeration = self.enumeration.get_or_init(|| {
            let ranges = self.table.listed_ranges(self.plan.seating, self.stock.left)?;
            Ok(ranges.map(|ranges| Enumeration::new(self.plan.clone(), &self.stock, ranges, self.row_cost())))
        });
        enumeration.as_ref().map_err(Clone::clone)?.as_ref().ok_or(AskError::TooSlow)
    }
}

fn sum(shards: &[AskShard]) -> AskShard {
    let mut total = AskShard::default();
    shards.iter().for_each(|shard| total.add(shard));
    total
}
