//! Finds the winners among any number of seats, and explains why they win.

use std::fmt;

use super::{Game, GameError};
use crate::cards::Hand;
use crate::cards::sizes::MOST_SEATS_ON_A_LINE;
use crate::ranking::{Reason, Score};

/// The result of one deal. It displays as the reason for the result: `Pair of aces, king kicker over queen`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Showdown {
    high: Half,
    /// The result for the low half, which exists only in hi-lo.
    low: Option<Half>,
}

/// The contest for the whole pot, or for one half of it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Half {
    /// Each seat's score, or [`Score::default`] for a seat that has no hand.
    scores: [Score; MOST_SEATS_ON_A_LINE],
    seats: usize,
    /// A bit mask of the winning seats.
    winners: u32,
}

impl Game {
    /// Compares the seats' hands, and computes each seat's share of the pot.
    ///
    /// ```
    /// use croupier_core::Game;
    ///
    /// let seats = ["AhKs".parse()?, "7d2c".parse()?];
    /// let showdown = Game::HOLDEM.showdown(&seats, "Jc 9s 2h 5d Qh".parse()?)?;
    /// assert!(showdown.shares().eq([0.0, 1.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn showdown(self, seats: &[Hand], board: Hand) -> Result<Showdown, GameError> {
        let (mut scores, mut dealt) = ([Score::default(); MOST_SEATS_ON_A_LINE], Hand::EMPTY);
        // `zip` cannot drop a valid seat, because the deck runs out long before `scores` is full.
        for (score, &hole) in scores.iter_mut().zip(seats) {
            *score = self.score(hole, board)?;
            if let Some(card) = (dealt & hole).iter().next() {
                return Err(GameError::Shared(card));
            }
            dealt = dealt | hole;
        }
        if seats.is_empty() {
            return Err(GameError::NoSeat);
        }
        let lows = seats.iter().map(|&hole| self.low_valid(hole, board));
        Ok(Showdown::of_scores(scores.into_iter().take(seats.len()), self.is_hi_lo().then_some(lows)))
    }
}

impl Showdown {
    /// Builds a showdown from each seat's score and, in hi-lo, each seat's low score.
    #[doc(hidden)]
    #[inline]
    pub fn of_scores(
        scores: impl Iterator<Item = Score>,
        lows: Option<impl Iterator<Item = Score>>,
    ) -> Showdown {
        Showdown { high: Half::of(scores), low: lows.map(Half::of) }
    }

    /// Builds the result of a hand in which every seat but `winner` folded, so no cards are shown.
    #[doc(hidden)]
    pub fn uncontested(seats: usize, winner: usize, is_hi_lo: bool) -> Showdown {
        let unseen = |winners| Half { scores: [Score::default(); _], seats, winners };
        Showdown { high: unseen(1 << winner), low: is_hi_lo.then(|| unseen(0)) }
    }

    /// Returns two bit masks of seats: the winners of the high half, and the winners of the low half.
    #[doc(hidden)]
    #[inline]
    pub fn winner_bits(&self) -> [u32; 2] {
        [self.high.winners, self.low.as_ref().map_or(0, |low| low.winners)]
    }

    /// Returns each seat's share of the pot, from 0 to 1.
    #[inline]
    pub fn shares(&self) -> impl Iterator<Item = f64> + Clone {
        let winners = self.winner_bits();
        (0..self.high.seats).map(move |seat| Showdown::share_of(seat, winners))
    }

    /// Returns a seat's share of the pot, given the [winners](Showdown::winner_bits) of each half.
    #[doc(hidden)]
    #[inline(always)]
    pub fn share_of(seat: usize, [high, low]: [u32; 2]) -> f64 {
        // If there is no low, the high winners take that half too. Each share uses a single division, so that
        // a fraction such as two thirds rounds to the nearest float.
        let low = if low == 0 { high } else { low };
        let (highs, lows) = (high.count_ones(), low.count_ones());
        let parts = lows * (high >> seat & 1) + highs * (low >> seat & 1);
        f64::from(parts as i32) / f64::from((2 * highs * lows) as i32)
    }

    /// Returns the winning seats, counted from 0. In hi-lo, these are the seats with the best high hand.
    #[inline]
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone {
        seats_of(self.high.winners)
    }

    /// Returns the seats with the best low. The iterator is empty if the game is not hi-lo or no seat has a low.
    #[inline]
    pub fn low_winners(&self) -> impl Iterator<Item = usize> + Clone {
        seats_of(self.winner_bits()[1])
    }

    /// Returns each seat's score, or `None` for a seat that showed no hand.
    #[inline]
    pub fn scores(&self) -> impl Iterator<Item = Option<Score>> + Clone {
        self.high.scores()
    }

    /// Returns each seat's low score, or `None` for a seat with no low. The iterator is empty unless the game is hi-lo.
    #[inline]
    pub fn low_scores(&self) -> impl Iterator<Item = Option<Score>> + Clone {
        self.low.iter().flat_map(Half::scores)
    }
}

#[inline]
pub(super) fn seats_of(bits: u32) -> impl Iterator<Item = usize> + Clone {
    let without_lowest = |&seats: &u32| Some(seats & seats.wrapping_sub(1));
    let sets = std::iter::successors(Some(bits), without_lowest).take_while(|&seats| seats != 0);
    sets.map(|seats| seats.trailing_zeros() as usize)
}

impl Half {
    #[inline]
    fn of(scores: impl Iterator<Item = Score>) -> Half {
        let mut half = Half { scores: [Score::default(); _], seats: 0, winners: 0 };
        for (place, score) in half.scores.iter_mut().zip(scores) {
            (*place, half.seats) = (score, half.seats + 1);
        }
        if let best @ Some(_) = half.scores().flatten().max() {
            half.winners =
                half.scores().enumerate().map(|(seat, score)| u32::from(score == best) << seat).sum();
        }
        half
    }

    #[inline]
    fn scores(&self) -> impl Iterator<Item = Option<Score>> + Clone {
        self.scores[..self.seats].iter().map(|score| score.if_any())
    }

    fn explain(&self, if_no_hand: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(best) = self.scores().flatten().max() else { return f.write_str(if_no_hand) };
        match self.scores().flatten().filter(|&score| score < best).max() {
            _ if self.winners.count_ones() > 1 => write!(f, "{}", Reason(best, best)),
            Some(runner_up) => write!(f, "{}", Reason(best, runner_up)),
            None => write!(f, "{best}"),
        }
    }
}

impl fmt::Display for Showdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.high.explain("All the others folded", f)?;
        self.low.iter().try_for_each(|low| f.write_str(". ").and_then(|()| low.explain("No low", f)))
    }
}
