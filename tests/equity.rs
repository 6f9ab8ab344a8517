//! Equity, against brute force and published counts.

mod games;
mod methods;
mod narrow;
mod notation;
mod parts;
mod ranges;
mod rows;
mod sampling;
mod strength;

use croupier::internal::VectorLevel;
use croupier::internal::{ExactMethod, count_by};
use croupier::{Equity, Hand, HandRange, Matchup, Rules};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::common::{self, Folder, Ran, run};
use crate::reference::equity::{Seat, brute_force};

fn matchup(rules: Rules, seats: &str) -> Matchup {
    Matchup::new(rules, seats.split(' ').map(|seat| seat.parse().unwrap()))
}

#[test]
fn the_published_counts() {
    for (seats, wins, splits, first_equity) in [
        ("AcAs KhKd", &[1_388_072u64, 317_694][..], 6_538, "0.812555"),
        ("AsKs QhQd 8c7c", &[526_634, 537_737, 304_140], 2_243, "0.384738"),
        ("QQ+,AKs 22+,A2s+,KTs+,AJo+", &[3_854_588_760, 1_514_943_108], 126_963_972, "0.712831"),
        ("AsAhKsKh 9c8c7d6d", &[652_186, 433_822], 0, "0.600535"),
    ] {
        let Equity { deals, seats, .. } = matchup(Rules::Standard, seats).exact().unwrap();
        assert_eq!(seats.iter().map(|seat| (seat.win * deals as f64).round() as u64).collect_vec(), wins);
        assert_eq!(
            (deals - wins.iter().sum::<u64>(), &*format!("{:.6}", seats[0].equity)),
            (splits, first_equity)
        );
    }
}

#[test]
fn random_against_random_is_exact_and_ends_as_seven_cards_do() {
    for rules in [Rules::Standard, Rules::ShortDeck] {
        let (equity, hands) = (matchup(rules, "random random").exact().unwrap(), common::hands_of(rules, 7));
        let odds =
            hands.exact().unwrap().categories.iter().map(|row| (row.category, row.found.share)).collect_vec();
        assert!(
            equity.seats.iter().all(|seat| (seat.equity - 0.5).abs() < 1e-15 && seat.categories == odds),
            "{equity:?}"
        );
    }
    assert!(run("equity random random --board 2c3d4h").done().starts_with("Exact over 1,258,543,440 deals"));
}

fn hand(ids: &[u8]) -> Hand {
    Hand::from_ids(ids).unwrap()
}

fn text(seat: &Seat) -> String {
    seat.iter().map(|(cards, weight)| format!("{}:{weight}", common::line(cards).replace(' ', ""))).join(",")
}

#[track_caller]
fn assert_matches_brute_force(rules: Rules, seats: &[Seat], board: &[u8], dead: &[u8]) -> Option<Matchup> {
    let [board_cards, dead_cards] = [board, dead].map(|ids| Hand::from_ids(ids).unwrap());
    let matchup = matchup(rules, &seats.iter().map(text).join(" ")).board(board_cards).dead(dead_cards);
    let Some((deals, expected)) = brute_force(rules.name(), common::deck(rules), seats, board, dead) else {
        assert!(
            matchup.exact().is_err() && matchup.sample(croupier::Sample::of(10).seed(1)).is_err(),
            "{matchup:?}"
        );
        return None;
    };
    assert_has_shares(&matchup.exact().unwrap(), deals, &expected, &matchup);
    if board.is_empty() && seats.len() == 2 && seats[0][0].0.len() == 2 {
        assert_has_shares(&count_by(ExactMethod::Preflop, &matchup).unwrap(), deals, &expected, &matchup);
    }
    Some(matchup)
}

#[track_caller]
fn assert_has_shares(
    found: &Equity,
    deals: u64,
    expected: &[crate::reference::equity::Shares],
    matchup: &Matchup,
) {
    assert_eq!(found.deals, deals, "{matchup:?}");
    assert!((found.seats.iter().map(|seat| seat.equity).sum::<f64>() - 1.0).abs() < 1e-12);
    for (found, expected) in found.seats.iter().zip_eq(expected) {
        let categories = found.categories.iter().map(|(category, share)| (category.name(), *share));
        for (name, found) in
            [("equity", found.equity), ("win", found.win), ("tie", found.tie)].into_iter().chain(categories)
        {
            assert!(
                (found - expected.get(name).unwrap_or(&0.0)).abs() < 1e-11,
                "{name} is {found}, not {expected:?}, in {matchup:?}"
            );
        }
    }
}

