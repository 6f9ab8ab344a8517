//! The question, and the choice of a way to answer it.

use super::table::Table;
use super::{Equity, EquityError, HandRange, enumerate, sample, sweep};
use crate::cards::Hand;
use crate::corpus;
use crate::kernels::Level;
use crate::ranking::Rules;
use crate::records::Listener;

/// Exact work up to about this many nanoseconds of one thread counts as quick.
const QUICK: f64 = 3e9;

/// Two to ten seats, a board and dead cards.
///
/// ```
/// use croupier::{Matchup, Rules};
///
/// let matchup = Matchup::new(Rules::Standard, ["AcAs".parse()?, "KhKd".parse()?]);
/// let exact = matchup.exact()?;
/// assert_eq!((exact.deals, (exact.seats[0].equity * 1e6).round()), (1_712_304, 812_555.0));
///
/// let on_the_flop = matchup.board("Kc 7d 2s".parse()?).sample(100_000, 7)?;
/// assert!(on_the_flop.seats[1].equity > 0.9);
/// # Ok::<(), croupier::EquityError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matchup {
    pub(super) rules: Rules,
    pub(super) seats: Vec<HandRange>,
    pub(super) board: Hand,
    pub(super) dead: Hand,
    pub(super) threads: usize,
    pub(super) level: Level,
}

impl Matchup {
    /// Before the flop, with no dead cards.
    pub fn new(rules: Rules, seats: impl IntoIterator<Item = HandRange>) -> Matchup {
        Matchup {
            rules,
            seats: seats.into_iter().collect(),
            board: Hand::EMPTY,
            dead: Hand::EMPTY,
            threads: corpus::all_cores(),
            level: Level::current(),
        }
    }

    /// Sets the board so far: no cards, or three to five.
    #[must_use]
    pub fn board(self, board: Hand) -> Matchup {
        Matchup { board, ..self }
    }

    /// Sets the cards that are out of play.
    #[must_use]
    pub fn dead(self, dead: Hand) -> Matchup {
        Matchup { dead, ..self }
    }

    /// Sets the number of threads, which never changes a result. The default is every core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Matchup {
        Matchup { threads, ..self }
    }

    /// Whether [`Matchup::exact`] takes a few seconds at most. For two seats it always does.
    pub fn is_quick(&self) -> Result<bool, EquityError> {
        Ok(self.seats.len() == 2 || enumerate::cost(&Table::new(self)?) < QUICK)
    }

    /// Whether to be exact: as asked, or else if no number of deals was given and it is quick.
    pub(crate) fn should_be_exact(
        &self,
        asked: Option<bool>,
        deals: Option<u64>,
    ) -> Result<bool, EquityError> {
        let is_quick = self.is_quick()?;
        Ok(asked.unwrap_or(deals.is_none() && is_quick))
    }

    /// Counts every deal. For three or more wide ranges that can take days.
    pub fn exact(&self) -> Result<Equity, EquityError> {
        self.exact_with_progress(&|_| {})
    }

    /// Plays out so many random deals, without bias.
    pub fn sample(&self, deals: u64, seed: u64) -> Result<Equity, EquityError> {
        self.sample_with_progress(Some(deals), seed, &|_| {})
    }

    /// Progress is in millionths.
    pub(crate) fn exact_with_progress(&self, listener: Listener<'_>) -> Result<Equity, EquityError> {
        let table = Table::new(self)?;
        let sweeps = sweep::cost(&table).is_some_and(|cost| cost < enumerate::cost(&table));
        let (tally, tuples) =
            if sweeps { sweep::run(&table, listener) } else { enumerate::run(&table, listener) };
        Ok(tally.report(self.rules, tuples.saturating_mul(table.runouts()), None))
    }

    /// Without a number of deals, as many as take a moment.
    pub(crate) fn sample_with_progress(
        &self,
        deals: Option<u64>,
        seed: u64,
        listener: Listener<'_>,
    ) -> Result<Equity, EquityError> {
        let (tally, deals) = sample::run(&Table::new(self)?, deals, seed, listener)?;
        Ok(tally.report(self.rules, deals, Some(seed)))
    }
}
