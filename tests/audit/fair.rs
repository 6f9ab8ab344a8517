//! Fair tables fail about once in a hundred.

use itertools::Itertools;

use super::dealer::{audit, audits, fair_rows, tables};
use crate::common;

#[test]
#[ignore = "exhaustive"]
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