/// Hands from a small pool, so that ranges overlap. With `all_suits`, each comes with its renamings.
fn range(random: &mut Rng, pool: &[u8], hands: usize, all_suits: bool) -> Seat {
    let is_weighted = random.bool();
    let hands = (0..hands).flat_map(|_| {
        let (cards, weight) = (
            random.choose_multiple(pool.iter().copied(), 2),
            if is_weighted { f64::from(random.u8(1..=10)) / 10.0 } else { 1.0 },
        );
        let renamings = (0..4).permutations(4).take(if all_suits { 24 } else { 1 });
        renamings.map(move |suits| {
            (cards.iter().map(|id| id / 4 * 4 + suits[usize::from(id % 4)]).sorted().collect_vec(), weight)
        })
    });
    hands.unique_by(|hand| hand.0.clone()).collect()
}

const HIGH_RULES: [Rules; 3] = [Rules::Standard, Rules::AceHigh, Rules::ShortDeck];

#[test]
fn flops_turns_and_rivers_agree_with_brute_force() {
    let (mut random, mut dealt) = (Rng::with_seed(31), 0);
    // Two wide ranges take the sweep, and the rest the enumeration.
    let tables =
        [(3, 2, 3usize), (3, 3, 2), (4, 2, 30), (4, 3, 4), (4, 5, 2), (5, 2, 90), (5, 3, 9), (5, 6, 3)];
    for (rules, (board, seats, hands), round) in iproduct!(HIGH_RULES, tables, 0..6) {
        let pool = common::rich_cards(&mut random, rules, 26);
        let all_suits = round % 3 == 0 && board > 3 && seats <= 3;
        let hands = if all_suits { hands.div_ceil(9) } else { hands };
        let seats = (0..seats).map(|_| range(&mut random, &pool[3..], hands, all_suits)).collect_vec();
        dealt += usize::from(
            assert_matches_brute_force(rules, &seats, &pool[..board], &pool[board..board + round % 3])
                .is_some(),
        );
    }
    assert!(dealt > 90, "only {dealt} could be dealt");
}

/// So many cards are dead that every board can be tried.
#[test]
fn before_the_flop_agrees_with_brute_force() {
    let mut random = Rng::with_seed(32);
    let tables: [(&[usize], usize); 6] =
        [(&[2, 2], 1), (&[2, 2, 2], 1), (&[2, 2], 2), (&[2, 2], 40), (&[4, 4], 1), (&[6, 6, 6], 1)];
    for (rules, (holes, hands), _) in iproduct!(HIGH_RULES, tables, 0..5) {
        let spare = if hands > 2 {
            7
        } else if holes[0] > 2 {
            9
        } else {
            13
        };
        let pool = common::rich_cards(&mut random, rules, holes.iter().sum::<usize>() + spare);
        let (dead, mut rest) = (common::deck(rules).filter(|id| !pool.contains(id)).collect_vec(), &pool[..]);
        let seats = holes.iter().map(|&hole| {
            if hands == 1 {
                vec![(rest.split_off(..hole).unwrap().to_vec(), 1.0)]
            } else {
                range(&mut random, &pool, hands, false)
            }
        });
        assert_matches_brute_force(rules, &seats.collect_vec(), &[], &dead);
    }
}

/// A few ranks make sets and straight flushes common, and whole suits of them let one correction serve several suits.
#[test]
fn flushes_before_the_flop_agree_with_brute_force() {
    let mut random = Rng::with_seed(34);
    for (rules, suits) in iproduct!(HIGH_RULES, [[7, 7, 0, 0], [4, 4, 4, 4], [8, 2, 2, 2], [5, 5, 5, 0]]) {
        let lowest = common::deck(rules).start / 4;
        let ranks = [12].into_iter().chain(lowest..12);
        let pool = (0..4)
            .flat_map(|suit| ranks.clone().take(suits[usize::from(suit)]).map(move |rank| 4 * rank + suit));
        let pool = pool.collect_vec();
        let dead = common::deck(rules).filter(|id| !pool.contains(id)).collect_vec();
        let seats = [(); 2].map(|()| range(&mut random, &pool, 8, false));
        assert!(assert_matches_brute_force(rules, &seats, &[], &dead).is_some());
    }
}

