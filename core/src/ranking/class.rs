//! Equivalence classes: the position of a score among all the scores that a rule set can produce.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::{Rules, Score, direct};
use crate::cards::{Card, Hand};

impl Rules {
    /// Returns the position of `score` among the distinct five-card hand values, where 1 is the best. Returns
    /// `None` if these rules cannot produce it. Under `Standard` this is the usual numbering, 1 to 7462.
    ///
    /// ```
    /// use croupier_core::Rules;
    ///
    /// let worst = Rules::Standard.score("7c 5d 4h 3s 2c".parse()?)?;
    /// assert_eq!(Rules::Standard.class(worst), Some(7462));
    /// # Ok::<(), croupier_core::CardError>(())
    /// ```
    pub fn class(self, score: Score) -> Option<u16> {
        let place = self.all_scores().binary_search_by_key(&Reverse(score), |&score| Reverse(score));
        place.ok().map(|place| place as u16 + 1)
    }

    /// Scores fewer than five cards, by their pairs and then their ranks.
    #[doc(hidden)]
    pub fn score_few(self, cards: Hand) -> Score {
        direct::score(self, cards)
    }

    /// Returns the worst and the best score of the hands whose deciding ranks begin with those of fewer than five
    /// `cards`, such as every pair of jacks. Returns `None` if there is no such hand.
    #[doc(hidden)]
    pub fn scores_beginning_with(self, cards: Hand) -> Option<[Score; 2]> {
        let few = self.score_few(cards);
        let begins_alike = |score: &&Score| {
            score.category() == few.category()
                && few.deciding_ranks().zip(score.deciding_ranks()).all(|(a, b)| a == b)
        };
        let mut scores = self.all_scores().iter().filter(begins_alike);
        let best = *scores.next()?;
        Some([scores.next_back().copied().unwrap_or(best), best])
    }

    /// Returns every score that these rules can produce, the best first.
    fn all_scores(self) -> &'static [Score] {
        static SCORES: [OnceLock<Box<[Score]>>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
        SCORES[self as usize].get_or_init(|| {
            let mut choices = vec![vec![]];
            for _ in 0..5 {
                let no_lower = |ranks: &Vec<u8>| *ranks.last().unwrap_or(&(self.deck().lowest_id() / 4))..13;
                let longer = choices
                    .iter()
                    .flat_map(|ranks| no_lower(ranks).map(move |next| [ranks, &[next][..]].concat()));
                choices = longer.collect();
            }
            // Build each choice of ranks twice: once in a single suit, and once cycling through the suits. A
            // hand that repeats a card has fewer than five cards, and is filtered out.
            let hands = choices.iter().flat_map(|ranks| {
                let card = |at: usize, suit: usize| Card::from_valid_id(4 * ranks[at] + suit as u8);
                [0, 1].map(|turn| Hand::from_iter((0..5).map(|at| card(at, turn * at % 4))))
            });
            let scores = hands.filter(|hand| hand.len() == 5).map(|hand| self.score_strongest(hand));
            BTreeSet::from_iter(scores).into_iter().rev().collect()
        })
    }
}

impl Score {
    /// Converts a stored `u32` back to a score. Returns `None` if no rule set can produce it.
    pub fn from_bits(bits: u32) -> Option<Score> {
        Some(Score(bits)).filter(|&score| Rules::ALL.iter().any(|rules| rules.class(score).is_some()))
    }
}
