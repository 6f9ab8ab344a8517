//! Category counts by `pokers`. Each prints the nine counts, the best category first.

use std::io::Write;

use anyhow::Result;
use pokers::{CARDS, Hand};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn print(counts: [u64; 16]) -> Result<()> {
    Ok(counts[1..10].iter().rev().try_for_each(|count| writeln!(std::io::stdout(), "{count}"))?)
}

/// A partial shuffle, with two draws to a random word. It ignores the slight bias that croupier removes.
pub fn sample<const CARDS_DEALT: usize>(deals: u64) -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut deck, mut counts): ([u8; 64], _) = (std::array::from_fn(|id| id as u8), [0; 16]);
    let cards: [Hand; 256] = std::array::from_fn(|id| CARDS[id % 52]);
    for _ in 0..deals {
        let (mut hand, mut word) = (Hand::default(), 0);
        for at in 0..CARDS_DEALT {
            word = if at % 2 == 0 { random.next_u64() } else { word >> 32 };
            deck.swap(at, at + ((u64::from(word as u32) * (52 - at as u64)) >> 32) as usize);
            hand += cards[usize::from(deck[at])];
        }
        counts[usize::from(hand.evaluate() >> 12)] += 1;
    }
    print(counts)
}

/// The winning hand at nine hold'em seats, shuffled likewise, with the board added up once.
pub fn nine_seats(deals: u64) -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut deck, mut counts): ([u8; 64], _) = (std::array::from_fn(|id| id as u8), [0; 16]);
    let cards: [Hand; 256] = std::array::from_fn(|id| CARDS[id % 52]);
    for _ in 0..deals {
        let mut word = 0;
        let mut draw = |at: usize| {
            word = if at.is_multiple_of(2) { random.next_u64() } else { word >> 32 };
            deck.swap(at, at + ((u64::from(word as u32) * (52 - at as u64)) >> 32) as usize);
            cards[usize::from(deck[at])]
        };
        let board = (0..5).fold(Hand::default(), |board, at| board + draw(at));
        let best = (0..9)
            .fold(0, |best, seat| (board + draw(5 + 2 * seat) + draw(6 + 2 * seat)).evaluate().max(best));
        counts[usize::from(best >> 12)] += 1;
    }
    // High card wins too seldom for two samples to be compared.
    Ok(counts[2..10].iter().rev().try_for_each(|count| writeln!(std::io::stdout(), "{count}"))?)
}

/// Every seven-card hand, each level of the loop adding one card.
pub fn every_hand() -> Result<()> {
    #[inline(always)]
    fn below(hand: Hand, limit: usize, mut visit: impl FnMut(Hand, usize)) {
        CARDS[..limit].iter().enumerate().for_each(|(id, &card)| visit(hand + card, id));
    }
    let mut counts = [0; 16];
    let mut last_three = |hand, id| {
        below(hand, id, |hand, id| {
            below(hand, id, |hand, id| {
                below(hand, id, |hand, _| counts[usize::from(hand.evaluate() >> 12)] += 1)
            })
        });
    };
    below(Hand::default(), 52, |hand, id| {
        below(hand, id, |hand, id| below(hand, id, |hand, id| below(hand, id, &mut last_three)))
    });
    print(counts)
}
