//! Describes an equity calculation, and chooses the method that computes it.

use std::time::Duration;

use croupier_core::cards::Hand;
use croupier_core::game::{Choice, Game};
use croupier_core::kernels::VectorLevel;
use croupier_core::ranking::Rules;

use super::exact::{enumerate, omaha_sweep, preflop, sweep};
use super::spot::Spot;
use super::tally::Tally;
use super::{Each, Equity, EquityError, dealt};
use crate::dealing::{Effort, Sample};
use crate::ranges::HandRange;
use crate::run::Run;

/// An exact count is considered quick if its estimated cost is below this many nanoseconds on one thread.
const QUICK: f64 = 6e9;

/// An equity calculation for two to ten seats, with a board and dead cards.
///
/// ```
/// use croupier::{Matchup, Rules, Sample};
///
/// let matchup = Matchup::new(Rules::Standard, ["AcAs".parse()?, "KhKd".parse()?]);
/// let exact = matchup.exact()?;
/// assert_eq!((exact.deals, (exact.seats[0].equity * 1e6).round()), (1_712_304, 812_555.0));
///
/// let on_the_flop = matchup.board("Kc 7d 2s".parse()?).sample(Sample::of(100_000).seed(7))?;
/// assert!(on_the_flop.seats[1].equity > 0.9);
/// # Ok::<(), croupier::EquityError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Matchup {
    pub(super) game: Game,
    pub(super) seats: Vec<HandRange>,
    pub(super) board: Hand,
    pub(super) dead: Hand,
    pub(super) each: Option<Each>,
    pub(super) run: Run,
    pub(super) level: VectorLevel,
}

impl Matchup {
    /// Creates a preflop matchup with no dead cards. The seats' cards determine whether it is hold'em or Omaha.
    pub fn new(rules: Rules, seats: impl IntoIterator<Item = HandRange>) -> Matchup {
        Matchup {
            game: rules.into(),
            seats: seats.into_iter().collect(),
            board: Hand::EMPTY,
            dead: Hand::EMPTY,
            each: None,
            run: Run::new(),
            level: VectorLevel::current(),
        }
    }

    /// Sets the game, whose rules replace those given to `new`. Outside hold'em and Omaha, a seat is either `random` or
    /// some or all of its cards, and its other cards are dealt at random.
    ///
    /// ```
    /// use croupier::{Game, Matchup, Rules};
    ///
    /// let seats = ["As2d3c4h7sKd".parse()?, "Ah2c5d6sQsQh".parse()?];
    /// assert_eq!(Matchup::new(Rules::AceToFive, seats).game(Game::RAZZ).exact()?.deals, 40 * 39);
    /// # Ok::<(), croupier::EquityError>(())
    /// ```
    pub fn game(self, game: Game) -> Matchup {
        Matchup { game, ..self }
    }

    /// Sets the board so far: no cards, or three to five. In stud, it is the one community card.
    pub fn board(self, board: Hand) -> Matchup {
        Matchup { board, ..self }
    }

    /// Sets the cards that are out of play.
    pub fn dead(self, dead: Hand) -> Matchup {
        Matchup { dead, ..self }
    }

    /// Asks for the [hands](Equity::hands) or the [cards](Equity::cards) as well.
    ///
    /// ```
    /// use croupier::{Each, Matchup, Rules};
    ///
    /// let turn = Matchup::new(Rules::Standard, ["AA".parse()?, "KK".parse()?]).board("2c7d9hJs".parse()?);
    /// let cards = turn.each(Each::Card).exact()?.cards.unwrap();
    /// assert_eq!(cards.iter().filter(|next| next.equities == [0.0, 1.0]).count(), 4);
    /// # Ok::<(), croupier::EquityError>(())
    /// ```
    pub fn each(self, each: impl Into<Option<Each>>) -> Matchup {
        Matchup { each: each.into(), ..self }
    }

    /// Sets the threads, cancellation and progress reporting. Progress is measured in millionths.
    pub fn run(self, run: &Run) -> Matchup {
        Matchup { run: run.clone(), ..self }
    }

    /// Estimates how long [`Matchup::exact`] takes on one thread. The estimate depends only on the matchup, and is the
    /// same on every machine.
    pub fn counting_time(&self) -> Result<Duration, EquityError> {
        let (_, nanoseconds) = ExactMethod::cheapest(&Spot::new(self)?);
        Ok(Duration::try_from_secs_f64(nanoseconds / 1e9).unwrap_or(Duration::MAX))
    }

    /// Returns whether [`Matchup::exact`] takes a few seconds at most. Two hold'em ranges always count
    /// as quick, except under `deuce-to-seven`.
    pub fn is_quick(&self) -> Result<bool, EquityError> {
        self.is_exact(Effort::default())
    }

    /// Returns the game that is played, and the name of the order that its Omaha ranges' percentages follow.
    pub fn game_and_order(&self) -> Result<(Game, Option<String>), EquityError> {
        Spot::new(self).map(|spot| (spot.game, self.order_name(&spot)))
    }

