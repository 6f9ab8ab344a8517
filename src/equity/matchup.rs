//! The question, and the choice of a way to answer it.

use super::spot::Spot;
use super::{Equity, EquityError, HandRange, enumerate, sample, sweep, unknowns};
use crate::cards::Hand;
use crate::game::{Choice, Game};
use crate::kernels::VectorLevel;
use crate::ranking::Rules;
use crate::run::Run;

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
    pub(super) game: Game,
    pub(super) seats: Vec<HandRange>,
    pub(super) board: Hand,
    pub(super) dead: Hand,
    pub(super) run: Run,
    pub(super) level: VectorLevel,
}

impl Matchup {
    /// Before the flop, with no dead cards. The seats' cards say whether it is hold'em or Omaha.
    pub fn new(rules: Rules, seats: impl IntoIterator<Item = HandRange>) -> Matchup {
        Matchup {
            game: rules.into(),
            seats: seats.into_iter().collect(),
            board: Hand::EMPTY,
            dead: Hand::EMPTY,
            run: Run::new(),
            level: VectorLevel::current(),
        }
    }

    /// Names the game, whose rules replace those given. Outside hold'em, a seat is `random`, or some or all of
    /// its cards, and the rest are dealt.
    ///
    /// ```
    /// use croupier::{Game, Matchup, Rules};
    ///
    /// let seats = ["As2d3c4h7sKd".parse()?, "Ah2c5d6sQsQh".parse()?];
    /// assert_eq!(Matchup::new(Rules::AceToFive, seats).game(Game::RAZZ).exact()?.deals, 40 * 39);
    /// # Ok::<(), croupier::EquityError>(())
    /// ```
    #[must_use]
    pub fn game(self, game: Game) -> Matchup {
        Matchup { game, ..self }
    }

    /// Sets the board so far: no cards, or three to five; in stud, the one that is shared.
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
        Matchup { run: self.run.threads(threads), ..self }
    }

    /// Sets the threads, cancelling and progress, which is in millionths.
    #[must_use]
    pub fn run(self, run: &Run) -> Matchup {
        Matchup { run: run.clone(), ..self }
    }

    /// Whether [`Matchup::exact`] takes a few seconds at most. For two hold'em ranges it always does, but under
    /// `deuce-to-seven`.
    pub fn is_quick(&self) -> Result<bool, EquityError> {
        let spot = Spot::new(self)?;
        Ok(match spot.has_whole_hands() {
            true if spot.seats.len() == 2 && spot.game.choice() != Choice::AnyFive => true,
            true => enumerate::cost(&spot) < QUICK || sweep::cost(&spot).is_some_and(|cost| cost < QUICK),
            false => unknowns::cost(&spot) < QUICK,
        })
    }

    /// Counts every deal. For three or more wide ranges, or many unknown cards, that can take days or far longer.
    pub fn exact(&self) -> Result<Equity, EquityError> {
        let spot = Spot::new(self)?;
        let (tally, tuples) = match spot.has_whole_hands() {
            true if sweep::cost(&spot).is_some_and(|cost| cost < enumerate::cost(&spot)) => {
                sweep::run(&spot)?
            }
            true => enumerate::run(&spot)?,
            false => (unknowns::run(&spot)?, 1),
        };
        Ok(tally.report(spot.game, tuples.saturating_mul(spot.runouts()), None))
    }

    /// Plays out so many random deals, without bias.
    pub fn sample(&self, deals: u64, seed: u64) -> Result<Equity, EquityError> {
        sample::run(&Spot::new(self)?, Some(deals), seed)
    }

    /// As [`Matchup::sample`], with as many deals as take a moment: ten million, unless the ranges often clash.
    pub fn estimate(&self, seed: u64) -> Result<Equity, EquityError> {
        sample::run(&Spot::new(self)?, None, seed)
    }
}
