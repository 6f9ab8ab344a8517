//! The Poker Hand History format.

use croupier::Status::{self, Differs, Unsettled};
use itertools::Itertools;

use super::{SERVER, assert_agrees, assert_is, changed, error, first, hands, spaced};

/// No-limit hold'em with blinds of 1 and 2.
pub fn hand(stacks: &str, actions: &str, more: &str) -> String {
    let actions = actions.split(", ").map(|action| format!("'{action}'")).join(", ");
    format!(
        "variant = 'NT'\nblinds_or_straddles = [1, 2]\nstarting_stacks = [{stacks}]\nactions = [{actions}]\n{more}\n"
    )
}

const ALL_IN: &str = "d dh p1 AhKh, d dh p2 QcQd, d dh p3 9s9d, p3 cc, p1 cc, p2 cc, d db 9h7h2c, p1 cc, p2 cc, p3 cc, \
    d db 4s, p1 cbr 28, p2 cc, p3 cc";
const TIE: &str = "d dh p1 2c3c, d dh p2 2d3d, d dh p3 2h3h, d dh p4 ????, p3 cc, p4 cc, p1 cc, p2 cc, \
    d db AsKsQs, p1 cc, p2 cc, p3 cc, p4 f, d db Js, p1 cc, p2 cc, p3 cc, d db Ts, p1 cc, p2 cc, p3 cc";

#[test]
fn the_servers_bug_is_found() {
    let [split, flush] = hands(SERVER).try_into().unwrap();
    assert_eq!((split.status, spaced(&split.net), split.line), (Status::Agrees, "-5 3 2".into(), 3));
    let reason = "south (three of a kind, nines) is owed 140 but is paid 0, and east (pair of kings) is owed 0 but is paid 140";
    assert_eq!(
        (flush.status, flush.reason.as_deref(), spaced(&flush.logged)),
        (Differs, Some(reason), "70 -70".into())
    );
}

#[test]
fn an_all_in_is_averaged_pot_by_pot() {
    let settled = first(hand("30, 30, 10", &format!("{ALL_IN}, d db Kd"), ""));
    assert_eq!((settled.status, spaced(&settled.net)), (Status::NoResult, "10 -30 20".into()));
    for (expected, (share, stake)) in
        settled.expected.unwrap().iter().zip([(135.0, 30.0), (185.0, 30.0), (170.0, 10.0)])
    {
        assert!((expected.to_f64() - (share / 7.0 - stake)).abs() < 2e-6, "{expected}");
    }
    let twice = first(hand("30, 30, 10", &format!("{ALL_IN}, d db Kd, d db 3d"), ""));
    assert_eq!(spaced(&twice.net), "-10 -10 20");
}

#[test]
fn an_all_in_may_be_paid_its_expectation() {
    let paid = |stacks| hand("30, 30, 10", ALL_IN, &format!("finishing_stacks = [{stacks}]"));
    assert_agrees(
        &paid("19.285714285714285, 26.428571428571427, 24.285714285714285"),
        "-10.714286 -3.571429 14.285714",
    );
    assert_is(Unsettled, &paid("20.285714, 25.428571, 24.285715"), "before the board is complete");
}

#[test]
fn a_pot_is_split_by_odd_chips_from_the_button_or_exactly() {
    let paid = |stacks| hand("10, 10, 10, 10", TIE, &format!("finishing_stacks = [{stacks}]"));
    assert_agrees(&paid("11, 11, 10, 8"), "1 1 0 -2");
    assert_agrees(&paid("10.67, 10.67, 10.66, 8"), "0.67 0.67 0.66 -2");
    assert_agrees(&paid("10.666667, 10.666667, 10.666667, 8"), "0.666667 0.666667 0.666667 -2");
    assert_is(Differs, &paid("12, 10, 10, 8"), "p2 (royal flush) is owed 3 but is paid 2");
    assert_is(Differs, &paid("10, 11, 11, 8"), "p1 (royal flush) is owed 3 but is paid 2");
}

#[test]
fn a_modest_shortfall_is_the_fee() {
    let paid = |winnings| {
        hand(
            "100, 100",
            "p2 cbr 50, p1 cc, d db 9h7h2c, p1 cbr 9, p2 f",
            &format!("currency = 'EUR'\nwinnings = [{winnings}]"),
        )
    };
    assert_agrees(&paid("95.5, 0"), "45.5 -50");
    assert_eq!(first(paid("95.5, 0")).fees.to_string(), "4.5");
    assert_is(Differs, &paid("60, 0"), "the pot is 100, but the log pays out 60");
    assert_is(Differs, &paid("0, 95.5"), "the log pays 95.5 to p2, who folded");
    assert_eq!(first(paid("0, 0")).status, Status::NoResult);
}

#[test]
fn a_short_ante_wins_all_the_antes_unless_they_are_trimmed() {
    let play =
        "d dh p1 2c3d, d dh p2 KcKd, d dh p3 AcAd, p1 f, p2 sm -, p3 sm -, d db 9h7s4d, d db 8h, d db Js";
    let net = |trims| {
        spaced(
            &first(hand("50, 50, 2", play, &format!("antes = [5, 5, 5]\nante_trimming_status = {trims}")))
                .net,
        )
    };
    assert_eq!((net(false), net(true)), ("-6 -4 10".into(), "-6 2 4".into()));
}

