//! Computes Ψ for a word too long for a bit mask, by dynamic programming over ranges of positions and of letters.

use super::Unsettled;
use super::search::Budget;

/// The most table cells to compute, which take about a second.
const MOST_CELLS: u128 = 8_000_000_000;

/// Returns each item's rank among the distinct items, counted from 0.
pub fn ranks<T: Ord>(word: &[T]) -> Vec<usize> {
    let mut alphabet: Vec<_> = word.iter().collect();
    alphabet.sort_unstable();
    alphabet.dedup();
    word.iter().map(|item| alphabet.partition_point(|&other| other < item)).collect()
}

pub fn psi(word: &[usize], budget: &Budget<'_>) -> Result<usize, Unsettled> {
    let side = word.iter().max().map_or(1, |top| top + 2);
    // Rows are processed eight cells at a time, so a shorter row costs as much as one of eight.
    if (word.len() as u128 * side.max(8) as u128).pow(2) > MOST_CELLS {
        return Err(Unsettled::TooLong);
    }
    // `tables[start]` covers the substring of the current length that begins at `start`. Its cell `[low][high]` is the
    // best score that uses only letters in `low..high`.
    let mut tables = vec![vec![0u16; side * side]; word.len() + 1];
    let mut fresh = vec![0; side * side];
    for length in 1..=word.len() {
        budget.check()?;
        for start in 0..=word.len() - length {
            let (left, right) = (word[start], word[start + length - 1]);
            let (without_right, without_left) = (&tables[start], &tables[start + 1]);
            for (low, row) in fresh.chunks_exact_mut(side).enumerate() {
                let at = |table: &'_ [u16], low: usize, high: usize| table[low * side + high];
                let kept = without_left[low * side..].iter().zip(&without_right[low * side..]);
                row.iter_mut().zip(kept).for_each(|(best, (&a, &b))| *best = a.max(b));
                // The left letter scores 2 if no remaining letter is higher, or 1 if all are higher. The right letter
                // scores 2 if no remaining letter is lower, or 1 if all are lower.
                if low <= left {
                    raise(
                        &mut row[left + 1..],
                        2 + at(without_left, low, left + 1),
                        1,
                        &without_left[(left + 1) * side + left + 1..],
                    );
                }
                if low <= right {
                    raise(
                        &mut row[right + 1..],
                        1 + at(without_right, low, right),
                        2,
                        &without_right[right * side + right + 1..],
                    );
                }
            }
            std::mem::swap(&mut tables[start], &mut fresh);
        }
    }
    Ok(tables[0][side - 1].into())
}

fn raise(row: &mut [u16], floor: u16, gain: u16, rest: &[u16]) {
    row.iter_mut().zip(rest).for_each(|(best, &rest)| *best = floor.max(gain + rest).max(*best));
}
