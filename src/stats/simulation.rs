//! Deals to a table and counts what happens.

use croupier_core::game::Seating;

use super::counting::DealCounter;
use super::least_hand::LeastScore;
use super::{LeastHand, Shard, Share, TableStats, omaha};
use crate::dealing::{DealError, Dealer, Sample, Table, deals_to_add};
use crate::run::Run;

/// The most seconds, by estimate, that an exact count may take.
const LONGEST: f64 = 60.0;

/// Counts how often things happen at a [`Table`], using exactly the deals that the table's dealers would write.
///
/// ```
/// use croupier::{Game, Sample, Simulation, Table};
///
/// let flops = Simulation::new(Table::new(Game::HOLDEM).hold("AhKh".parse()?).board_size(3))?.exact()?;
/// assert_eq!((flops.royal_flushes.count, flops.deals), (1, 19_600));
///
/// let aces_full = Simulation::new(Table::new(Game::HOLDEM).seats(9))?.at_least("AsAhAdJcJd".parse()?)?;
/// let two_seats = aces_full.sample(Sample::of(1_000_000).seed(1))?.at_least[1].found;
/// assert!(two_seats.low < two_seats.share && two_seats.high < 0.01);
/// # Ok::<(), croupier::DealError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    table: Table,
    seating: Seating,
    order: Option<String>,
    least: Option<LeastScore>,
    run: Run,
}

impl Simulation {
    /// Creates a simulation of `table`. Fails unless each seat's cards and the board make a hand.
    pub fn new(table: Table) -> Result<Simulation, DealError> {
        Ok(Simulation {
            seating: table.seating()?.fitted()?,
            order: table.order_name(),
            table,
            least: None,
            run: Run::new(),
        })
    }

    /// Also counts the seats that hold this hand or better. In hi-lo, that is their high hand.
    pub fn at_least(self, hand: LeastHand) -> Result<Simulation, DealError> {
        Ok(Simulation { least: Some(LeastScore::new(hand, self.seating.game.rules())?), ..self })
    }

    /// Sets the threads, cancellation and progress reporting. Progress is measured in deals.
    #[must_use]
    pub fn run(self, run: &Run) -> Simulation {
        Simulation { run: run.clone(), ..self }
    }

    /// Counts [every deal](Table::every_deal). Fails immediately if one thread would need over a minute.
    pub fn exact(&self) -> Result<TableStats, DealError> {
        let counting = self.counting(self.table.every_deal()?);
        let deals = counting.dealer.count();
        if counting.seconds() > LONGEST {
            return Err(DealError::TooMany(deals));
        }
        counting.report(&counting.count(0..deals)?, true)
    }

    /// Counts a seeded random sample of deals.
    pub fn sample(&self, sample: Sample) -> Result<TableStats, DealError> {
        self.report(sample.seed, &[self.shard(sample)?])
    }

    /// Samples until both ends of every interval are within `precision` of its share. Calling [`Simulation::sample`]
    /// with the report's `deals` gives the same report.
    pub fn sample_to(&self, seed: u64, skip: u64, precision: f64) -> Result<TableStats, DealError> {
        let mut shards = Vec::new();
        while let more @ 1.. = self.shortfall(&shards, precision)? {
            let done = sum(&shards).deals;
            let later = self.clone().run(&self.run.after(done));
            shards.push(later.shard(Sample { deals: more, seed, skip: skip.saturating_add(done) })?);
        }
        self.report(seed, &shards)
    }

    /// Counts one part of a sample, so that the parts can be counted on different machines.
    pub fn shard(&self, Sample { deals, seed, skip }: Sample) -> Result<Shard, DealError> {
        let counting = self.counting(self.table.seeded(seed)?);
        counting.count(counting.dealer.numbers(skip, deals)?)
    }

    /// Returns how many deals [`Simulation::sample_to`] would take next, after `shards`. It is 0 once they are enough.
    pub fn shortfall(&self, shards: &[Shard], precision: f64) -> Result<u64, DealError> {
        let total = sum(shards);
        let widest =
            total.counts().map(|count| Share::sampled(count, total.deals).margin()).fold(0.0, f64::max);
        deals_to_add(total.deals, widest, precision)
    }

    /// Builds the report of a sample that was counted in parts.
    pub fn report(&self, seed: u64, shards: &[Shard]) -> Result<TableStats, DealError> {
        let stats = self.counting(self.table.seeded(seed)?).report(&sum(shards), false)?;
        Ok(TableStats { ranges: self.table.range_texts(), order: self.order.clone(), ..stats })
    }

    fn counting(&self, mut dealer: Dealer) -> DealCounter {
        dealer.seating = self.seating;
        DealCounter { dealer: dealer.run(&self.run), least: self.least }
    }
}

/// Counts every deal to one Omaha seat by kinds of board, even where dealing them is cheaper.
pub fn count_by_omaha_boards(simulation: &Simulation) -> Result<TableStats, DealError> {
    let counting = simulation.counting(simulation.table.every_deal()?);
    counting.report(&omaha::count(&counting.dealer, counting.least.map(|least| least.score))?, true)
}

fn sum(shards: &[Shard]) -> Shard {
    let mut total = Shard::default();
    shards.iter().for_each(|shard| total.add(shard));
    total
}
