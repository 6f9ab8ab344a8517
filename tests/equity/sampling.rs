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
        (Rules::Standard, "AsAhKsKh 9c8c7d6d", "2s 9s Td", "3s"),
    ] {
        let matchup = matchup(rules, seats).board(board.parse().unwrap()).dead(dead.parse().unwrap());
        let (exact, long) =
            (matchup.exact().unwrap(), matchup.sample(croupier::Sample::of(4_000_000).seed(1)).unwrap());
        for (exact, long) in exact.seats.iter().zip_eq(&long.seats) {
            assert!(
                (long.equity - exact.equity).abs() < 4.0 * long.standard_error
                    && (long.tie - exact.tie).abs() < 1e-3,
                "{seats}"
            );
            assert!(
                long.categories.iter().zip_eq(&exact.categories).all(|(a, b)| (a.1 - b.1).abs() < 1e-3),
                "{seats}"
            );
        }
        for seed in 0..400 {
            let sample = &matchup.sample(croupier::Sample::of(1_500).seed(seed)).unwrap().seats[0];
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

#[test]
fn the_standard_error_is_that_of_a_sample() {
    // These hands cannot tie, so each deal is a win or a loss.
    let sample =
        matchup(Rules::Standard, "AsAhKsKh 9c8c7d6d").sample(croupier::Sample::of(20).seed(1)).unwrap();
    assert_eq!(sample.seats.iter().map(|seat| seat.seat).collect_vec(), [1, 2]);
    for seat in sample.seats {
        let expected = (seat.win * (1.0 - seat.win) / 19.0).sqrt();
        assert!(expected > 0.0 && (seat.standard_error - expected).abs() < 1e-12, "{seat:?}");
    }
}

#[test]
fn an_estimate_is_ten_million_deals_unless_ranges_often_clash() {
    let deals = |seats: &str| matchup(Rules::Standard, seats).estimate(1).unwrap().deals;
    assert_eq!(deals("AA KK"), 10_000_000);
    // A deal takes 12.5 tries, which suggests 3.2 million; a short trial finds that only roughly.
    let clashing = deals("QQ+ QQ+ QQ+ QQ+");
    assert!((2_000_000..5_000_000).contains(&clashing), "{clashing}");
}

/// These may change with a release, but only on purpose and with a line in the changelog.
#[test]
fn seeded_samples_are_pinned() {
    for (rules, seats, board, dead, wins) in [
        (Rules::Standard, "AhKh TT+,AQ+ random", "", "", &[33_158, 32_460, 21_901][..]),
        (Rules::Standard, "AK:0.7,QQ+ 22+:0.3,A2s+ random", "2c7d9h", "As", &[51_795, 25_909, 20_888]),
        (Rules::Standard, "AA KK,QQ 7h6h", "", "AsAh", &[54_925, 20_316, 24_448]),
        (Rules::Standard, "QQ+ QQ+ QQ+ QQ+", "", "", &[18_503, 18_485, 18_484, 18_511]),
        (Rules::ShortDeck, "random random AK", "", "", &[26_342, 26_322, 40_573]),
    ] {
        let matchup = matchup(rules, seats).board(board.parse().unwrap()).dead(dead.parse().unwrap());
        let sample = matchup.sample(croupier::Sample::of(100_000).seed(1)).unwrap();
        let found = sample.seats.iter().map(|seat| (seat.win * 1e5).round() as u32).collect_vec();
        assert_eq!(found, wins, "{seats}");
    }
}

#[test]
fn ranges_that_often_clash_still_finish() {
    let report = &run("equity QQ+ QQ+ QQ+ QQ+ QQ+ QQ+ random --seed 1 --format json").json()[0];
    assert!(report["method"] == "sampled" && report["deals"].as_u64().unwrap() >= 1_000);
}
