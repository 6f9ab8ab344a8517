//! Suit isomorphism: the permutations of the suits that leave a matchup unchanged.

use croupier_core::cards::Hand;
use itertools::Itertools;

use crate::dealing::Combo;

/// A permutation of the suits. Entry `i` is the suit that suit `i` becomes.
type Renaming = [usize; 4];

/// The suit permutations that leave a matchup unchanged, except the identity.
#[derive(Default)]
pub struct Symmetry(Vec<Renaming>);

#[inline]
fn renamed(hand: Hand, renaming: &Renaming) -> u64 {
    hand.suits().iter().zip(renaming).fold(0, |mask, (&ranks, suit)| mask | u64::from(ranks) << (16 * suit))
}

impl Symmetry {
    /// Finds the permutations that preserve the `seats`, `board` and `live` cards. Each range must be sorted by mask.
    pub fn of(seats: &[Vec<Combo>], board: Hand, live: Hand) -> Symmetry {
        let keeps_range = |range: &Vec<Combo>, renaming: &Renaming| {
            let weight_of = |mask| {
                range.binary_search_by_key(&mask, |combo| combo.hand.mask()).map(|at| range[at].weight)
            };
            range.iter().all(|combo| weight_of(renamed(combo.hand, renaming)) == Ok(combo.weight))
        };
        let keeps_all = |renaming: &Renaming| {
            [board, live].iter().all(|&cards| renamed(cards, renaming) == cards.mask())
                && seats.iter().all(|range| keeps_range(range, renaming))
        };
        // Testing a renaming is slow for wide ranges, but any two that pass give a third for free.
        let all = || (0..4).permutations(4).filter_map(|suits| Renaming::try_from(suits).ok());
        let mut found = vec![[0, 1, 2, 3]];
        for renaming in all() {
            let mut new = (!found.contains(&renaming) && keeps_all(&renaming)).then_some(renaming);
            while let Some(renaming) = new {
                found.push(renaming);
                let mut products = found.iter().cartesian_product(&found).map(|(a, b)| a.map(|suit| b[suit]));
                new = products.find(|product| !found.contains(product));
            }
        }
        Symmetry(found.into_iter().sorted().skip(1).collect())
    }

    /// Returns the number of permutations, including the identity.
    pub fn size(&self) -> u64 {
        self.0.len() as u64 + 1
    }

    /// Returns the image of `cards` under each permutation, including the identity.
    pub fn renamings_of(&self, cards: Hand) -> impl Iterator<Item = Hand> {
        let renamed = move |renaming| Hand::from_mask(renamed(cards, renaming)).unwrap_or_default();
        self.0.iter().map(renamed).chain([cards])
    }

    /// Returns the canonical form of two hands: their image with the smallest masks under any one permutation.
    pub fn least(&self, [first, second]: [Hand; 2]) -> [Hand; 2] {
        let all = self.renamings_of(first).zip(self.renamings_of(second));
        all.min_by_key(|(first, second)| (first.mask(), second.mask())).unwrap_or_default().into()
    }

    /// Returns the number of distinct images of `hands` if they are the canonical (smallest) one, and otherwise `None`.
    #[inline]
    pub fn orbit_size(&self, hands: &[Hand]) -> Option<u64> {
        let mut unchanged = 1;
        for renaming in &self.0 {
            let order =
                hands.iter().map(|&hand| renamed(hand, renaming)).cmp(hands.iter().map(|hand| hand.mask()));
            if order.is_lt() {
                return None;
            }
            unchanged += u64::from(order.is_eq());
        }
        Some(self.size() / unchanged)
    }
}
