//! Sampled equity.
//!
//! The seats with real ranges draw first, and all draw again if any two clash: patching a clash would
//! favour the hands that block least. Then the `random` seats and the board come from the cards left.

use itertools::Itertools;

use super::showdowns::Showdowns;
use super::spot::{BOARD, Combo, Spot, single_hands};
use super::tally::Tally;
use super::{Equity, EquityError};
use crate::cards::{Card, Hand};
use crate::dealing::binomial;
use crate::kernels::score::{self, Seat};
use crate::kernels::{self, ROWS, WideDraws};
use crate::random::Words;
use crate::ranking::{Category, CategoryCounts};
use crate::run::Cancelled;

/// Enough for a standard error of at most 0.016%.
const DEFAULT_DEALS: f64 = 1e7;
/// Where a deal takes more tries than this, there are fewer by default, so that the time stays the same.
const CHEAP_TRIES: f64 = 4.0;
/// The batches of a job whose ranges never clash: a millisecond or so, so that threads meet seldom.
const JOB_BATCHES: f64 = 256.0;
/// Ranges that fit together less often than once in so many tries are refused.
const MOST_TRIES_PER_DEAL: u64 = 100_000;

/// Without a number of deals, as many as take a moment.
pub fn run(spot: &Spot, deals: Option<u64>, seed: u64) -> Result<Equity, EquityError> {
    let plan = Plan::new(spot);
    let tries = plan.tries_per_deal()?;
    let deals =
        deals.unwrap_or_else(|| 1_000 * (DEFAULT_DEALS * (CHEAP_TRIES / tries).min(1.0) / 1e3).ceil() as u64);
    if deals < 2 {
        return Err(EquityError::TooFewDeals);
    }
    let (batches, job_size) = (deals.div_ceil(ROWS as u64), (JOB_BATCHES / tries).ceil() as u64);
    let jobs = (0..batches).step_by(job_size as usize).map(|first| first..batches.min(first + job_size));
    let mut total = Tally::new(spot.seats.len());
    spot.run.in_order::<_, (Tally, u64), Cancelled>(
        jobs,
        |job, result| *result = (plan.play(seed, job.clone(), deals), job.end),
        |(tally, done)| {
            total.add(tally);
            spot.report_progress(*done as f64 / batches as f64);
            Ok(())
        },
    )?;
    Ok(total.report(spot.game.rules(), deals, Some(seed)))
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

/// Where each card of a deal stands. The columns are: dead cards, seats of one hand, seats that
/// choose, the board so far; and then those that the kernel deals, the rest of the board and `random` seats.
struct Plan<'a> {
    spot: &'a Spot,
    choosers: Vec<Chooser>,
    /// The column of each card that is the same in every deal.
    certain: Vec<(usize, Card)>,
    seats: Vec<Seat>,
    known: usize,
    cards: usize,
}

impl<'a> Plan<'a> {
    fn new(spot: &'a Spot) -> Plan<'a> {
        let unreserved = spot.live - single_hands(&spot.seats);
        let is_random = |range: &[Combo]| {
            range.len() as u64 == binomial(unreserved.len(), 2)
                && range.iter().all(|combo| combo.weight == 1.0 && (combo.hand - unreserved).is_empty())
        };
        let dead = spot.game.rules().deck().cards() - spot.live - spot.board;

        let mut plan = Plan {
            spot,
            choosers: Vec::new(),
            certain: dead.iter().enumerate().collect(),
            seats: Vec::new(),
            known: 0,
            cards: dead.len(),
        };
        let known_holes: usize =
            spot.seats.iter().filter(|range| !is_random(range)).map(|range| range[0].hand.len()).sum();
        let board = dead.len() + known_holes..dead.len() + known_holes + BOARD;
        plan.certain.extend(board.clone().zip(spot.board));
        (plan.known, plan.cards) = (board.start + spot.board.len(), board.end);
        let mut next_known = dead.len();
        for range in &spot.seats {
            let next = if is_random(range) { &mut plan.cards } else { &mut next_known };
            let hole = *next..*next + range[0].hand.len();
            *next = hole.end;
            match range[..] {
                _ if is_random(range) => {}
                [only] => plan.certain.extend(hole.clone().zip(only.hand)),
                _ => plan.choosers.push(Chooser::new(range, hole.start)),
            }
            plan.seats.push(spot.seat(hole, board.clone()));
        }
        plan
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
        let mut showdowns = Showdowns::new(self.cards, self.seats.clone());
        self.certain.iter().for_each(|&(column, card)| showdowns.columns[column].fill(card.id()));
        let (mut by_winners, mut categories) =
            (vec![0u32; 1 << self.seats.len()], vec![CategoryCounts::default(); self.seats.len()]);
        for batch in batches {
            let (rows, columns) =
                ((deals - batch * ROWS as u64).min(ROWS as u64) as usize, &mut showdowns.columns);
            if !self.choosers.is_empty() {
                let (mut draws, mut row) = (WideDraws::new(level, seed, batch), 0);
                while row < rows {
                    row += usize::from(self.try_hands(&mut draws, |column, ids| {
                        [columns[column][row], columns[column + 1][row]] = ids
                    }));
                }
            }
            kernels::deal_rest(level, rules.deck(), seed, batch, self.known, columns);
            showdowns.play(self.spot, rows);
            showdowns.winners[..rows].iter().for_each(|&winners| by_winners[winners as usize] += 1);
            categories.iter_mut().zip(&showdowns.scores).for_each(|(counts, scores)| {
                score::count_categories(level, rules, &scores.0[..rows], counts)
            });
        }
        let categories =
            categories.iter().map(|counts| Category::ALL.map(|category| counts[category] as f64));
        Tally {
            by_winners: by_winners.into_iter().map(f64::from).collect(),
            categories: categories.collect(),
        }
    }
}
