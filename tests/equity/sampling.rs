//! Samples: their errors, and what a seed means.

use croupier::Rules;
use itertools::Itertools;

use super::matchup;
use crate::common::run;

#[test]
fn samples_are_unbiased_and_their_errors_honest() {
    let (mut within, mut all) = (0, 0);
    for (rules, seats, board, dead) in [
        (Rules::Standard, "AcAs KhKd", "", ""),
        (Rules::Standard, "AK,AA:0.3 AA,KK:0.5,72o:0.1 AQs+,KQs", "", "Ac"),
        (Rules::AceHigh, "random 7h6h QQ+,A5s", "2h 3h Qd 4c", "Kh"),
        (Rules::ShortDeck, "random random AK", "6c 7c 8d Ah Ts", ""),
        (Rules::Standard, "AsAhKsKh 9c8c7d6d5h", "2s 9s Td", "3s"),
    ] {
        let matchup = matchup(rules, seats).board(board.parse().unwrap()).dead(dead.parse().unwrap());
        let (exact, long) = (matchup.exact().unwrap(), matchup.sample(4_000_000, 1).unwrap());
        for (exact, long) in exact.seats.iter().zip(&long.seats) {
            assert!(
                (long.equity - exact.equity).abs() < 4.0 * long.standard_error
                    && (long.tie - exact.tie).abs() < 1e-3,
                "{seats}"
            );
            assert!(
                long.categories.iter().zip(&exact.categories).all(|(a, b)| (a.1 - b.1).abs() < 1e-3),
                "{seats}"
            );
        }
        for seed in 0..400 {
            let sample = &matchup.sample(1_500, seed).unwrap().seats[0];
            (within, all) = (
                within
                    + usize::from(
                        (sample.equity - exact.seats[0].equity).abs() < 2.0 * sample.standard_error,
                    ),
                all + 1,
            );
        }
    }
    assert!((1_875..1_940).contains(&within), "{within} of {all}");
}

/// Never to change: these counts are what a stored seed means.
#[test]
fn seeded_samples_are_pinned() {
    for (rules, seats, board, dead, wins) in [
        (Rules::Standard, "AhKh TT+,AQ+ random", "", "", &[33_044, 32_542, 22_156][..]),
        (Rules::Standard, "AK:0.7,QQ+ 22+:0.3,A2s+ random", "2c7d9h", "As", &[51_979, 25_736, 20_885]),
        (Rules::Standard, "AA KK,QQ 7h6h", "", "AsAh", &[54_696, 20_633, 24_381]),
        (Rules::Standard, "QQ+ QQ+ QQ+ QQ+", "", "", &[18_503, 18_485, 18_484, 18_511]),
        (Rules::Standard, "AsAhKsKh 9c8c7d6d5h", "", "", &[52_441, 47_559]),
        (Rules::ShortDeck, "random random AK", "", "", &[26_436, 26_475, 40_391]),
    ] {
        let matchup = matchup(rules, seats).board(board.parse().unwrap()).dead(dead.parse().unwrap());
        let sample = matchup.sample(100_000, 1).unwrap();
        let found = sample.seats.iter().map(|seat| (seat.win * 1e5).round() as u32).collect_vec();
        assert_eq!(found, wins, "{seats}");
    }
}

#[test]
fn ranges_that_often_clash_still_finish() {
    let report = &run("equity QQ+ QQ+ QQ+ QQ+ QQ+ QQ+ random --seed 1 --format json").json()[0];
    assert!(report["method"] == "sampled" && report["deals"].as_u64().unwrap() >= 1_000);
}