    fn order_name(&self, spot: &Spot) -> Option<String> {
        self.seats.iter().find_map(|range| range.order_name(spot.game, spot.seating.hole))
    }

    /// Whether [`Matchup::equity`] counts every deal, given this effort.
    pub fn is_exact(&self, effort: Effort) -> Result<bool, EquityError> {
        is_exact(&Spot::new(self)?, effort)
    }

    /// Counts every deal or samples, as `effort` says. The seed is used only by a sample.
    pub fn equity(&self, effort: Effort, seed: u64) -> Result<Equity, EquityError> {
        self.work_out(effort, Sample::of(Sample::DEFAULT_DEALS).seed(seed))
    }

    /// Counts every deal. For several wide ranges, or many unknown cards, that can take days or far longer.
    pub fn exact(&self) -> Result<Equity, EquityError> {
        self.equity(Effort::EXACT, 0)
    }

    /// Plays out random deals, without bias.
    pub fn sample(&self, sample: Sample) -> Result<Equity, EquityError> {
        self.work_out(Effort::new(None, Some(sample.deals)), sample)
    }

    /// Like [`Matchup::sample`], with a number of deals that finishes quickly: ten million, or fewer if the ranges
    /// often share cards.
    pub fn estimate(&self, seed: u64) -> Result<Equity, EquityError> {
        self.equity(Effort::new(Some(false), None), seed)
    }

    fn work_out(&self, effort: Effort, sample: Sample) -> Result<Equity, EquityError> {
        let spot = Spot::new(self)?;
        if !is_exact(&spot, effort)? {
            let (tally, deals) = dealt::sample(&spot, effort.deals, sample)?;
            return Ok(self.report(&spot, &tally, deals, Some(sample.seed)));
        }
        self.count(&spot, ExactMethod::cheapest(&spot).0)
    }

    fn count(&self, spot: &Spot, method: ExactMethod) -> Result<Equity, EquityError> {
        let (tally, tuples) = match method {
            ExactMethod::Preflop => preflop::run(spot)?,
            ExactMethod::OmahaSweep => omaha_sweep::run(spot)?,
            ExactMethod::Sweep => sweep::run(spot)?,
            ExactMethod::Enumerate => enumerate::run(spot)?,
            ExactMethod::DealOut => (dealt::every_deal(spot)?, 1),
        };
        Ok(self.report(spot, &tally, tuples.saturating_mul(spot.runouts()), None))
    }

    fn report(&self, spot: &Spot, tally: &Tally, deals: u64, seed: Option<u64>) -> Equity {
        let is = |each| self.each == Some(each);
        Equity {
            hands: is(Each::Hand).then(|| tally.hands(spot, &self.seats[0])),
            cards: is(Each::Card).then(|| tally.cards(spot)),
            order: self.order_name(spot),
            hole: spot.seating.hole,
            ..tally.report(spot.game, deals, seed)
        }
    }
}

/// Counts by `method`, which must apply to the matchup, even where another is cheaper.
pub fn count_by(method: ExactMethod, matchup: &Matchup) -> Result<Equity, EquityError> {
    matchup.count(&Spot::new(matchup)?, method)
}

fn is_exact(spot: &Spot, effort: Effort) -> Result<bool, EquityError> {
    let is_heads_up_holdem = spot.has_whole_hands() && spot.seats.len() == 2 && spot.seating.hole == 2;
    let is_quick = || {
        is_heads_up_holdem && spot.game.choice() != Choice::AnyFive || ExactMethod::cheapest(spot).1 < QUICK
    };
    if effort.is_exact(is_quick) { spot.check_is_countable().map(|()| true) } else { Ok(false) }
}

/// The exact methods.
#[derive(Clone, Copy, Debug)]
pub enum ExactMethod {
    /// For two hold'em ranges with no board.
    Preflop,
    /// For hold'em.
    Sweep,
    /// For two Omaha seats with whole hands.
    OmahaSweep,
    /// For whole hands.
    Enumerate,
    /// For seats that are known in part.
    DealOut,
}

impl ExactMethod {
    /// Returns the cheapest method for `spot`, and its estimated cost in nanoseconds.
    fn cheapest(spot: &Spot) -> (ExactMethod, f64) {
        if !spot.has_whole_hands() {
            let cost = spot.runouts() as f64 * enumerate::cost_of_deal(spot);
            return (ExactMethod::DealOut, spot.check_is_countable().map_or(f64::INFINITY, |()| cost));
        }
        let others = [
            (ExactMethod::Sweep, sweep::cost(spot)),
            (ExactMethod::Preflop, preflop::cost(spot)),
            (ExactMethod::OmahaSweep, omaha_sweep::cost(spot)),
        ];
        others.into_iter().fold((ExactMethod::Enumerate, enumerate::cost(spot)), |best, other| match other {
            (method, Some(cost)) if cost < best.1 => (method, cost),
            _ => best,
        })
    }
}
