//! Equity by trying every hand of every seat with every board.

use std::collections::HashMap;

use itertools::Itertools;

use super::ranking;

/// Hands, and their weights.
pub type Seat = Vec<(Vec<u8>, f64)>;
/// `equity`, `win`, `tie` and each category's share.
pub type Shares = HashMap<&'static str, f64>;

/// The number of deals and each seat's shares, unless there is no deal.
pub fn brute_force(
    rules: &str,
    deck: std::ops::Range<u8>,
    seats: &[Seat],
    board: &[u8],
    dead: &[u8],
) -> Option<(u64, Vec<Shares>)> {
    let (mut deals, mut total, mut shares) = (0, 0.0, vec![Shares::new(); seats.len()]);
    let mut values = HashMap::new();
    for hands in seats.iter().multi_cartesian_product() {
        let taken = hands.iter().flat_map(|hand| &hand.0).chain(board).chain(dead).copied().collect_vec();
        if !taken.iter().all_unique() {
            continue;
        }
        let weight: f64 = hands.iter().map(|hand| hand.1).product();
        for drawn in deck.clone().filter(|id| !taken.contains(id)).combinations(5 - board.len()) {
            let board = [board, &drawn].concat();
            let values = hands
                .iter()
                .map(|hand| {
                    values
                        .entry((&hand.0, drawn.clone()))
                        .or_insert_with(|| ranking::seat(rules, &hand.0, &board))
                        .clone()
                })
                .collect_vec();
            let winners = (0..seats.len()).max_set_by_key(|&seat| &values[seat]);
            (deals, total) = (deals + 1, total + weight);
            for (shares, value) in shares.iter_mut().zip(&values) {
                *shares.entry(value.category).or_default() += weight;
            }
            for &seat in &winners {
                *shares[seat].entry("equity").or_default() += weight / winners.len() as f64;
                *shares[seat].entry(if winners.len() == 1 { "win" } else { "tie" }).or_default() += weight;
            }
        }
    }
    shares.iter_mut().flat_map(HashMap::values_mut).for_each(|share| *share /= total);
    (deals > 0).then_some((deals, shares))
}