#[test]
fn omaha_after_the_flop_agrees_with_brute_force() {
    let mut random = Rng::with_seed(33);
    for (rules, board) in iproduct!(HIGH_RULES, 3..=5) {
        let cards = common::rich_cards(&mut random, rules, 20);
        assert!(
            assert_matches_brute_force(
                rules,
                &[5..10, 10..15, 15..20].map(|hole| vec![(cards[hole].to_vec(), 1.0)]),
                &cards[..board],
                &[]
            )
            .is_some()
        );
    }
}

#[test]
fn a_sliver_of_weight_is_not_lost() {
    let ranges = ["AsKs,AsQs,AsJs,AsTs,22+:1e-20", "As2h,As3h,As4h,As5h,22+:1e-20"]
        .map(|text| text.parse::<HandRange>().unwrap());
    let seats = ranges.map(|range| {
        range.hands().map(|(hand, weight)| (hand.iter().map(|card| card.id()).collect(), weight)).collect()
    });
    assert!(assert_matches_brute_force(Rules::Standard, &seats, &[0, 13, 22, 27, 36], &[]).is_some());
}

#[test]
fn only_the_ratios_of_weights_matter() {
    let equities = |seats: &str| {
        let matchup = matchup(Rules::Standard, seats).board("2c7d9h".parse().unwrap());
        matchup.exact().unwrap().seats.iter().map(|seat| seat.equity).collect_vec()
    };
    // The product of these weights is too small for an `f64`.
    let tiny = equities("AA:2e-200,AK:1e-200 QQ:1e-200 JJ:1e-200,T8s:4e-200");
    assert_eq!(tiny, equities("AA,AK:0.5 QQ JJ:0.25,T8s"));
}

#[test]
fn output_is_the_same_at_every_level_and_thread_count() {
    let folder = Folder::new();
    for question in [
        "AK:0.7,QQ+ 22+:0.3,A2s+ random -n 777777 --seed 5",
        "AK:0.7,QQ+ JJ:0.3,AQs 7h6h",
        "AK:0.7,22+ random:0.1,K9s+:0.9 --board 2c7d9h",
    ] {
        let ask = |(level, threads): (VectorLevel, usize)| {
            Ran::of(
                folder
                    .command(&format!("equity {question} --format json --threads {threads}"))
                    .env("CROUPIER_SIMD", level.name())
                    .spawn()
                    .unwrap(),
            )
            .done()
        };
        assert!(iproduct!(VectorLevel::available(), [1, 3]).map(ask).all_equal(), "{question}");
    }
}

#[test]
fn what_cannot_be_asked_is_an_error() {
    let ten = |range: &str| [range; 10].join(" ");
    for (question, message) in [
        ("AhKh AhQd", "Ah is in two places"),
        ("AhKh QQ --board Ah2c3d", "Ah is in two places"),
        ("AK QQ --board 2c3d4h --dead 2c", "2c is in two places"),
        ("AhAh QQ", "Ah is in two places"),
        ("AK QQ,AKx", "seat 2: \"AKx\" is not a hand or a range"),
        ("AAs QQ", "\"AAs\" is not"),
        ("A5s-K2s QQ", "\"A5s-K2s\" is not"),
        ("A5s-A2o QQ", "\"A5s-A2o\" is not"),
        ("AA-AK QQ", "\"AA-AK\" is not"),
        ("AsAhKsKh,QQ JJ --game holdem", "\"AsAhKsKh\" is not"),
        ("AA:1.5 QQ", "the weight in \"AA:1.5\""),
        ("AA:nan QQ", "the weight in"),
        ("AA:0 QQ", "the range \"AA:0\" is empty"),
        ("QQ AA --dead AcAdAh", "the range of seat 2 is empty"),
        ("22 AA --rules short-deck", "the range of seat 1 is empty"),
        ("2c2d,KK AA --rules short-deck", "not in the short deck"),
        ("AsAhKsKh QcQd", "cannot be mixed"),
        ("AA", "2 to 10 seats, found 1"),
        ("AA KK --board 2c3d", "a board has 0, 3, 4 or 5 cards"),
        ("AA KK --game holdem --cards 3", "a seat has 2 cards"),
        ("AA KK -n 1", "at least 2 deals"),
        ("AA AA AA", "cannot all be dealt at once"),
        ("AA AA AsAh -n 100", "cannot all be dealt at once"),
        (&ten("JJ+"), "cannot all be dealt at once"),
        (&ten("TT+"), "in nearly every deal"),
        (
            &format!("{} --dead 6c6d6h6s7c7d7h7s8c8d8h8s --rules short-deck", ten("random")),
            "take 37 cards, but the deck has 36",
        ),
    ] {
        run(&format!("equity {question}")).fails_with(message);
    }
}
