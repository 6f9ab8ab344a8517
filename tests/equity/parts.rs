//! Several wide ranges, and the equity of each hand and each card.

use croupier::{Each, EquityError, Game, Hand, Rules};
use fastrand::Rng;
use itertools::Itertools;

use super::{assert_matches_brute_force, matchup};
use crate::common::{self, Folder, run};
use crate::reference::equity::{Seat, brute_force};

/// So many hands of these cards. Their weights are all 1, ordinary, or far apart.
pub fn range(random: &mut Rng, cards: &[u8], hands: usize, weights: usize) -> Seat {
    let mut all = cards.iter().copied().combinations(2).collect_vec();
    random.shuffle(&mut all);
    let mut weight = || match weights {
        0 => 1.0,
        1 => f64::from(random.u8(1..=100)) / 100.0,
        _ => 10f64.powi(-random.i32(0..14)),
    };
    all.into_iter().take(hands).map(|hand| (hand, weight())).collect()
}

#[track_caller]
fn assert_parts_match(rules: Rules, seats: &[Seat], board: &[u8], dead: &[u8]) {
    let Some(matchup) = assert_matches_brute_force(rules, seats, board, dead) else { return };
    let brute =
        |seats: &[Seat], board: &[u8]| brute_force(rules.name(), common::deck(rules), seats, board, dead);
    let assert_near = |found: f64, expected: Option<&f64>| {
        assert!((found - expected.unwrap_or(&0.0)).abs() < 1e-11, "{found} for {expected:?} in {matchup:?}");
    };

    let whole = matchup.clone().each(Each::Hand).run(&croupier::Run::new().threads(3)).exact().unwrap();
    assert_eq!(
        whole,
        matchup.clone().each(Each::Hand).run(&croupier::Run::new().threads(1)).exact().unwrap()
    );
    let hands = whole.hands.unwrap();
    for (cards, weight) in &seats[0] {
        let found = hands.iter().find(|part| part.hand == Hand::from_ids(cards).unwrap());
        let expected = brute(&[&[vec![(cards.clone(), 1.0)]], &seats[1..]].concat(), board);
        assert_eq!(found.is_some(), expected.is_some(), "{cards:?} in {matchup:?}");
        if let Some((found, (_, expected))) = found.zip(expected) {
            assert_eq!(found.weight, *weight);
            for (share, name) in [(found.equity, "equity"), (found.win, "win"), (found.tie, "tie")] {
                assert_near(share, expected[0].get(name));
            }
        }
    }
    assert_near(hands.iter().map(|part| part.frequency * part.equity).sum(), Some(&whole.seats[0].equity));

    if board.len() < 5 {
        let cards = matchup.clone().each(Each::Card).exact().unwrap().cards.unwrap();
        for id in common::deck(rules) {
            let (found, expected) =
                (cards.iter().find(|next| next.card.id() == id), brute(seats, &[board, &[id]].concat()));
            assert_eq!(found.is_some(), expected.is_some(), "{id} in {matchup:?}");
            for (found, (_, expected)) in found.into_iter().zip(expected) {
                found
                    .equities
                    .iter()
                    .zip_eq(expected)
                    .for_each(|(&share, seat)| assert_near(share, seat.get("equity")));
            }
        }
    }
}

/// Most cards are dead, so hands block one another often, and brute force is quick. The wide seats are swept.
#[test]
fn narrow_blocked_and_weighted_ranges_match_brute_force() {
    let mut random = Rng::with_seed(190);
    let widths: [&[usize]; 9] = [
        &[2, 3],
        &[40, 30],
        &[1, 60],
        &[3, 2, 4],
        &[5, 24, 20],
        &[22, 4, 25],
        &[20, 24, 1],
        &[2, 22, 3, 20],
        &[18, 2, 2, 24],
    ];
    for (round, widths) in widths.into_iter().cycle().take(45).enumerate() {
        let rules =
            [Rules::Standard, Rules::ShortDeck, Rules::Standard, Rules::AceToFive, Rules::DeuceToSeven]
                [round % 5];
        let board_size = 3 + random.usize(..3);
        let cards = common::rich_cards(&mut random, rules, board_size + 2 * widths.len() + 8);
        let dead = common::deck(rules).filter(|id| !cards.contains(id)).collect_vec();
        let weights = random.usize(..3);
        let seats = widths
            .iter()
            .map(|&hands| range(&mut random, &cards[board_size..], hands, weights))
            .collect_vec();
        assert_parts_match(rules, &seats, &cards[..board_size], &dead);
    }
}

#[test]
#[ignore = "exhaustive"]
fn suits_that_are_alike_give_each_hand_and_card_its_own_share() {
    let seat = |text: &str| -> Seat {
        let range: croupier::HandRange = text.parse().unwrap();
        range.hands().map(|(hand, weight)| (hand.iter().map(|card| card.id()).collect(), weight)).collect()
    };
    let (board, dead) = ([30, 34, 38], (0..28).collect_vec());
    // In the last two, some boards and hands leave the wide seats no deal, or one of a sliver's weight.
    for seats in [
        "AA KK",
        "AK,QQ:0.5,AQs KQ,AA,AJ:0.25",
        "AKs AK,QQ KQ,AA",
        "AK,QQ AKs:0.5,AA KQ,AA",
        "AT+,AK:0.5 AT+:0.5,AK AA",
        "AT+,KQ:0.0000001 AT+:0.5,JJ:0.000000001 AA",
    ] {
        assert_parts_match(Rules::Standard, &seats.split(' ').map(seat).collect_vec(), &board, &dead);
    }
}

