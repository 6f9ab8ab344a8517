//! Who wins among any number of seats, and why.

use std::fmt;

use itertools::Itertools;

use crate::ranking::{Holding, Reason, Rules, Score};
use crate::records::LoggedHand;

/// A set of seats. It displays as their numbers from 1: `1,3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Winners(pub u32);

impl Winners {
    /// Their indices, from 0.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = usize> {
        let rest = std::iter::successors(Some(self.0), |&seats| Some(seats & seats.wrapping_sub(1)));
        rest.take_while(|&seats| seats != 0).map(|seats| seats.trailing_zeros() as usize)
    }

    pub fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 != 0
    }
}

impl fmt::Display for Winners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seats().map(|seat| seat + 1).format(",").fmt(f)
    }
}

/// More than a line has room for.
const MOST_SEATS: usize = 32;

/// One deal's scores, and its winners. It displays as the reason why they won.
pub struct Table {
    /// [`Score::default`] for a seat that showed no hand.
    scores: [Score; MOST_SEATS],
    seats: usize,
    pub winners: Winners,
}

impl Table {
    #[inline]
    pub fn new(scores: impl Iterator<Item = Score>) -> Table {
        let mut table = Table { scores: [Score::default(); MOST_SEATS], seats: 0, winners: Winners(0) };
        for (place, score) in table.scores.iter_mut().zip(scores) {
            (*place, table.seats) = (score, table.seats + 1);
        }
        let best = table.shown().flatten().max();
        table.winners =
            Winners(table.shown().enumerate().map(|(seat, score)| u32::from(score == best) << seat).sum());
        table
    }

    /// A seat that folded cannot win, and the last one left wins unseen.
    pub fn of_log(rules: Rules, hand: &LoggedHand) -> Table {
        let is_showdown = hand.is_showdown();
        let mut table = Table::new(hand.seats.iter().map(|seat| match is_showdown && !seat.folded {
            true => rules.score_holding(Holding::of(seat.hole, hand.board)),
            false => Score::default(),
        }));
        if !is_showdown {
            table.winners =
                Winners(hand.seats.iter().positions(|seat| !seat.folded).map(|seat| 1 << seat).sum());
        }
        table
    }

    /// Each seat's score, if it showed a hand.
    #[inline]
    pub fn shown(&self) -> impl Iterator<Item = Option<Score>> + Clone {
        self.scores[..self.seats].iter().map(|&score| (score != Score::default()).then_some(score))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(best) = self.shown().flatten().max() else { return f.write_str("All the others folded") };
        match self.shown().flatten().filter(|&score| score < best).max() {
            _ if self.winners.0.count_ones() > 1 => Reason(best, best).fmt(f),
            Some(runner_up) => Reason(best, runner_up).fmt(f),
            None => best.fmt(f),
        }
    }
}
