//! How many hands each category has, worked out from the rules.
//!
//! A score depends only on a hand's ranks and on which of them make a flush. So one hand of each
//! such kind is scored, and counts for all the ways to suit it.

use crate::cards::{Card, Hand};
use crate::dealing::binomial;
use crate::kernels::{Level, score};
use crate::ranking::{CategoryCounts, Holding, Rules, Score};

/// For hands of five to seven cards.
pub fn hands_per_category(rules: Rules, cards: usize) -> CategoryCounts {
    let mut kinds = Kinds { cards, hands: Vec::new(), weights: Vec::new() };
    kinds.choose_ranks(rules.deck().lowest_id() / 4, &mut Vec::new(), 0);
    let mut scores = vec![Score::default(); kinds.hands.len()];
    score::holdings(Level::current(), rules, kinds.hands.into_iter().map(Holding::Any), &mut scores);
    let mut counts = CategoryCounts::default();
    scores.iter().zip(kinds.weights).for_each(|(score, weight)| counts[score.category()] += weight);
    counts
}

struct Kinds {
    cards: usize,
    hands: Vec<Hand>,
    weights: Vec<u64>,
}

impl Kinds {
    /// `groups` holds each rank so far and its number of cards, `held` in all.
    fn choose_ranks(&mut self, lowest: u8, groups: &mut Vec<(u8, usize)>, held: usize) {
        if held == self.cards {
            return self.choose_suits(groups);
        }
        for rank in lowest..13 {
            for copies in 1..=(self.cards - held).min(4) {
                groups.push((rank, copies));
                self.choose_ranks(rank + 1, groups, held + copies);
                groups.pop();
            }
        }
    }

    fn choose_suits(&mut self, groups: &[(u8, usize)]) {
        let cards = || {
            groups
                .iter()
                .enumerate()
                .flat_map(|(group, &(rank, copies))| (0..copies).map(move |copy| (group, rank, copy)))
        };
        let card = |rank: u8, suit: usize| Card::from_valid_id(4 * rank + suit as u8 % 4);
        let mut unsuited: u64 = groups.iter().map(|&(_, copies)| binomial(4, copies)).product();
        // Each set of five or more of the ranks may be the flush, here in clubs.
        for flush in (0b11111..1u32 << groups.len()).filter(|flush| flush.count_ones() >= 5) {
            let is_clubs = |group: usize| (flush >> group & 1) as usize;
            let ways = 4 * groups
                .iter()
                .enumerate()
                .map(|(group, &(_, copies))| binomial(3, copies - is_clubs(group)))
                .product::<u64>();
            self.hands
                .push(cards().map(|(group, rank, copy)| card(rank, copy + 1 - is_clubs(group))).collect());
            self.weights.push(ways);
            unsuited -= ways;
        }
        self.hands.push(cards().enumerate().map(|(turn, (_, rank, _))| card(rank, turn)).collect());
        self.weights.push(unsuited);
    }
}
