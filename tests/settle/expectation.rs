//! What a seat could expect, in every kind of all-in.

use croupier::{Game, Hand, Matchup, Rules};
use itertools::Itertools;
use serde_json::json;

use super::sites::{BLINDS, hand};
use super::{CASH, first, phh};
use crate::common::feed;

#[track_caller]
fn assert_expects(text: &str, seat: usize, expected: f64, margin: f64) {
    let found = first(text).expected.unwrap()[seat].to_f64();
    assert!((found - expected).abs() < margin, "{found} is not {expected}");
}

#[test]
fn two_flops_that_come_before_the_betting_both_count() {
    let play = format!(
        "{BLINDS}; c: folds; a: calls 1; b: checks; *** FIRST FLOP *** [Ah 7s 2d]; *** SECOND FLOP *** [Kh 8s 3d]; \
        *** FIRST TURN *** [4h]; *** SECOND TURN *** [9h]; a: bets 98; b: calls 98; *** FIRST RIVER *** [Js]; \
        *** SECOND RIVER *** [Qs]; a: shows [Ac Ad]; b: shows [Kc Kd]"
    );
    // The kings cannot win the first board, and the aces have one out of 40 on the second.
    assert_expects(&hand("Split Hold'em No Limit (1/2)", &play, ""), 0, 100.0 / 40.0, 1e-5);
}

#[test]
fn all_in_or_fold_deals_its_flop_before_the_betting() {
    let play = format!(
        "{BLINDS}; *** PREFLOP ***; c: folds; a: raises 98 to 100; b: calls 98; a: shows [7c 7d 2h 3s]; \
        b: shows [As Ah Qs Qh]; *** TURN *** [7h 7s Kc] [4d]; *** RIVER *** [7h 7s Kc 4d] [9c]"
    );
    // Only the two other aces, or the two other queens, beat the sevens.
    assert_expects(&hand("Omaha No Limit (1/2)", &play, ""), 1, 200.0 * 2.0 / 820.0 - 100.0, 1e-5);
}

#[test]
fn eleven_seats_have_an_expectation() {
    let holes = "AcAd AhAs KcKd KhKs QcQd QhQs JcJd JhJs TcTd ThTs 9c9d".split(' ').collect_vec();
    let dealt = holes.iter().zip(1..).map(|(hole, seat)| format!("d dh p{seat} {hole}")).join(", ");
    let calls = (2..=11).map(|seat| format!("p{seat} cc")).join(", ");
    let text = phh::hand(
        &["10"; 11].join(", "),
        &format!("{dealt}, p1 cbr 10, {calls}, d db 2c3d7h, d db 8s, d db 2h"),
        "",
    );
    let seats = holes.iter().map(|hole| hole.parse::<Hand>().unwrap()).collect_vec();
    let left = (0..52)
        .map(|id| Hand::from_ids(&[id]).unwrap())
        .filter(|&card| seats.iter().all(|&seat| (seat & card).is_empty()));
    let boards = left
        .array_combinations::<5>()
        .map(|cards| cards.into_iter().fold(Hand::EMPTY, |board, card| board | card));
    let share: f64 =
        boards.map(|board| Game::HOLDEM.showdown(&seats, board).unwrap().shares().last().unwrap()).sum();
    assert_expects(&text, 10, 110.0 * share / 142_506.0 - 10.0, 1e-5);
}

#[test]
fn a_stud_all_in_on_third_street_is_sampled_repeatably() {
    let text = "variant = 'F7S'\nantes = [0, 0]\nbring_in = 1\nstarting_stacks = [500, 500]\nactions = ['d dh p1 AcAd5h', \
        'd dh p2 KsQs2s', 'p2 pb', 'p1 cbr 500', 'p2 cc', 'd dh p1 7c8d9hJc', 'd dh p2 3h4d7sTd']\n";
    let seats = ["AcAd5h".parse().unwrap(), "KsQs2s".parse().unwrap()];
    let equity = Matchup::new(Rules::Standard, seats)
        .game(Game::STUD)
        .sample(croupier::Sample::of(30_000_000).seed(1))
        .unwrap()
        .seats[0]
        .equity;
    assert_expects(text, 0, 1_000.0 * equity - 500.0, 1.0);
    assert_eq!(first(text), first(text));
}

#[test]
fn a_player_s_record_counts_the_hands_that_it_lacks() {
    let hidden =
        "d dh p1 ????, d dh p2 KsKh, p2 cbr 9, p1 cc, d db Kd7c2d, d db 3s, d db 9c, p2 sm KsKh, p1 sm";
    let hands =
        [hidden, "p2 cc", "p2 f"].map(|play| format!("[1]\n{}", phh::hand("9, 9", play, ""))).concat();
    let record = &feed("settle --player p2 --ev --format json", &hands).json()[0];
    let fields = ["hands", "net", "unsettled", "no_expectation"].map(|field| &record[field]);
    assert_eq!(json!(fields), json!([2, 8, 1, 1]));
    assert!(feed("settle --by player --ev", &hands).done().contains("Unsettled  No expectation"));
    assert!(
        feed("settle --by player --format csv", CASH)
            .done()
            .starts_with("player,currency,hands,net,bb_per_100,low,high,unsettled,tournament,vpip,pfr,three_bet,went_to_showdown\n")
    );
}
