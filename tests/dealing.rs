//! The seeded stream, which users store by its seed.

use croupier::internal::{self, Column, Deck, Level, ROWS};
use itertools::{Itertools, iproduct};

use crate::common::{self, Folder, run};
use crate::reference::dealing as reference;

#[test]
fn the_kernel_deals_the_documented_stream() {
    let mut rejections = 0;
    let decks = [(Deck::Full, 1), (Deck::Full, 5), (Deck::Full, 7), (Deck::Full, 10), (Deck::Full, 52), (Deck::Short, 9), (Deck::Short, 36)];
    for ((deck, cards), (seed, batch)) in iproduct!(decks, [(0, 0), (7, 1), (u64::MAX, 1 << 28), (1 << 40, u64::MAX / 512)]) {
        let expected = (0..ROWS as u64).map(|row| reference::deal(seed, batch * ROWS as u64 + row, deck.lowest_id(), cards)).collect_vec();
        rejections += expected.iter().map(|deal| deal.1).sum::<u64>();
        for level in Level::available() {
            let mut columns = vec![Column::default(); cards];
            internal::deal(level, deck, seed, batch, &mut columns);
            for (row, (deal, _)) in expected.iter().enumerate() {
                assert_eq!(&columns.iter().map(|column| column[row]).collect_vec(), deal, "row {row} at {level}");
            }
        }
    }
    assert!(rejections > 20, "only {rejections} draws were replaced");
}

/// Never to change: these lines are what a stored seed means.
#[test]
fn the_stream_is_pinned() {
    let lines = run("deal -n 100k --seed 7").done();
    assert_eq!(lines.lines().take(2).chain(lines.lines().last()).join("\n"), "PINNED");
    assert_eq!(lines.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())), 0);
}

#[test]
fn the_text_is_the_same_at_every_level_and_thread_count() {
    let expected: String = (0..40_001).map(|k| common::line(&reference::deal(3, k, 0, 10).0) + "\n").collect();
    for (level, threads) in iproduct!(Level::available(), [1, 3]) {
        let child = Folder::new().command(&format!("deal -n 40_001 --seed 3 --threads {threads}")).env("CROUPIER_SIMD", level.name()).current_dir(".").spawn();
        assert!(common::Ran::of(child.unwrap()).done() == expected, "at {level}");
    }
}

#[test]
fn a_chosen_seed_is_reported() {
    let ran = run("deal -n 3");
    let seed = ran.err.split(' ').nth(2).unwrap();
    assert_eq!(run(&format!("deal -n 3 --seed {seed}")).done(), ran.out);
    assert_ne!(run("deal -n 3").done(), ran.out);
}
