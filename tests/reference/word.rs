//! The letter game by plain recursion, remembering each word that it has met.

use std::collections::HashMap;

#[derive(Default)]
pub struct Game(HashMap<Vec<u8>, bool>);

pub fn is_over(word: &[u8]) -> bool {
    word.windows(2).all(|pair| pair[0] < pair[1])
}

pub fn without(word: &[u8], position: usize) -> Vec<u8> {
    [&word[..position], &word[position + 1..]].concat()
}

impl Game {
    pub fn mover_wins(&mut self, word: &[u8]) -> bool {
        if let Some(&known) = self.0.get(word) {
            return known;
        }
        let wins =
            !is_over(word) && (0..word.len()).any(|position| !self.mover_wins(&without(word, position)));
        self.0.insert(word.to_vec(), wins);
        wins
    }

    pub fn winning_moves(&mut self, word: &[u8]) -> Vec<usize> {
        (0..word.len())
            .filter(|&position| !is_over(word) && !self.mover_wins(&without(word, position)))
            .collect()
    }
}

/// The longest subsequence in which each letter may follow the one before.
pub fn longest(word: &[u8], may_follow: fn(&u8, &u8) -> bool) -> usize {
    let mut ending: Vec<usize> = Vec::new();
    for letter in word {
        ending.push(
            1 + word
                .iter()
                .zip(&ending)
                .filter(|(earlier, _)| may_follow(letter, earlier))
                .map(|pair| *pair.1)
                .max()
                .unwrap_or(0),
        );
    }
    ending.into_iter().max().unwrap_or(0)
}

/// Whether L and D alone leave the winner open.
pub fn is_in_the_gap(word: &[u8]) -> bool {
    let (threshold, falling) = (word.len() + 2 + word.len() % 2, longest(word, u8::le));
    2 * falling < threshold && threshold < longest(word, u8::gt) + 2 * falling
}

/// Ψ, by trying every way to peel or drop an end letter. Those left must lie in `letters`.
pub fn psi(word: &[u8], letters: std::ops::Range<u8>) -> usize {
    let (Some((&left, after)), Some((&right, before))) = (word.split_first(), word.split_last()) else {
        return 0;
    };
    let from_left = match letters.contains(&left) {
        true => (2 + psi(after, letters.start..left + 1)).max(1 + psi(after, left + 1..letters.end)),
        false => 0,
    };
    let from_right = match letters.contains(&right) {
        true => (2 + psi(before, right..letters.end)).max(1 + psi(before, letters.start..right)),
        false => 0,
    };
    from_left.max(from_right).max(psi(after, letters.clone())).max(psi(before, letters))
}