#[test]
fn before_the_flop_each_hand_does_as_it_would_alone() {
    for (range, others) in [("AKs,7h6h:0.5", "QQ"), ("99+,AK,AQs", "TT+,AQ+:0.5"), ("AKs,JJ", "QhQd 9c8c")] {
        let hands =
            matchup(Rules::Standard, &format!("{range} {others}")).each(Each::Hand).exact().unwrap().hands;
        for part in hands.unwrap().into_iter().step_by(3) {
            let alone =
                matchup(Rules::Standard, &format!("{} {others}", part.hand.iter().join(""))).exact().unwrap();
            assert!(
                (part.equity - alone.seats[0].equity).abs() + (part.tie - alone.seats[0].tie).abs() < 1e-12
            );
        }
    }
}

#[test]
fn each_card_in_other_games_and_in_samples_is_the_equity_on_that_board() {
    for (game, seats, board) in [
        (Game::OMAHA, "AsAhKsKh 9c8c7d6d", "2c5dTs"),
        (Game::OMAHA_HI_LO, "As2h3sKh Ac4c7d6d QdQsJdJh", "2c5dTs"),
        (Game::OMAHA_HI_LO, "As2h3s Ac4c7d6d", "2c5dTs8h"),
        (Game::HOLDEM, "AK,QQ random 76s", "2c5dTs8h"),
    ] {
        let (matchup, board) = (matchup(game.rules(), seats).game(game), board.parse::<Hand>().unwrap());
        let each = matchup.clone().board(board).each(Each::Card);
        let [exact, sampled] = [each.exact(), each.sample(croupier::Sample::of(400_000).seed(1))]
            .map(|equity| equity.unwrap().cards.unwrap());
        for (exact, sampled) in exact.iter().zip_eq(sampled) {
            let alone = matchup.clone().board(board | exact.card.into()).exact().unwrap();
            for ((seat, exact), sampled) in
                alone.seats.iter().zip_eq(&exact.equities).zip_eq(sampled.equities)
            {
                assert!(
                    (seat.equity - exact).abs() < 1e-12 && (seat.equity - sampled).abs() < 0.04,
                    "{seats}"
                );
            }
        }
    }
}

#[test]
fn a_sample_estimates_each_hand_and_keeps_its_totals() {
    for seats in ["random QQ+,AK", "AK,22:0.5 random 76s"] {
        let plain = matchup(Rules::Standard, seats).board("2c5dTs8h".parse().unwrap());
        let each = plain.clone().each(Each::Hand);
        let (exact, sampled) =
            (each.exact().unwrap(), each.sample(croupier::Sample::of(4_000_000).seed(1)).unwrap());
        assert_eq!(sampled.seats, plain.sample(croupier::Sample::of(4_000_000).seed(1)).unwrap().seats);
        for (exact, sampled) in exact.hands.unwrap().into_iter().zip_eq(sampled.hands.unwrap()) {
            assert!(exact.hand == sampled.hand && (exact.equity - sampled.equity).abs() < 0.06, "{exact:?}");
        }
    }
}

#[test]
fn parts_that_make_no_sense_are_refused() {
    let stud = matchup(Rules::Standard, "AsAhKsKh 9c8c7d6d").game(Game::STUD).each(Each::Hand);
    assert_eq!(stud.exact(), Err(EquityError::EachHand(Game::STUD)));
    for board in ["", "2c3d4h5s7c"] {
        let next = matchup(Rules::Standard, "AA KK").board(board.parse().unwrap()).each(Each::Card);
        assert_eq!(next.exact(), Err(EquityError::EachCard));
    }
}

#[test]
fn the_command_writes_parts_as_rows_a_grid_and_a_chart() {
    let turn = "equity AhAd,7c7d:0.5 KhKd --board Kc2d3h9s";
    assert_eq!(
        run(&format!("{turn} --each hand --format csv")).done(),
        "hand,weight,equity,win,tie\nAhAd,1.0,0.045454545454545456,0.045454545454545456,0.0\n7d7c,0.5,0.0,0.0,0.0\n"
    );
    let cards = run(&format!("{turn} --each card --format csv")).done();
    assert!(
        cards.starts_with("card,equities\nAs,0.6666666666666666 0.3333333333333333\nAh,0.0 1.0\n"),
        "{cards}"
    );
    assert_eq!(run(&format!("{turn} --each card --format json")).json()[0]["cards"][0]["card"], "As");
    assert!(run(&format!("{turn} --format json")).json()[0].get("hands").is_none());

    let folder = Folder::new();
    let text = folder.run(&format!("{turn} --chart grid.svg")).done();
    assert!(text.contains("\n AA     ·  ") && text.contains("\n 4.5\n") && !text.contains('\x1b'), "{text}");
    let chart = folder.read("grid.svg");
    assert!(["AA", "4.5", "77", "0", "32o"].iter().all(|cell| chart.contains(&format!(">\n{cell}\n<"))));
}
