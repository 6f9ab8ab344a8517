//! Omaha terms, matched by trying every way to give their cards to a hand's.

use itertools::Itertools;

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "cdhs";

/// A card of a term: a rank or a variable for one, and likewise a suit. `*` is neither.
pub type Card = [Option<char>; 2];

/// Whether `hand` matches some choice of one alternative from each of the term's `parts`.
pub fn matches(parts: &[Vec<Vec<Card>>], hand: &[u8]) -> bool {
    parts.iter().multi_cartesian_product().any(|runs| {
        let term = runs.into_iter().flatten().collect_vec();
        hand.iter().permutations(term.len()).any(|ids| {
            [RANKS, SUITS].into_iter().enumerate().all(|(aspect, names)| {
                let value = |id: u8| names.as_bytes()[usize::from([id / 4, id % 4][aspect])] as char;
                let said = term
                    .iter()
                    .zip(&ids)
                    .filter_map(|(card, &&id)| Some((card[aspect]?, value(id))))
                    .collect_vec();
                said.iter().all(|&(letter, value)| !names.contains(letter) || letter == value)
                    && said.iter().array_combinations().all(|[a, b]| (a.0 == b.0) == (a.1 == b.1))
            })
        })
    })
}
