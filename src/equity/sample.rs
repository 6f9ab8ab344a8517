//! Sampled equity.
//!
//! The seats with real ranges draw first, and all draw again if any two clash: patching a clash would
//! favour the hands that block least. Then the board and all unknown cards come from the cards left.

use croupier_core::cards::{Card, Hand};
use croupier_core::kernels::{self, ROWS, WideDraws};
use croupier_core::random::Words;
use itertools::Itertools;

use super::EquityError;
use super::layout::Layout;
use super::spot::{Combo, Spot};
use super::tally::Tally;
use crate::run::Cancelled;

/// Enough for a standard error of at most 0.016%.
const DEFAULT_DEALS: f64 = 1e7;
/// Where a deal takes more tries than this, there are fewer by default, so that the time stays the same.
const CHEAP_TRIES: f64 = 4.0;
/// The batches of a job whose ranges never clash: a millisecond or so, so that threads meet seldom.
const JOB_BATCHES: f64 = 256.0;
/// Ranges that fit together less often than once in so many tries are refused.
const MOST_TRIES_PER_DEAL: u64 = 100_000;

/// The tally, and of how many deals: without a number, as many as take a moment.
pub fn run(spot: &Spot, deals: Option<u64>, seed: u64) -> Result<(Tally, u64), EquityError> {
    let plan = Plan::new(spot);
    let tries = plan.tries_per_deal()?;
    let deals =
        deals.unwrap_or_else(|| 1_000 * (DEFAULT_DEALS * (CHEAP_TRIES / tries).min(1.0) / 1e3).ceil() as u64);
    if deals < 2 {
        return Err(EquityError::TooFewDeals);
    }
    let (batches, job_size) = (deals.div_ceil(ROWS as u64), (JOB_BATCHES / tries).ceil() as u64);
    let jobs = (0..batches).step_by(job_size as usize).map(|first| first..batches.min(first + job_size));
    let mut total = Tally::new(spot);
    spot.run.in_order::<_, (Tally, u64), Cancelled>(
        jobs,
        |job, result| *result = (plan.play(seed, job.clone(), deals), job.end),
        |(tally, done)| {
            total.add(tally);
            spot.report_progress(*done as f64 / batches as f64);
            Ok(())
        },
    )?;
    Ok((total, deals))
}

/// A seat that chooses among some hands.
struct Chooser {
    hands: Vec<(Hand, [u8; 2])>,
    /// The running total of the weights, out of 2^64, or nothing if they are all equal.
    thresholds: Vec<u64>,
    first_column: usize,
}

impl Chooser {
    fn new(range: &[Combo], first_column: usize) -> Chooser {
        let hands = range
            .iter()
            .map(|combo| (combo.hand, combo.hand.iter().map(Card::id).collect_array().unwrap_or_default()))
            .collect();
        let (total, is_even) = (
            range.iter().map(|combo| combo.weight).sum::<f64>(),
            range.iter().all(|combo| combo.weight == 1.0),
        );
        let running = range[..if is_even { 0 } else { range.len() - 1 }].iter().scan(0.0, |sum, combo| {
            *sum += combo.weight;
            Some((*sum / total * 2f64.powi(64)) as u64)
        });
        Chooser { hands, thresholds: running.collect(), first_column }
    }

    #[inline]
    fn choose(&self, draws: &mut WideDraws) -> &(Hand, [u8; 2]) {
        if self.thresholds.is_empty() {
            return &self.hands[draws.below(self.hands.len())];
        }
        let drawn = draws.wide_word();
        &self.hands[self.thresholds.partition_point(|&threshold| threshold <= drawn)]
    }
}

struct Plan<'a> {
    spot: &'a Spot,
    layout: Layout<'a>,
    choosers: Vec<Chooser>,
}

impl<'a> Plan<'a> {
    fn new(spot: &'a Spot) -> Plan<'a> {
        let layout = Layout::new(spot);
        let choosers = layout.choosing.iter().map(|&(range, column)| Chooser::new(range, column)).collect();
        Plan { spot, layout, choosers }
    }

    /// One try at giving each chooser a hand. It stops at a clash, and says whether there was none.
    #[inline]
    fn try_hands(&self, draws: &mut WideDraws, mut place: impl FnMut(usize, [u8; 2])) -> bool {
        let mut taken = Hand::EMPTY;
        self.choosers.iter().all(|chooser| {
            let &(hand, ids) = chooser.choose(draws);
            place(chooser.first_column, ids);
            let is_free = (hand & taken).is_empty();
            taken = taken | hand;
            is_free
        })
    }

    /// From a trial that is the same whatever the seed, so that whether it is refused is too.
    fn tries_per_deal(&self) -> Result<f64, EquityError> {
        const WANTED: u64 = 30;
        let (mut draws, mut deals) = (WideDraws::new(self.spot.level, 0, u64::MAX), 0);
        let tries = (1..=WANTED * MOST_TRIES_PER_DEAL).find(|_| {
            deals += u64::from(self.try_hands(&mut draws, |_, _| {}));
            deals == WANTED
        });
        Ok(tries.ok_or(EquityError::NearlyAlwaysClash)? as f64 / WANTED as f64)
    }

    fn play(&self, seed: u64, batches: std::ops::Range<u64>, deals: u64) -> Tally {
        let (level, rules) = (self.spot.level, self.spot.game.rules());
        let mut counter = self.layout.counter();
        for batch in batches {
            let (rows, columns) =
                ((deals - batch * ROWS as u64).min(ROWS as u64) as usize, &mut counter.showdowns.columns);
            if !self.choosers.is_empty() {
                let (mut draws, mut row) = (WideDraws::new(level, seed, batch), 0);
                while row < rows {
                    row += usize::from(self.try_hands(&mut draws, |column, ids| {
                        [columns[column][row], columns[column + 1][row]] = ids
                    }));
                }
            }
            kernels::deal_rest(level, rules.deck().ids(), seed, batch, self.layout.dealt[0].start, columns);
            counter.count(rows);
        }
        counter.tally()
    }
}
