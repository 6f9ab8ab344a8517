//! Plays all the hands on a flop at once against a random hand, where enough of them are wanted.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::rivers::Rivers;
use crate::equity::Street;
use crate::equity::holdem::index::Location;
use crate::equity::holdem::random::RandomHand;

// The times below are in units of one hand played alone on a flop. They only choose between methods that give the same
// integer result.
/// The time to play all the hands on a flop, once the tables of its rivers are made.
const WHOLE_FLOP: u32 = 20;
/// The same, with the making of those tables. Fewer hands than this never gain from a whole flop.
pub const FIRST_WHOLE_FLOP: u32 = 400;
/// The time to play every flop whole, which makes the table of every river.
const ALL_FLOPS: u32 = 80_000;

/// The hands that are wanted on each flop, and the points of the flops that have been played whole.
pub struct Flops {
    rivers: Rivers,
    flops: Box<[Flop]>,
    wanted: Demand,
}

#[derive(Default)]
struct Flop {
    wanted: Demand,
    /// The points of each hand, in the order of their rows.
    points: OnceLock<Vec<u32>>,
}

/// Two counts of distinct hands. They are kept apart because a hand that was foreseen may be played alone too.
#[derive(Default)]
struct Demand {
    foreseen: AtomicU32,
    played: AtomicU32,
}

impl Demand {
    fn hands(&self) -> u32 {
        self.foreseen.load(Relaxed).max(self.played.load(Relaxed))
    }
}

impl Flops {
    pub fn new(random: &'static RandomHand) -> Flops {
        let flops = Street::Flop.boards().iter().map(|_| Flop::default()).collect();
        Flops { rivers: Rivers::new(random, None), flops, wanted: Demand::default() }
    }

    /// Counts the distinct hands among those that will be asked for.
    pub fn foresee(&self, hands: impl Iterator<Item = Location>) {
        let mut seen = vec![0u64; (Street::Flop.rows() as usize).div_ceil(64)];
        for Location { row, board, .. } in hands {
            let (word, bit) = (&mut seen[row as usize / 64], 1 << (row % 64));
            if *word & bit == 0 {
                *word |= bit;
                self.flops[board].wanted.foreseen.fetch_add(1, Relaxed);
                self.wanted.foreseen.fetch_add(1, Relaxed);
            }
        }
    }

    /// Counts a hand that had to be played alone.
    pub fn count_played_alone(&self, hand: Location) {
        self.flops[hand.board].wanted.played.fetch_add(1, Relaxed);
        self.wanted.played.fetch_add(1, Relaxed);
    }

    /// Returns the points of a hand, or `None` if it is faster to play that hand alone.
    pub fn points(&self, Location { board, offset, .. }: Location) -> Option<u32> {
        let Flop { wanted, points } = &self.flops[board];
        if points.get().is_none() {
            let break_even = if self.wanted.hands() < ALL_FLOPS { FIRST_WHOLE_FLOP } else { WHOLE_FLOP };
            if wanted.hands() < break_even {
                return None;
            }
        }
        let play = || self.rivers.points_on_flop(Street::Flop.boards()[board], &Street::Flop.holes(board));
        Some(points.get_or_init(play)[offset])
    }
}
