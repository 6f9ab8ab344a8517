//! Fair tables fail about once in a hundred.

use croupier::{Audit, Game, Rules, Seating};
use itertools::Itertools;

use super::dealer::{audit, fair_rows, table};
use crate::common;

fn audits(table: Seating, deals: usize, corpora: u64) -> impl Iterator<Item = Audit> {
    let first_seed = common::digest(&format!("{table:?} {deals}")) / 2;
    (0..corpora).map(move |corpus| audit(table, &fair_rows(table, first_seed + corpus, deals)))
}

fn tables() -> [Seating; 10] {
    let short_deck = Game::HOLDEM.under(Rules::ShortDeck).unwrap();
    let holdem = [2, 3, 6, 10].map(|seats| (Game::HOLDEM, seats));
    let others = [
        (short_deck, 6),
        (Game::OMAHA, 2),
        (Game::OMAHA_HI_LO, 6),
        (Game::STUD, 7),
        (Game::RAZZ, 3),
        (Game::DRAW, 5),
    ];
    holdem.into_iter().chain(others).map(|(game, seats)| table(game, seats)).collect_array().unwrap()
}

#[test]
fn few_fair_tables_fail_and_no_test_is_too_eager_or_asleep() {
    let sizes = tables().into_iter().cartesian_product([200, 3_000]);
    let audits = sizes.flat_map(|(table, deals)| audits(table, deals, 40)).collect_vec();
    let failures = audits.iter().filter(|audit| audit.finding.is_some()).count();
    assert!((1..=16).contains(&failures), "{failures} of 800 failed");
    for index in 8..audits[0].tests.len() {
        let p_values = audits.iter().filter_map(|audit| audit.tests[index].p_value).collect_vec();
        let share = p_values.iter().filter(|&&p| p < 0.2).count() as f64 / p_values.len() as f64;
        assert!((0.06..0.25).contains(&share), "{}: {share}", audits[0].tests[index].name);
    }
}

#[test]
fn every_game_and_size_of_seat_and_board_passes() {
    for table in [1, 3].into_iter().flat_map(common::tables) {
        let audit = audit(table, &fair_rows(table, 5, 4_000));
        assert!(audit.p_value > 1e-4 && audit.game == Some(table.game), "{table:?}: {:?}", audit.finding);
    }
}

/// The manual's table.
#[test]
#[ignore = "a measurement, which takes minutes"]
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
