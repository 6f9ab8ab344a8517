//! Heuristics that guess a reserve for Odd. Every guess is verified afterwards, so a wrong one costs only time.

use croupier_core::random::{Draws, Words};
use itertools::Itertools;

use super::grid::{Grid, Letters, each};
use super::worker::{EVEN_WINS, Worker};
use crate::word::chains::{self, Deletion};
use crate::word::rules::{Side, threshold, weight};

pub type Guess = fn(&mut Worker<'_>, Letters, &mut Draws) -> Option<Letters>;

/// The guessers, each with its approximate cost in search nodes. Each finds reserves that the other misses.
pub const GUESSES: [(Guess, u64); 2] = [(from_chains, 16), (from_playout, 256)];

/// Guesses a longest falling chain, plus some rising chains that are long enough to affect the result.
fn from_chains(worker: &mut Worker<'_>, letters: Letters, draws: &mut Draws) -> Option<Letters> {
    /// The most rising chains in a guess. Odd may need several, to choose among late in the game.
    const MOST_RISING: usize = 4;
    let grid = worker.grid();
    let longest = grid.longest_chains(letters).map(|length| length as usize);
    let margin = weight(longest).saturating_sub(threshold(letters.count_ones() as usize));
    let mut rising = 0;
    // A small reserve is much quicker to try, and usually enough.
    for _ in 0..=draws.below(MOST_RISING).min(draws.below(MOST_RISING)) {
        let length = longest[0].saturating_sub(draws.below(margin.max(1)));
        rising |= random_chain(grid, letters, false, length, draws);
    }
    let spared = if draws.below(2) == 0 { rising } else { 0 };
    Some(rising | random_chain(grid, letters & !spared, true, longest[1], draws))
}

/// Returns a random chain of `length` letters, or a longest chain if none is that long.
fn random_chain(
    grid: &Grid,
    letters: Letters,
    is_falling: bool,
    length: usize,
    draws: &mut Draws,
) -> Letters {
    let may_precede =
        |at: usize| ((1 << at) - 1) & if is_falling { grid.higher[at] } else { !grid.higher[at] };
    // `steps[i]` is the set of letters that end a chain of `i + 1` letters.
    let longer =
        |&ends: &Letters| Some(each(ends).filter(|&at| ends & may_precede(at) != 0).map(|at| 1 << at).sum());
    let steps =
        std::iter::successors(Some(letters), longer).take_while(|&ends| ends != 0).take(length).collect_vec();
    let (mut chain, mut allowed) = (0, letters);
    for ends in steps.into_iter().rev() {
        let choices = each(ends & allowed).collect_vec();
        let at = choices[draws.below(choices.len())];
        (chain, allowed) = (chain | 1 << at, may_precede(at));
    }
    chain
}

/// Plays one likely game until the word is short enough to search. If Odd wins the short word, the guess is its witness
/// plus the letters that Even deleted on the way.
fn from_playout(worker: &mut Worker<'_>, letters: Letters, draws: &mut Draws) -> Option<Letters> {
    /// The range of how many letters the short word has beyond the length of a longest rising chain.
    const OTHERS: std::ops::Range<usize> = 4..26;
    let grid = worker.grid();
    let length = grid.longest_chains(letters)[0] as usize + OTHERS.start + draws.below(OTHERS.len());
    let (mut left, mut taken_by_even) = (letters, 0);
    while left.count_ones() as usize > length {
        let pattern = grid.pattern(left);
        let (word, mover) = (&pattern.heights[..pattern.length], Side::to_move(pattern.length));
        let longest = chains::longest(word);
        let chosen = chains::deletions(word).into_iter().min_by_key(
            |&Deletion { through, longest: after, .. }| {
                let from_longest = (longest[0] - through[0]).min(longest[1] - through[1]);
                match mover {
                    // Odd deletes the letter that is furthest from being in a longest chain.
                    Side::Odd => (from_longest == 0, 4 * (word.len() - from_longest) + draws.below(6)),
                    // Even deletes a letter that is in every longest falling chain and only in short rising ones.
                    Side::Even => (after[1] == longest[1], 2 * through[0] + draws.below(4)),
                }
            },
        );
        let letter = 1 << each(left).nth(chosen?.position)?;
        left ^= letter;
        taken_by_even |= if mover == Side::Even { letter } else { 0 };
    }
    // The search must not be given a word that is already increasing.
    let is_over = grid.longest_chains(left)[1] < 2;
    let witness = if is_over { None } else { worker.solve(left, 0) }?;
    (witness != EVEN_WINS).then_some(witness | taken_by_even)
}
