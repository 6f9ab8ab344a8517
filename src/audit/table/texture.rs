//! Board texture: the events of a street that do not depend on any seat's cards.

use croupier_core::cards::Rank;
use croupier_core::kernels::{Column, ROWS};

use super::marks::{Marks, mark, update};

pub const PAIRS: u8 = 1;
pub const THREE_SUITED: u8 = 1 << 1;
/// The flop has three different ranks within a span of five, with the ace high.
pub const CONNECTED: u8 = 1 << 2;
pub const ACE: u8 = 1 << 3;

/// Returns the texture events caused by the cards of `board` after the first `old`.
#[inline(always)]
pub fn marks(board: &[Column], old: usize) -> Marks {
    let mut marks = [0; ROWS];
    for (place, new) in board.iter().enumerate().skip(old) {
        let mut suited = [0u8; ROWS];
        for earlier in &board[..place] {
            for row in 0..ROWS {
                marks[row] |= mark(PAIRS, new[row] ^ earlier[row] < 4);
                suited[row] = suited[row].wrapping_add(u8::from((new[row] ^ earlier[row]).is_multiple_of(4)));
            }
        }
        update(&mut marks, &suited, |marks, suited| marks | mark(THREE_SUITED, suited == 2));
        update(&mut marks, new, |marks, id| marks | mark(ACE, id / 4 == Rank::Ace as u8));
    }
    if let [first, second, third] = board {
        for row in 0..ROWS {
            let [a, b, c] = [first[row] / 4, second[row] / 4, third[row] / 4];
            marks[row] |= mark(
                CONNECTED,
                (a.max(b).max(c).wrapping_sub(a.min(b).min(c)) < 5) & (marks[row] & PAIRS == 0),
            );
        }
    }
    marks
}
