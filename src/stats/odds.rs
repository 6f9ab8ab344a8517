//! How many hands each category has, worked out from the rules.
//!
//! A score depends only on a hand's ranks and on which of them make a flush. So one hand of each
//! such kind is scored, and counts for all the ways to suit it.

use crate::cards::{Card, Hand, Rank, Suit};
use crate::dealing::binomial;
use crate::game::{Choice, Game};
use crate::kernels::{VectorLevel, score};
use crate::ranking::{CategoryCounts, Rules, Score, tables};

/// For hands of five to seven cards.
pub fn hands_per_category(rules: Rules, cards: usize) -> CategoryCounts {
    let mut kinds = Kinds { cards, hands: Vec::new(), weights: Vec::new() };
    kinds.choose_ranks(rules.deck().lowest_id() / 4, &mut Vec::new(), 0);
    let (game, mut scores) = (Game::OWN_CARDS.ranked_by(rules), vec![Score::default(); kinds.hands.len()]);
    if game.choice() == Choice::Strongest {
        scores
            .iter_mut()
            .zip(&kinds.hands)
            .for_each(|(score, &hand)| *score = game.score_valid(hand, Hand::EMPTY));
    } else {
        score::holdings(
            VectorLevel::current(),
            game,
            kinds.hands.iter().map(|&hand| [hand, Hand::EMPTY]),
            &mut scores,
        );
    }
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
        // So many cards of a rank, in the suits from `first` on.
        let cards = |rank: u8, copies: usize, first: usize| -> Hand {
            (first..first + copies)
                .map(|suit| Card::new(Rank::ALL[usize::from(rank)], Suit::ALL[suit % 4]))
                .collect()
        };
        let mut add = |hand: Hand, ways: u64| {
            self.hands.push(hand);
            self.weights.push(ways);
        };
        let mut unsuited: u64 = groups.iter().map(|&(_, copies)| binomial(4, copies)).product();
        // Each set of five or more of the ranks may be the flush, here in clubs.
        for flush in (0b11111..1u16 << groups.len()).filter(|&flush| tables::count(flush) >= 5) {
            let (hand, ways) =
                groups.iter().enumerate().fold((Hand::EMPTY, 4), |(hand, ways), (group, &(rank, copies))| {
                    let clubs = usize::from(flush >> group & 1);
                    (hand | cards(rank, copies, 1 - clubs), ways * binomial(3, copies - clubs))
                });
            add(hand, ways);
            unsuited -= ways;
        }
        // With the suits taking turns, there is no flush.
        let take_turn = |(hand, turn), &(rank, copies)| (hand | cards(rank, copies, turn), turn + copies);
        add(groups.iter().fold((Hand::EMPTY, 0), take_turn).0, unsuited);
    }
}
