//! Good hands, as other programs write them.

use croupier::Status::{Differs, Unsettled};

use super::sites::{BLINDS, BOARD, HOLDEM, hand};
use super::{CASH, assert_agrees, assert_is, changed, first, hands, phh, spaced};

#[test]
fn other_spellings_of_a_hand_give_its_result() {
    for changes in [
        &[("PokerStars", "River Club")][..],
        &[("PokerStars Hand", "POKERSTARS GAME"), ("Hold'em No Limit", "HOLD'EM NO LIMIT")],
        &[("FLOP", "Flop"), ("SUMMARY", "Summary")],
        &[("$", "Rs. "), ("USD", "INR")],
        &[("$", "Rs."), (" USD", "")],
        &[(" $", "\u{a0}$"), (" Hand", "\u{a0}Hand"), (" in chips", "\u{a0}in chips")],
        &[("Total pot", "Total pot:"), ("Board", "Board:")],
        &[("[9h 7h 2c] [", "[2c 7h 9h] ["), ("[9h 7h 2c 4s", "[2c 9h 7h 4s")],
        &[("[9h 7h 2c] [4s]", "[9h 7h 2c] []"), ("[9h 7h 2c 4s] [Kd]", "[9h 7h 2c] [Kd]")],
        &[("[9h 7h 2c 4s] [Kd]", "[9h 7h 2c] [4s] [Kd]")],
        &[("Total pot $184.50", "Total pot $182.50")],
    ] {
        let nets =
            |text: &str| hands(text).iter().map(|hand| (hand.status, spaced(&hand.net))).collect::<Vec<_>>();
        assert_eq!(nets(&changed(CASH, changes)), nets(CASH), "{changes:?}");
    }
    assert_agrees(&CASH.to_uppercase(), "-80 48.2 29.8");
    assert_eq!(first(changed(CASH, &[("$", "Rs. "), (" USD", "")])).currency.as_deref(), Some("INR"));
}

#[test]
fn a_no_break_space_may_group_thousands() {
    let play =
        format!("{BLINDS}; c: raises 1\u{a0}998 to 2\u{202f}000; a: folds; b: folds; c collected 5 from pot");
    assert_agrees(&changed(&hand(HOLDEM, &play, ""), &[("c (100", "c (12\u{a0}000")]), "-1 -2 3");
}

#[test]
fn other_ways_to_post_and_to_be_paid() {
    let antes = "a: posts an ante of 5; b: posts an ante of 5";
    for (play, summary, net) in [
        (format!("{antes}; {BLINDS}; c: folds; a: folds; b collected 12 from pot"), "Total pot 12", "-6 6 0"),
        (
            format!("{BLINDS}; c: folds; a: folds; b: shows [XX 4d]"),
            "Total pot 2; Seat 2: b collected (2)",
            "-1 1 0",
        ),
        (
            format!("{BLINDS}; c: folds; a: folds; Uncalled bet (2) returned to b; b collected 1 from pot"),
            "Total pot 1",
            "-1 1 0",
        ),
        (
            format!(
                "{BLINDS}; c: posts small blind 1; c: calls 1; a: folds; b: checks; *** FLOP *** [9h 7s 3d]; b: bets 4; c: folds; b collected 5 from pot"
            ),
            "Total pot 5",
            "-1 3 -2",
        ),
    ] {
        assert_agrees(&hand(HOLDEM, &play, summary), net);
    }
}

#[test]
fn insurance_counts_in_net() {
    let terms = "a: get an all-in insurance (premium (0/5/0) for (0/90/0) - (Mandatory/Main/Sub))";
    let play = |river, ending| {
        let board = BOARD.replace("Js", river);
        hand(
            HOLDEM,
            &format!(
                "{BLINDS}; c: folds; a: raises 98 to 100; b: calls 98; {board}; {terms}; a: shows [Ac Ad]; b: shows [Kc Kd]; {ending}"
            ),
            "",
        )
    };
    assert_agrees(
        &play("Js", "a: pay premium of all-in insurance (5); a collected 200 from pot"),
        "95 -100 0",
    );
    assert_agrees(
        &play("Ks", "a: get main compensation of all-in insurance (90); b collected 200 from pot"),
        "-10 100 0",
    );
}

