//! Who wins among any number of seats, and why.

use std::fmt;

use super::sizes::MOST_SEATS_ON_A_LINE;
use super::{Game, GameError};
use crate::cards::Hand;
use crate::ranking::{Reason, Score};

/// How one deal came out. It displays as the reason: `Pair of aces, king kicker over queen`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Showdown {
    /// [`Score::default`] for a seat that showed no hand.
    scores: [Score; MOST_SEATS_ON_A_LINE],
    seats: usize,
    /// A bit for each.
    winners: u32,
}

impl Game {
    /// Compares the seats' hands, and shares out the pot.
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
        // The deck runs out long before the scores do.
        for (score, &hole) in scores.iter_mut().zip(seats) {
            *score = self.score(hole, board)?;
            if let Some(card) = (dealt & hole).iter().next() {
                return Err(GameError::Shared(card));
            }
            dealt = dealt | hole;
        }
        if seats.is_empty() {
            Err(GameError::NoSeat)
        } else {
            Ok(Showdown::of_scores(scores.into_iter().take(seats.len())))
        }
    }
}

impl Showdown {
    /// Between seats with these scores.
    #[doc(hidden)]
    #[inline]
    pub fn of_scores(scores: impl Iterator<Item = Score>) -> Showdown {
        let mut showdown = Showdown { scores: [Score::default(); _], seats: 0, winners: 0 };
        for (place, score) in showdown.scores.iter_mut().zip(scores) {
            (*place, showdown.seats) = (score, showdown.seats + 1);
        }
        let best = showdown.scores().flatten().max();
        showdown.winners =
            showdown.scores().enumerate().map(|(seat, score)| u32::from(score == best) << seat).sum();
        showdown
    }

    /// The last seat left wins unseen.
    #[doc(hidden)]
    pub fn uncontested(seats: usize, winner: usize) -> Showdown {
        Showdown { scores: [Score::default(); _], seats, winners: 1 << winner }
    }

    /// Each seat's part of the pot, from 0 to 1.
    #[inline]
    pub fn shares(&self) -> impl Iterator<Item = f64> + Clone {
        let share = 1.0 / f64::from(self.winners.count_ones());
        (0..self.seats).map(move |seat| share * f64::from(self.winners >> seat & 1))
    }

    /// The seats that win, counted from 0.
    #[inline]
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone {
        let without_lowest = |&seats: &u32| Some(seats & seats.wrapping_sub(1));
        let sets = std::iter::successors(Some(self.winners), without_lowest).take_while(|&seats| seats != 0);
        sets.map(|seats| seats.trailing_zeros() as usize)
    }

    /// Each seat's score, if it showed a hand.
    #[inline]
    pub fn scores(&self) -> impl Iterator<Item = Option<Score>> + Clone {
        self.scores[..self.seats].iter().map(|&score| (score != Score::default()).then_some(score))
    }
}

impl fmt::Display for Showdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(best) = self.scores().flatten().max() else { return f.write_str("All the others folded") };
        match self.scores().flatten().filter(|&score| score < best).max() {
            _ if self.winners.count_ones() > 1 => Reason(best, best).fmt(f),
            Some(runner_up) => Reason(best, runner_up).fmt(f),
            None => best.fmt(f),
        }
    }
}
