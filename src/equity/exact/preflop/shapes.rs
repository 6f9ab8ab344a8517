//! Groups the hands of two ranges by what matters about them.

use croupier_core::cards::Hand;
use itertools::Itertools;

use crate::equity::spot::Spot;

/// A hold'em hand, reduced to its ranks and to which of them are in the one suit that can make a flush.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// The higher rank comes first.
    pub ranks: [usize; 2],
    /// A bit mask of the ranks in the flush's suit.
    pub suited: u16,
}

impl Shape {
    pub fn of(hand: Hand, suit: Option<usize>) -> Shape {
        let ranks = hand.iter().map(|card| card.rank() as usize).next_array().unwrap_or_default();
        Shape { ranks, suited: suit.map_or(0, |suit| hand.suits()[suit]) }
    }

    /// Returns how many cards of `rank` the hand has outside the flush's suit.
    #[inline]
    pub fn unsuited(self, rank: usize) -> u32 {
        u32::from(self.ranks[0] == rank) + u32::from(self.ranks[1] == rank)
            - u32::from(self.suited >> rank & 1)
    }
}

/// The shapes of both ranges, taking each of some suits in turn as the flush's suit.
pub struct Grouping {
    /// The flush's suits. `None` ignores suits.
    suits: Vec<Option<usize>>,
    /// The shapes, in ascending order.
    pub shapes: Vec<Shape>,
    /// The total weight of each pair of shapes, with a row for each shape of the first seat. Hands that share a card
    /// are left out.
    pub weights: Vec<f64>,
    pub pairs_of_hands: u64,
}

impl Grouping {
    pub fn new(spot: &Spot, suits: Vec<Option<usize>>) -> Grouping {
        let shapes = spot.seats.iter().flatten().cartesian_product(&suits);
        let shapes = shapes.map(|(combo, &suit)| Shape::of(combo.hand, suit)).sorted_unstable().dedup();
        let grouping = Grouping { shapes: shapes.collect(), suits, weights: Vec::new(), pairs_of_hands: 0 };
        let (mut weights, mut pairs_of_hands) = (vec![0.0; grouping.shapes.len().pow(2)], 0);
        grouping.each_pair_of_hands(spot, |_, pair, weight| {
            weights[pair] += weight;
            pairs_of_hands += 1;
        });
        Grouping { weights, pairs_of_hands, ..grouping }
    }

    /// Returns a suit that stands for all the flush's suits, or `None` if suits are ignored.
    pub fn suit(&self) -> Option<usize> {
        self.suits[0]
    }

    /// Calls `visit` for each suit and each pair of hands that share no card, with the first seat's hand, the pair's
    /// index in `weights`, and its weight.
    pub fn each_pair_of_hands(&self, spot: &Spot, mut visit: impl FnMut(Hand, usize, f64)) {
        for &suit in &self.suits {
            let index = |hand| self.shapes.partition_point(|&shape| shape < Shape::of(hand, suit));
            let seconds = spot.seats[1].iter().map(|combo| (combo, index(combo.hand))).collect_vec();
            for first in &spot.seats[0] {
                let row = index(first.hand) * self.shapes.len();
                for (second, column) in
                    seconds.iter().filter(|(second, _)| (first.hand & second.hand).is_empty())
                {
                    visit(first.hand, row + column, first.weight * second.weight);
                }
            }
        }
    }
}