#[test]
fn the_name_of_a_board_may_stand_above_it() {
    let boards = "*** FIRST FLOP *** [9h 7s 3d]; *** FIRST TURN *** [4h]; *** FIRST RIVER *** [Js]; \
        *** SECOND FLOP *** [Kh 8s 2d]; *** SECOND TURN *** [5h]; *** SECOND RIVER *** [Qs]";
    let play = format!(
        "{BLINDS}; c: folds; a: raises 98 to 100; b: calls 98; {boards}; a: shows [Ac Ad]; b: shows [Kc Kd]"
    );
    let paid = format!("{play}; a collected 100 from pot; b collected 100 from pot");
    assert_agrees(
        &hand(HOLDEM, &paid, "FIRST; Board [9h 7s 3d 4h Js]; SECOND; Board [Kh 8s 2d 5h Qs]"),
        "0 0 0",
    );
    assert_is(Differs, &hand(HOLDEM, &paid, "SECOND; Board [9h 7s 3d 4h Js]"), "the summary's board");
}

#[test]
fn any_game_is_settled_if_it_ends_with_no_showdown() {
    let walk = |won: u32| format!("{BLINDS}; c: folds; a: folds; b collected {won} from pot");
    for game in ["Badugi Limit (2/4)", "Pineapple (1/2)"] {
        assert_agrees(&hand(game, &walk(2), ""), "-1 1 0");
        assert_is(Differs, &hand(game, &walk(4), ""), "pays out 4");
    }
    assert_agrees(&phh::hand("9, 9", "p2 f", "finishing_stacks = [10, 8]").replace("'NT'", "'FB'"), "1 -1");
}

#[test]
fn the_odd_chip_may_be_of_any_usual_size() {
    let tie = "d dh p1 2c3d, d dh p2 AcKd, d dh p3 AhKs, p3 cc, p1 f, p2 cc, d db QcJdTh, d db 3s, d db 4d, p2 sm -, p3 sm -";
    let paid = |blinds: &str, more: &str| phh::hand("500, 500, 500", tie, more).replace("[1, 2]", blinds);
    assert_agrees(&paid("[1, 2]", "currency = 'USD'\nfinishing_stacks = [499, 501, 500]"), "-1 1 0");
    assert_agrees(&paid("[25, 50]", "finishing_stacks = [475, 525, 500]"), "-25 25 0");
    assert_agrees(&paid("[25, 50]", "finishing_stacks = [475, 515, 510]"), "-25 15 10");
    assert_is(Differs, &paid("[25, 50]", "finishing_stacks = [475, 500, 525]"), "is owed 63");
    assert_is(Differs, &paid("[25, 50]", "finishing_stacks = [475, 520, 505]"), "is owed 63");
    let net = |currency| spaced(&first(paid("[1, 2]", &format!("currency = '{currency}'"))).net);
    assert_eq!([net("JPY"), net("USD")], ["-1 1 0", "-1 0.5 0.5"]);
}

#[test]
fn phh_as_a_program_that_is_under_way_writes_it() {
    let all_in = "d dh p1 AcAd, d dh p2 7h2s, p2 cbr 9, p1 cc, d db Kc9d4h";
    let so_far = phh::hand("9, 9", all_in, "finishing_stacks = [0, 0]\nplayers = ['', '']");
    assert_is(Unsettled, &so_far, "before the board is complete");
    assert_eq!((first(&so_far).logged, first(&so_far).players), (None, vec!["p1".into(), "p2".into()]));
    assert_agrees(
        &phh::hand("9, 9", &format!("{all_in}, d db 3s, d db Jd"), "finishing_stacks = [18, 4.4e-16]"),
        "9 -9",
    );
}
