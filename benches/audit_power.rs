//! Measures the figures of `docs/audit.md`: how many deals it takes to show each fault, and how often a fair
//! dealer fails.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/audit/dealer.rs"]
mod dealer;
#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/audit/rigs.rs"]
mod rigs;

use croupier::{Auditor, Game};
use dealer::{Deck, audits, table, tables};
use itertools::Itertools;
use rigs::*;

fn main() {
    false_alarms();
    sizes_at_which_faults_show();
}

fn false_alarms() {
    const CORPORA: u64 = 2_000;
    let mut all = Vec::new();
    for table in tables() {
        let failures = [20, 100, 1_000, 20_000]
            .map(|deals| audits(table, deals, CORPORA).filter(|audit| audit.finding.is_some()).count());
        println!(
            "{}, {} rules, {} seats: {failures:?} of {CORPORA}",
            table.game,
            table.game.rules(),
            table.seats
        );
        all.extend(failures);
    }
    let share = all.iter().sum::<usize>() as f64 / (all.len() as u64 * CORPORA) as f64;
    assert!((0.004..0.01).contains(&share) && all.iter().all(|&failures| failures < 38), "{share}");
}

fn sizes_at_which_faults_show() {
    let faults = [
        ("river pairs seat 1", RIVER_PAIRS, [0.02, 0.005]),
        ("river pairs any seat", RIVER_PAIRS_ANYONE, [0.1, 0.02]),
        ("flush draws", FLUSH_DRAWS, [1.0, 0.1]),
        ("behind hits", BEHIND_HITS, [0.05, 0.02]),
        ("better hole cards", BETTER_HOLE, [0.1, 0.02]),
        ("kept from winning", KEPT_FROM_WINNING, [1.0, 0.1]),
        ("action flops", ACTION_FLOPS, [0.1, 0.02]),
        ("coolers", COOLERS, [0.01, 0.002]),
    ];
    for (name, Rig(cheat, words), shares) in faults {
        for (share, seats) in shares.into_iter().cartesian_product([2, 6, 9]) {
            let table = table(Game::HOLDEM, seats);
            let mut corpora =
                (0..20).map(|seed| (Deck::new(table, seed), Auditor::seated(table))).collect_vec();
            let sizes =
                [100, 1_000, 10_000, 100_000].into_iter().flat_map(|ten| [2 * ten, 5 * ten, 10 * ten]);
            let found = [0].into_iter().chain(sizes).tuple_windows().find_map(|(dealt, size)| {
                let findings = corpora.iter_mut().filter_map(|(deck, auditor)| {
                    auditor.add(&deck.rows(size - dealt, share, cheat)).unwrap();
                    auditor.report().unwrap().finding
                });
                let named = findings.map(|finding| finding.starts_with(words)).collect_vec();
                (named.len() >= 18).then(|| (size, named.len(), named.iter().filter(|&&is| is).count()))
            });
            println!("{name}, {share} of deals, {seats} seats: (deals, failed of 20, named) {found:?}");
        }
    }
}
