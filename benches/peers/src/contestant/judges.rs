//! Rival judges, under the standard rules. They read only the contest's spelling, 30 bytes a line.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{Read, Write};

use anyhow::{Context, Result};
use pokers::{CARDS, Hand};

type Line = [u8; 30];
const BLOCK: usize = 2048 * size_of::<Line>();
const RANKS: &[u8] = b"23456789TJQKA";
const SUITS: &[u8] = b"CDHS";

/// Like croupier, it refuses a wrong byte or a repeated card.
pub fn pokers() -> impl Fn(&Line) -> Option<Ordering> {
    // Two characters give a card in one step. Any other pair gives a hand of no cards.
    let mut table: Box<[Hand; 1 << 16]> =
        vec![Hand::default(); 1 << 16].try_into().expect("the length is right");
    for (id, card) in CARDS.iter().enumerate() {
        table[usize::from(u16::from_le_bytes([RANKS[id / 4], SUITS[id % 4]]))] = *card;
    }
    #[inline(always)]
    move |line| {
        let card = |at: usize| {
            table[usize::from(u16::from_le_bytes(*line[at..].first_chunk().expect("two bytes follow")))]
        };
        let hand = |at: usize| {
            Hand::default() + card(at) + card(at + 3) + card(at + 6) + card(at + 9) + card(at + 12)
        };
        let word = |at: usize| u64::from_le_bytes(*line[at..].first_chunk().expect("eight bytes follow"));
        let (black, white) = (hand(0), hand(15));
        const SPACES: u64 = 0x0020_0000_2000_0020;
        let gaps = (word(2) ^ SPACES | word(11) ^ SPACES | word(20) ^ SPACES) & 0x00ff_0000_ff00_00ff;
        let is_valid =
            gaps == 0 && line[29] == b'\n' && (black.get_mask() | white.get_mask()).count_ones() == 10;
        is_valid.then(|| black.evaluate().cmp(&white.evaluate()))
    }
}

/// The judge that most people write first.
pub fn sorting(line: &Line) -> Option<Ordering> {
    Some(sorted_value(&line[..15])?.cmp(&sorted_value(&line[15..])?))
}

fn sorted_value(hand: &[u8]) -> Option<(u8, [(u8, usize); 5])> {
    let mut ranks = [0; 5];
    for (rank, card) in ranks.iter_mut().zip(hand.chunks(3)) {
        *rank = RANKS.iter().position(|&letter| letter == card[0])? + 2;
    }
    let mut cards = ranks.map(|rank| (ranks.iter().filter(|&&other| other == rank).count() as u8, rank));
    cards.sort_unstable_by(|a, b| b.cmp(a));
    if cards == [14, 5, 4, 3, 2].map(|rank| (1, rank)) {
        cards = [5, 4, 3, 2, 1].map(|rank| (1, rank));
    }
    let is_flush = hand.chunks(3).all(|card| card[1] == hand[1]);
    let is_straight = cards[0].0 == 1 && cards[0].1 == cards[4].1 + 4;
    let category = match (cards[0].0, cards[3].0) {
        _ if is_flush && is_straight => 8,
        (4, _) => 7,
        (3, 2) => 6,
        _ if is_flush => 5,
        _ if is_straight => 4,
        (3, _) => 3,
        (2, 2) => 2,
        (2, _) => 1,
        _ => 0,
    };
    Some((category, cards))
}

pub fn read(path: &str, judge: impl Fn(&Line) -> Option<Ordering>) -> Result<()> {
    let (file, mut block, mut out) = (File::open(path)?, Vec::with_capacity(BLOCK), vec![0; BLOCK]);
    while (&file).take(BLOCK as u64).read_to_end(&mut block)? > 0 {
        judge_block(&block, &judge, &mut out)?;
        block.clear();
    }
    Ok(())
}

pub fn map(path: &str, judge: impl Fn(&Line) -> Option<Ordering>) -> Result<()> {
    // SAFETY: nothing changes the benchmark's files while it runs.
    let text = unsafe { memmap2::Mmap::map(&File::open(path)?)? };
    let mut out = vec![0; 8 * BLOCK];
    text.chunks(8 * BLOCK).try_for_each(|block| judge_block(block, &judge, &mut out))
}

#[inline(always)]
fn judge_block(block: &[u8], judge: &impl Fn(&Line) -> Option<Ordering>, out: &mut [u8]) -> Result<()> {
    const VERDICTS: [(&[u8; 16], usize); 3] =
        [(b"White wins.\n    ", 12), (b"Tie.\n           ", 5), (b"Black wins.\n    ", 12)];
    let mut written = 0;
    for line in block.as_chunks().0 {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch never faults.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>((line as &Line).as_ptr().wrapping_add(1024).cast());
        }
        let (verdict, length) = VERDICTS[(judge(line).context("a bad line")? as isize + 1) as usize];
        out[written..written + 16].copy_from_slice(verdict);
        written += length;
    }
    Ok(std::io::stdout().write_all(&out[..written])?)
}