#[test]
fn what_cannot_be_settled_or_cannot_be() {
    let checked = "d dh p1 ????, d dh p2 AcAd, p2 cc, p1 cc, d db 9h7s4d, p1 cc, p2 cc, d db 8h, p1 cc, p2 cc, d db Js, p1 cc";
    for (status, ending, reason) in [
        (Unsettled, "", "before the betting is over"),
        (Unsettled, "p2 cc, p1 sm ????, p2 sm -", "the cards of p1 are not all shown"),
        (Differs, "p2 cbr 99", "p2 puts in 101 from a stack of 100"),
        (Differs, "p2 f, p2 cc", "p2 acts after folding"),
        (Differs, "p2 f, p1 f", "every seat has folded"),
        (Differs, "p2 cc, p1 sm AcKc", "Ac is dealt twice"),
        (Differs, "p2 cc, p2 sm KcKd", "p2 shows Kd Kc, but holds Ad Ac"),
        (Differs, "p2 cc, d db 2c", "the board has more than five cards"),
    ] {
        assert_is(status, &hand("100, 100", &format!("{checked}, {ending}"), ""), reason);
    }
    assert_eq!(
        spaced(&first(hand("100, 100", &format!("{checked}, p2 cc, p1 sm # gives up"), "")).net),
        "-2 2"
    );
}

#[test]
fn any_toml_that_means_the_same_gives_the_same() {
    let plain =
        hand("1000, 1000", "p2 cbr 30, p1 f", "players = ['a b', 'é']\nfinishing_stacks = [998, 1002]");
    for changes in [
        &[("1000, 1000", "1_000, 1e3")][..],
        &[("1000, 1000", "\n  +1000.00, # first\n  1000,\n")],
        &[("'a b', 'é'", "\"a\\u0020b\", '''é'''"), ("variant", "\"variant\"")],
        &[("variant", "_notes = { variant = 'FB', list = [[1], [2]] }\nuser.actions = 3\nvariant")],
        &[("cbr 30", "cbr 3E+1"), ("998", "9.980000000000001e2")],
        &[("players", "_note = \"\"\"\n[intro]\n\"\"\"\n_more = '''\n[2]\ntext\n'''\nplayers")],
        &[("1002]", "1002]\n[_extra]\nvariant = 'FB'\n[a.b]\nplayers = 1")],
    ] {
        assert_eq!(first(changed(&plain, changes)), first(&plain), "{changes:?}");
    }
}

#[test]
fn a_hand_that_cannot_be_read_is_named() {
    let plain = hand("100, 100", "p2 cbr 30, p1 f", "");
    for (from, to, message) in [
        ("p1 f", "p3 f", ":4: expected a player from p1 to p2, in the action \"p3 f\""),
        ("p1 f", "p1 x", ":4: expected f, cc, cbr"),
        ("cbr 30", "cbr 0.0000001", "has more than six decimals"),
        ("100, 100", "100, 1e30", ":3: \"1e30\" is not an amount"),
        ("100, 100", "100, nan", ":3: \"nan\" is not an amount"),
        ("100, 100", &["1"; 24].join(", "), ":3: starting_stacks: a hand has 23 seats at most"),
        ("[1, 2]", "[1, 2, 4]", ":2: blinds_or_straddles: expected an item for each of 2 seats, found 3"),
        ("[1, 2]", &"[".repeat(50_000), ":2: values are nested more than 32 deep"),
        ("[1, 2]", "[1, 2]\nvariant = 'PO'", ":3: a field is given twice"),
        ("[1, 2]", "[1 2", "in the TOML"),
        ("blinds_or_straddles", "blinds", ":1: the hand has no blinds_or_straddles"),
        ("[1, 2]", "[1, 2]\nante = 1", ":1: the hand has no antes"),
        ("variant = 'NT'", "", ":1: the hand has no variant"),
        ("p1 f']", &format!("p1 f']{}", "\n# x".repeat(100_000)), ":1: the hand is longer than 256 KiB"),
    ] {
        let error = error(changed(&plain, &[(from, to)]));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_seat_that_mucks_an_all_in_had_its_chance() {
    let expected = |aces: &str, end: &str| {
        first(format!(
            "variant = 'NT'\nblinds_or_straddles = [1, 2]\nstarting_stacks = [100, 100]\nactions = ['d dh p1 {aces}', 'd dh p2 KsKh', 'p2 cbr 100', 'p1 cc', \
            'd db Kd7c2d', 'd db 3s', 'd db 9c', 'p2 sm KsKh', '{end}']"
        ))
        .expected
    };
    assert!(expected("AsAh", "p1 sm").is_some() && expected("????", "p1 sm").is_none());
    assert_eq!(expected("AsAh", "p1 sm"), expected("AsAh", "p1 sm AsAh"));
}

#[test]
fn no_hand_is_lost_under_a_strange_heading() {
    assert!(error(changed(SERVER, &[("[2]", "[hand.2]")])).contains("a hand's heading must be one key"));
    let broken = crate::common::feed("settle --on-error skip", changed(SERVER, &[("[2]", "[2")]));
    assert!(broken.out.contains("hand 1 agrees") && broken.err.contains(":22: "));
}

#[test]
fn a_folded_card_comes_again_only_when_the_deck_has_run_out() {
    let reason = |draws: usize| {
        let dealt = (2..=6).map(|seat| format!("'d dh p{seat} ??????????', ")).collect::<String>();
        let drawn = (2..=6)
            .take(draws)
            .map(|seat| format!("'p{seat} sd ??????????', 'd dh p{seat} ??????????', "))
            .collect::<String>();
        first(format!(
            "variant = 'F2L3D'\nblinds_or_straddles = [1, 2]\nstarting_stacks = [9, 9, 9, 9, 9, 9]\n\
            actions = ['d dh p1 2c3c4c5c6c', {dealt} 'p1 f', {drawn} 'p6 sd ??', 'd dh p6 6c']"
        ))
        .reason
        .unwrap()
    };
    assert!(reason(0).contains("6c is dealt twice") && !reason(4).contains("twice"));
}
