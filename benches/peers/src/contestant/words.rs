//! The letter game by a plain memo over subsets.

use croupier_peers::{random_words, solve_each};

pub fn plain_memo() -> anyhow::Result<()> {
    solve_each(&random_words(3, 26), false, |word| {
        mover_wins(word, (1 << word.len()) - 1, &mut vec![None; 1 << word.len()])
    });
    Ok(())
}

fn mover_wins(word: &[u8], letters: usize, memo: &mut [Option<bool>]) -> bool {
    if let Some(known) = memo[letters] {
        return known;
    }
    let positions = || {
        std::iter::successors(Some(letters), |&left| Some(left & left.wrapping_sub(1)))
            .take_while(|&left| left != 0)
            .map(|left| left.trailing_zeros() as usize)
    };
    let is_over = positions().map(|at| word[at]).is_sorted_by(|a, b| a < b);
    let wins = !is_over && positions().any(|at| !mover_wins(word, letters ^ 1 << at, memo));
    memo[letters] = Some(wins);
    wins
}
