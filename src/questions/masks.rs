//! The functions of a seat's cards and the board that need only bit operations. The compiler vectorizes their loops.

use croupier_core::cards::{Hand, Rank};
use croupier_core::game::Game;
use croupier_core::kernels::ROWS;
use croupier_core::ranking::held;
use croupier_core::ranking::tables::best_straight;

use super::language::Measure;
use crate::ranges::is_omaha;

/// Multiplying a mask of ranks by this gives those ranks in all four suits.
pub const EVERY_SUIT: u64 = 0x0001_0001_0001_0001;
pub const EVERY_RANK: u16 = 0x1fff;
const ACE: u16 = 1 << Rank::Ace as u16;
/// The ranks that can be part of a low.
pub const LOW_RANKS: u16 = ACE | ((1 << Rank::Nine as u16) - 1);

#[inline(always)]
pub fn hand(mask: u64) -> Hand {
    Hand::from_mask(mask).unwrap_or_default()
}

/// Returns the ranks that are held at least once, twice, three and four times.
#[inline(always)]
fn groups(cards: u64) -> [u64; 4] {
    held([cards, cards >> 16, cards >> 32, cards >> 48]).map(|ranks| ranks & u64::from(EVERY_RANK))
}

#[inline(always)]
fn ranks(cards: u64) -> u16 {
    groups(cards)[0] as u16
}

#[inline(always)]
pub fn measure(measure: Measure, cards: &[u64], out: &mut [i32]) {
    #[inline(always)]
    fn fill(cards: &[u64], out: &mut [i32], measure: impl Fn(u64) -> u32) {
        out.iter_mut().zip(cards).for_each(|(out, &cards)| *out = measure(cards) as i32);
    }
    let suits = |cards: u64| [0, 16, 32, 48].map(|shift| (cards >> shift) as u16);
    match measure {
        Measure::Ranks => fill(cards, out, |cards| ranks(cards).count_ones()),
        Measure::LowRanks => fill(cards, out, |cards| (ranks(cards) & LOW_RANKS).count_ones()),
        Measure::Suits => {
            fill(cards, out, |cards| suits(cards).iter().map(|&suit| u32::from(suit != 0)).sum())
        }
        Measure::MostOfARank => {
            fill(cards, out, |cards| groups(cards).iter().map(|&held| u32::from(held != 0)).sum())
        }
        Measure::MostOfASuit => {
            fill(cards, out, |cards| suits(cards).map(u16::count_ones).into_iter().fold(0, u32::max))
        }
        Measure::Top => fill(cards, out, |cards| 17 - ranks(cards).leading_zeros()),
        Measure::Bottom => fill(cards, out, |cards| 2 + ranks(cards).trailing_zeros()),
    }
}

#[inline(always)]
pub fn is_set(hole: u64, board: u64) -> bool {
    groups(hole)[1] & groups(board)[0] & !groups(board)[1] != 0
}

// Of two masks that share no rank, the greater number has the highest rank.

#[inline(always)]
pub fn holds_overpair(hole: u64, board: u64) -> bool {
    groups(hole)[1] & !groups(board)[0] > groups(board)[0]
}

#[inline(always)]
pub fn holds_top_rank(hole: u64, board: u64) -> bool {
    ranks(board) & ranks(hole) > ranks(board) & !ranks(hole)
}

/// Counts the `live` cards that would complete a straight.
#[inline(always)]
pub fn straight_outs(game: Game, live: Hand, [holes, boards]: [&[u64]; 2], out: &mut [i32]) {
    let (rules, rows, needs_two) = (game.rules(), out.len().min(ROWS), is_omaha(game));
    let lowest = rules.deck().lowest_id() / 4;
    let wheel = Some(ACE | 0b1111 << lowest).filter(|&wheel| best_straight(rules, wheel) != 0);
    let [mut own, mut shared, mut completing, mut made] = [[0u16; ROWS]; 4];
    for row in 0..rows {
        (own[row], shared[row]) = (ranks(holes[row]), ranks(boards[row]));
    }
    let without_one = |ranks: u16| ranks & ranks.wrapping_sub(1);
    for straight in (lowest..=8).map(|bottom| 0b11111 << bottom).chain(wheel) {
        for row in 0..rows {
            let (own, shared) = (own[row] & straight, shared[row] & straight);
            let missing = straight ^ (own | shared);
            // In Omaha two ranks come from the seat and three from the board, which gets the next card.
            let is_near = (without_one(missing) == 0)
                & (!needs_two | (without_one(own) != 0) & (without_one(shared) != 0));
            let has_board = !needs_two | (without_one(without_one(shared)) != 0);
            made[row] |= u16::from(is_near & has_board & (missing == 0));
            let wanted = if missing == 0 { straight ^ shared } else { missing };
            completing[row] |= if is_near { wanted } else { 0 };
        }
    }
    for row in 0..rows {
        let outs = (u64::from(completing[row]) * EVERY_SUIT) & live.mask() & !(holes[row] | boards[row]);
        out[row] = if made[row] == 0 { outs.count_ones() as i32 } else { 0 };
    }
}

/// Counts the `live` cards that would complete a flush.
#[inline(always)]
pub fn flush_outs(game: Game, live: Hand, [holes, boards]: [&[u64]; 2], out: &mut [i32]) {
    const MADE: u16 = 1 << 15;
    let most_played = if is_omaha(game) { [2, 3] } else { [5, 5] };
    // Each suit of each row gets a lane, which says whether it is a flush or else which of its ranks would make one.
    let mut wanted = [0u64; ROWS];
    let [own, shared]: [&[u16]; 2] = [holes, boards].map(bytemuck::cast_slice);
    for ((wanted, own), shared) in
        bytemuck::cast_slice_mut::<_, u16>(&mut wanted).iter_mut().zip(own).zip(shared)
    {
        let (own, shared) = ((own.count_ones() as u16).min(most_played[0]), shared.count_ones() as u16);
        let is_flush = |shared: u16| own + shared.min(most_played[1]) >= 5;
        *wanted = if is_flush(shared) { MADE } else { 0 } | if is_flush(shared + 1) { EVERY_RANK } else { 0 };
    }
    for (((out, wanted), hole), board) in out.iter_mut().zip(wanted).zip(holes).zip(boards) {
        let outs = wanted & live.mask() & !(hole | board);
        *out = if wanted & (u64::from(MADE) * EVERY_SUIT) == 0 { outs.count_ones() as i32 } else { 0 };
    }
}
