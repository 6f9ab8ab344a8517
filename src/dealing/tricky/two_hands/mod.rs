//! Showdowns of two five-card hands.
//!
//! There is a fixed list of recipes, and deals come in blocks as long as that list. Each block uses every
//! recipe once, in an order and with cards that the seed chooses, so any run of twice that length contains a
//! whole block.

mod picker;
mod recipe;

use std::ops::Range;

use croupier_core::cards::Deck;
use croupier_core::kernels::Column;
use croupier_core::random::{Draws, Purpose, Words};
use picker::CardPicker;
use recipe::Recipe;

#[derive(Clone, Debug)]
pub struct Tricky {
    deck: Deck,
    seed: u64,
    /// Each recipe appears twice: with its first hand dealt to Black (`false`), and to White (`true`).
    recipes: Vec<(Recipe, bool)>,
}

impl Tricky {
    pub fn new(deck: Deck, seed: u64) -> Tricky {
        let recipes: Vec<_> =
            Recipe::all(deck).into_iter().flat_map(|recipe| [(recipe, false), (recipe, true)]).collect();
        debug_assert!(recipes.len() <= 1_000, "any 2,000 deals must hold a whole block");
        Tricky { deck, seed, recipes }
    }

    /// Fills `rows` with deal `first` and the deals after it.
    pub fn fill(&self, first: u64, rows: Range<usize>, columns: &mut [Column]) {
        let (length, mut order) = (self.recipes.len() as u64, Vec::new());
        for (row, number) in rows.zip(first..=u64::MAX) {
            if order.is_empty() || number % length == 0 {
                order.clone_from(&self.recipes);
                Draws::new(self.seed, Purpose::TrickyOrder, number / length).shuffle(&mut order);
            }
            let (recipe, is_swapped) = order[(number % length) as usize];
            let mut hands = CardPicker::new(self.deck, Draws::new(self.seed, Purpose::TrickyCards, number))
                .follow(recipe);
            hands.rotate_left(usize::from(is_swapped));
            columns.iter_mut().zip(hands.as_flattened()).for_each(|(column, &id)| column[row] = id);
        }
    }
}
