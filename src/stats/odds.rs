//! Computes from the rules how many hands have each score.
//!
//! A score depends only on a hand's ranks and on which of them make a flush. So one hand of each such kind is scored,
//! and is weighted by the number of ways to assign its suits.

use std::array::from_fn;

use croupier_core::cards::{Card, Hand, Rank, Suit, binomial};
use croupier_core::game::{Choice, Game};
use croupier_core::kernels::{VectorLevel, score};
use croupier_core::ranking::{CategoryCounts, Rules, Score, tables};

/// Counts the hands of each category that have `cards` cards, which must be five to seven.
pub fn hands_per_category(rules: Rules, cards: usize) -> CategoryCounts {
    let mut counts = CategoryCounts::default();
    for (score, ways) in scores(rules, cards, Hand::EMPTY, rules.deck().cards()) {
        counts[score.category()] += ways;
    }
    counts
}

/// Returns the scores of the hands of `cards` cards (five to seven) that hold all of `known` and take the rest from
/// `left`. Each score comes with a number of such hands, and may appear more than once.
pub fn scores(rules: Rules, cards: usize, known: Hand, left: Hand) -> impl Iterator<Item = (Score, u64)> {
    let ranks = from_fn(|rank| Suitings::new(Rank::ALL[rank], known, left));
    let mut kinds = HandPatterns { ranks, hands: Vec::new(), weights: Vec::new() };
    kinds.choose_ranks(0, &mut Vec::new(), cards);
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
    scores.into_iter().zip(kinds.weights)
}

/// The number of ways for a hand to hold zero to four cards of one rank.
struct Suitings {
    all: [u64; 5],
    /// For each number of cards, how many of the ways in `all` include each suit.
    with_suit: [[u64; 4]; 5],
}

impl Suitings {
    fn new(rank: Rank, known: Hand, left: Hand) -> Suitings {
        let cards = Suit::ALL.map(|suit| Card::new(rank, suit));
        let [held, free] = [known, left].map(|among| (among & Hand::from_iter(cards)).len());
        let ways =
            |copies: usize, held, free| copies.checked_sub(held).map_or(0, |more| binomial(free, more));
        let with = |card, copies| match card {
            _ if known.contains(card) => ways(copies, held, free),
            _ if left.contains(card) => ways(copies, held + 1, free - 1),
            _ => 0,
        };
        Suitings {
            all: from_fn(|copies| ways(copies, held, free)),
            with_suit: from_fn(|copies| cards.map(|card| with(card, copies))),
        }
    }
}

struct HandPatterns {
    ranks: [Suitings; 13],
    hands: Vec<Hand>,
    weights: Vec<u64>,
}

impl HandPatterns {
    /// Chooses `wanted` more cards of rank `lowest` or higher. `groups` holds each rank so far and its number of cards.
    fn choose_ranks(&mut self, lowest: usize, groups: &mut Vec<(usize, usize)>, wanted: usize) {
        let is_known = |rank: &Suitings| rank.all[0] == 0;
        if wanted == 0 {
            if !self.ranks[lowest..].iter().any(is_known) {
                self.choose_suits(groups);
            }
            return;
        }
        for rank in lowest..13 {
            for copies in 1..=wanted.min(4) {
                if self.ranks[rank].all[copies] > 0 {
                    groups.push((rank, copies));
                    self.choose_ranks(rank + 1, groups, wanted - copies);
                    groups.pop();
                }
            }
            if is_known(&self.ranks[rank]) {
                return;
            }
        }
    }

    fn choose_suits(&mut self, groups: &[(usize, usize)]) {
        // Makes `copies` cards of `rank`, in consecutive suits starting at `first`.
        let cards = |rank: usize, copies: usize, first: usize| -> Hand {
            (first..first + copies).map(|suit| Card::new(Rank::ALL[rank], Suit::ALL[suit % 4])).collect()
        };
        let mut add = |hand: Hand, ways: u64| {
            if ways > 0 {
                self.hands.push(hand);
                self.weights.push(ways);
            }
        };
        let mut unsuited: u64 = groups.iter().map(|&(rank, copies)| self.ranks[rank].all[copies]).product();
        // Any five or more of the ranks may form the flush. A flush in clubs represents all four suits.
        for flush in (0b11111..1u16 << groups.len()).filter(|&flush| tables::count(flush) >= 5) {
            let (mut hand, mut ways) = (Hand::EMPTY, [1; 4]);
            for (group, &(rank, copies)) in groups.iter().enumerate() {
                let (Suitings { all, with_suit }, is_in) = (&self.ranks[rank], flush >> group & 1 == 1);
                hand = hand | cards(rank, copies, usize::from(!is_in));
                for (ways, &with) in ways.iter_mut().zip(&with_suit[copies]) {
                    *ways *= if is_in { with } else { all[copies] - with };
                }
            }
            add(hand, ways.iter().sum());
            unsuited -= ways.iter().sum::<u64>();
        }
        // Assigning the suits in rotation makes a hand with no flush.
        let take_turn = |(hand, turn), &(rank, copies)| (hand | cards(rank, copies, turn), turn + copies);
        add(groups.iter().fold((Hand::EMPTY, 0), take_turn).0, unsuited);
    }
}
