//! Deals alternative versions of a street from the remaining cards.
//!
//! Given the earlier cards, a fair street is a uniform draw from the remaining cards. So is a street that is
//! drawn here, and no test can tell the two apart. The draws are seeded by the deal's own cards, so they are
//! the same on every run and on any number of threads.

use croupier_core::cards::Deck;
use croupier_core::game::Seating;
use croupier_core::kernels::{Batch, Column, ROWS};

use super::marks::update;

/// The number of versions of a street: the real one and three redeals. A test's variance is then 4/3 of what it
/// would be with every possible redeal.
pub const VERSIONS: usize = 4;
pub const TOO_SHORT: &str = "it needs deals of seven cards or more";

/// Returns whether a deal has enough cards to seed its redeals. There are so few distinct shorter deals that
/// their seeds would recur in a large corpus.
pub fn can_seed(table: Seating) -> bool {
    table.cards() >= 7
}

/// The undealt cards of each deal in a batch. Bytes are compared as signed, which suits SIMD instructions.
pub struct Stub {
    deck: Deck,
    /// For each card taken, its index among the cards that remained, counted from the lowest (a Lehmer code).
    places: Vec<[u8; ROWS]>,
    /// The position in the deal of each card taken.
    taken: Vec<usize>,
    seeds: [u32; ROWS],
}

impl Stub {
    /// Creates a stub that holds the whole deck.
    #[inline(always)]
    pub fn new(deck: Deck, deals: Batch<'_>) -> Stub {
        Stub { deck, places: Vec::with_capacity(deck.size()), taken: Vec::new(), seeds: seeds(deals.columns) }
    }

    /// Removes the cards that were really dealt at `positions`.
    #[inline(always)]
    pub fn take(&mut self, deals: Batch<'_>, positions: &[usize]) {
        for &position in positions {
            let (card, mut place) = (*deals.columns[position], [0; ROWS]);
            update(&mut place, &card, |_, id| id.wrapping_sub(self.deck.lowest_id()));
            for &earlier in &self.taken {
                let earlier = &*deals.columns[earlier];
                for row in 0..ROWS {
                    place[row] = place[row].wrapping_sub(u8::from((earlier[row] as i8) < card[row] as i8));
                }
            }
            self.places.push(place);
            self.taken.push(position);
        }
    }

    /// Deals random cards to `positions`. The cards stay in the stub, and only its seeds change.
    #[inline(always)]
    pub fn deal(&mut self, positions: &[usize], columns: &mut [Column]) {
        for &position in positions {
            let place = self.draw();
            let mut card = place;
            for earlier in self.places.iter().rev() {
                update(&mut card, earlier, |place, earlier| {
                    place.wrapping_add(u8::from(place as i8 >= earlier as i8))
                });
            }
            update(&mut columns[position], &card, |_, place| place.wrapping_add(self.deck.lowest_id()));
            self.places.push(place);
        }
        self.places.truncate(self.taken.len());
    }

    /// Draws a random index among the remaining cards, for each row.
    #[inline(always)]
    fn draw(&mut self) -> [u8; ROWS] {
        let (left, mut places) = ((self.deck.size() - self.places.len()) as u32, [0; ROWS]);
        for (place, seed) in places.iter_mut().zip(&mut self.seeds) {
            *seed = seed.wrapping_add(0x9e37_79b9);
            *place = ((mixed(*seed) >> 8).wrapping_mul(left) >> 24) as u8;
        }
        places
    }
}

/// Returns a hash of each row, which must be [`mixed`] before use.
#[inline(always)]
pub fn seeds(columns: &[Column]) -> [u32; ROWS] {
    let mut seeds = [0u32; ROWS];
    for column in columns {
        for (seed, &id) in seeds.iter_mut().zip(column.iter()) {
            *seed = (seed.rotate_left(15) ^ u32::from(id)).wrapping_mul(0x2c1b_3c6d);
        }
    }
    seeds
}

/// The finaliser of MurmurHash3, without its last step, which would not change the top bits.
#[inline(always)]
pub fn mixed(word: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x85eb_ca6b);
    (word ^ word >> 13).wrapping_mul(0xc2b2_ae35)
}
