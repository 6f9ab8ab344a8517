//! The rules of betting: legal hands agree, and each breach is named.

use croupier::{SettledHand, Status};
use itertools::Itertools;

use super::real::agreeing;
use super::{first, hands};
use crate::common;

/// Settles a hand with blinds of 1 and 2 in which `actions`, such as `3 cbr 6, 1 f`, are all that happens.
fn played(variant: &str, stacks: &[u32], actions: &str) -> SettledHand {
    let action = |action: &str| match action {
        "flop" => "'d db 2c3d8h'".to_owned(),
        "turn" => "'d db Js'".to_owned(),
        _ => format!("'p{action}'"),
    };
    first(format!(
        "variant = '{variant}'\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nsmall_bet = 2\nbig_bet = 4\n\
         starting_stacks = {stacks:?}\nactions = [{}]\n",
        actions.split(", ").map(action).join(", ")
    ))
}

#[test]
fn each_rule_allows_its_limit_and_refuses_the_next_chip() {
    const DEEP: &[u32] = &[100, 100, 100];
    #[rustfmt::skip]
    let cases: &[(&str, &[u32], &str, &str)] = &[
        ("NT", DEEP, "3 cbr 4", ""),
        ("NT", DEEP, "3 cbr 3", "before the flop, p3 raises to 3, but the least is 4"),
        ("NT", DEEP, "3 cbr 7, 1 cbr 12", ""),
        ("NT", DEEP, "3 cbr 7, 1 cbr 11", "the least is 12"),
        ("NT", DEEP, "3 cbr 7, 1 cbr 7", "the bet is already 7"),
        ("NT", DEEP, "3 cbr 20, 1 cc, 2 cc, flop, 1 cbr 2", ""),
        ("NT", DEEP, "3 cc, 1 cc, 2 cc, flop, 1 cbr 1", "on the flop, p1 bets 1, but the least is 2"),
        ("NT", DEEP, "1 cc", "p1 acts out of turn, before p3"),
        ("NT", DEEP, "3 cc, 2 cc", "p2 acts out of turn, before p1"),
        ("NT", DEEP, "3 cc, 1 cc, 2 cc, 3 cbr 6", "p3 acts again, though nobody has raised"),
        ("NT", DEEP, "3 cc, 1 cc, flop, 1 cc", "p2 never gets to act"),
        ("NT", DEEP, "3 cbr 6, 1 cc, flop, 1 cc", "p2 neither calls the last bet nor folds"),
        ("NT", DEEP, "3 cc, 1 cc, 2 cc, flop, 3 cc", "p3 acts out of turn, before p1"),
        // Heads-up, the button is first before the flop and last after it.
        ("NT", &[100, 100], "2 cc, 1 cc, flop, 1 cc, 2 cc", ""),
        ("NT", &[100, 100], "2 cc, 1 cc, flop, 2 cc", "out of turn"),
        // An all-in for less than a full raise reopens the betting only for those who have not acted.
        ("NT", &[17, 100, 100], "3 cbr 10, 1 cbr 17, 2 cbr 25", ""),
        ("NT", &[17, 100, 100], "3 cbr 10, 1 cbr 17, 2 cbr 24", "the least is 25"),
        ("NT", &[17, 100, 100], "3 cbr 10, 1 cbr 17, 2 cc, 3 cbr 50", "does not reopen the betting"),
        ("NT", &[18, 100, 100], "3 cbr 10, 1 cbr 18, 2 cc, 3 cbr 50", ""),
        ("NT", &[18, 100, 100, 14], "3 cbr 10, 4 cbr 14, 1 cbr 18, 2 cc, 3 cbr 50", ""),
        ("NT", &[17, 100, 100, 14], "3 cbr 10, 4 cbr 14, 1 cbr 17, 2 cc, 3 cbr 50", "does not reopen"),
        // A short blind or bet may be completed, which reopens the betting.
        ("NT", &[100, 1, 100], "3 cbr 2", ""),
        ("NT", &[3, 100, 100], "3 cc, 1 cc, 2 cc, flop, 1 cbr 1, 2 cc, 3 cbr 2, 2 cbr 8", ""),
        // A raise may be short if it puts every opponent all in.
        ("NT", &[100, 100, 12], "3 cbr 10, 1 f, 2 cbr 12", ""),
        ("NT", &[100, 100, 13], "3 cbr 10, 1 f, 2 cbr 12", "the least is 18"),
        ("PO", DEEP, "3 cbr 7, 1 cbr 23", ""),
        ("PO", DEEP, "3 cbr 8", "raises to 8, but the pot limit is 7"),
        ("PO", DEEP, "3 cbr 7, 1 cbr 24", "the pot limit is 23"),
        ("PO", DEEP, "3 cc, 1 cc, 2 cc, flop, 1 cbr 7", "bets 7, but the pot limit is 6"),
        ("PO", &[100, 1, 100], "3 cbr 7", ""),
        ("FT", DEEP, "3 cbr 4, 1 cbr 6, 2 cbr 8, 3 cbr 10", ""),
        ("FT", DEEP, "3 cbr 4, 1 cbr 6, 2 cbr 8, 3 cbr 10, 1 cbr 12", "the betting is capped at 10"),
        ("FT", DEEP, "3 cbr 5", "the limit makes it 4"),
        ("FT", DEEP, "3 cc, 1 cc, 2 cc, flop, 1 cbr 4", "the limit makes it 2"),
        ("FT", DEEP, "3 cc, 1 cc, 2 cc, flop, 1 cc, 2 cc, 3 cc, turn, 1 cbr 2", "the limit makes it 4"),
        // In fixed limit, half a bet reopens the betting.
        ("FT", &[100, 8, 100], "3 cc, 1 cc, 2 cc, flop, 1 cc, 2 cc, 3 cc, turn, 1 cbr 4, 2 cbr 6, 3 cc, 1 cbr 10", ""),
        ("FT", &[100, 7, 100], "3 cc, 1 cc, 2 cc, flop, 1 cc, 2 cc, 3 cc, turn, 1 cbr 4, 2 cbr 5, 3 cc, 1 cbr 9", "does not reopen"),
    ];
    for &(variant, stacks, actions, ruling) in cases {
        let hand = played(variant, stacks, actions);
        let reason = hand.reason.filter(|_| hand.status == Status::Differs).unwrap_or_default();
        assert!(
            reason.contains(ruling) && reason.is_empty() == ruling.is_empty(),
            "{variant} {actions}: {reason}"
        );
    }
}

#[test]
fn a_site_s_words_must_fit_its_amounts() {
    use super::sites::{BLINDS, HOLDEM, hand};
    let reason = |game, play: &str, pot: u32| {
        let play = format!("{BLINDS}; {play}; b collected {pot} from pot");
        first(hand(game, &play, &format!("Total pot {pot} | Rake 0"))).reason.unwrap_or_default()
    };
    assert_eq!(
        reason(HOLDEM, "c: checks; a: folds; b: bets 2; c: folds", 2),
        "before the flop, c checks, but has 2 to call"
    );
    assert!(
        reason(HOLDEM, "c: calls 1; a: folds; b: bets 2; c: folds", 3)
            .ends_with("calls 1, but has 2 to call")
    );
    assert!(
        reason(HOLDEM, "c: calls 4; a: folds; b: raises 4 to 8; c: folds", 9)
            .ends_with("calls 4, but has 2 to call")
    );
    // Online, the big blind is the first of four bets.
    let war = "c: raises 2 to 4; a: folds; b: raises 2 to 6; c: raises 2 to 8; b: raises 2 to 10; c: folds";
    assert!(reason("Hold'em Limit (2/4)", war, 17).ends_with("the betting is capped at 8"));
}

#[test]
fn an_acpc_log_is_judged_by_its_game() {
    let log = |betting: &str, won: u32| {
        format!("STATE:0:f:AhKh|2c2d:50|-50:a|b\nSTATE:1:{betting}:AhKh|2c2d:{won}|-{won}:a|b\n")
    };
    let status = |betting, won| hands(log(betting, won))[1].status;
    assert_eq!([status("r200r300f", 200), status("r150r300f", 150)], [Status::Agrees, Status::Differs]);
    assert!(hands(log("rrrrf", 400))[1].reason.as_ref().unwrap().contains("capped"));
    for (betting, won) in [("ccr300c/r400f", 300), ("cc/ccr300f", 100), ("cccc/r200f", 100)] {
        let log = log(betting, won).replace(&format!("2c2d:{won}"), &format!("2c2d/9s8s3d:{won}"));
        assert!(hands(log)[1].reason.as_ref().unwrap().contains("acts again"), "{betting}");
    }
}

#[test]
fn real_hands_differ_once_their_order_or_sizes_are_changed() {
    let Some(folder) = common::corpus("histories/gg") else { return };
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut counts = [0; 3];
    for (text, _) in files.filter(|path| path.extension().is_some()).flat_map(agreeing) {
        let lines = text.lines().collect_vec();
        let is_turn = |line: &str| [": folds", ": checks", ": calls"].iter().any(|verb| line.contains(verb));
        let mut refuse = |kind: usize, lines: Vec<&str>, ruling: &str| {
            let hand = first(lines.join("\n"));
            let reason = hand.reason.unwrap_or_default();
            assert!(
                hand.status == Status::Differs && reason.contains(ruling),
                "{}\n{reason}",
                lines.join("\n")
            );
            counts[kind] += 1;
        };
        if let Some(at) = (1..lines.len()).find(|&at| is_turn(lines[at - 1]) && is_turn(lines[at])) {
            let mut swapped = lines.clone();
            swapped.swap(at - 1, at);
            refuse(0, swapped, "out of turn");
        }
        if let Some(at) = lines.iter().position(|line| line.ends_with(": checks")) {
            refuse(1, [&lines[..=at], &lines[at..]].concat(), "acts again");
        }
        // The only raise of a hand that nobody calls can shrink without changing the pot.
        let raises = lines.iter().positions(|line| line.contains(": raises")).collect_vec();
        if let ([at], false) = (&raises[..], text.contains(": calls") || !text.contains("($0.02/$0.05)")) {
            let raise = format!("{}: raises $0.04 to $0.09", lines[*at].split_once(':').unwrap().0);
            let kept = lines.iter().enumerate().filter(|(_, line)| !line.starts_with("Uncalled"));
            refuse(
                2,
                kept.map(|(index, &line)| if index == *at { &raise } else { line }).collect(),
                "the least is 0.1",
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn blinds_must_fit_the_stakes_and_the_button() {
    use super::sites::{HOLDEM, hand};
    for (play, ruling) in [
        (
            "a: posts small blind 1; b: posts big blind 1; c: folds; a: folds; b collected 2 from pot",
            "b posts 1, but the big blind is 2",
        ),
        (
            "a: posts small blind 1; b: posts big blind 7; c: folds; a: folds; b collected 2 from pot",
            "b posts 7, but the big blind is 2",
        ),
        (
            "a: posts small blind 1; b: posts big blind 2; b: posts big blind 2; c: folds; a: folds; b collected 2 from pot",
            "b posts two blinds",
        ),
        (
            "c: posts small blind 1; a: posts big blind 2; b: folds; c: folds; a collected 2 from pot",
            "c posts a blind from the button",
        ),
        (
            "a: bets 2; b: calls 2; c: folds; *** FLOP *** [2c 3c 4c]; a: bets 2; b: folds; a collected 4 from pot",
            "nobody posts a blind",
        ),
    ] {
        let pot = if play.contains("FLOP") { 4 } else { 2 };
        let reason =
            first(hand(HOLDEM, play, &format!("Total pot {pot} | Rake 0"))).reason.unwrap_or_default();
        assert!(reason.ends_with(ruling), "{reason}");
    }
}

#[test]
fn the_low_card_must_bring_in_and_the_next_bet_completes_it() {
    let reason = |actions: &str| {
        let hand = first(format!(
            "variant = 'F7S'\nantes = [1, 1]\nbring_in = 3\nsmall_bet = 10\nbig_bet = 20\nstarting_stacks = [99, 99]\n\
             actions = ['d dh p1 AsAd2c', 'd dh p2 KsKd2d', {actions}]"
        ));
        hand.reason.filter(|_| hand.status == Status::Differs).unwrap_or_default()
    };
    assert_eq!([reason("'p1 pb', 'p2 cbr 10'"), reason("'p1 cbr 10', 'p2 cbr 20'")], ["", ""]);
    assert!(reason("'p1 pb', 'p2 cbr 13'").ends_with("the limit makes it 10"));
    assert!(reason("'p2 pb'").ends_with("out of turn, before p1"));
    assert!([reason("'p1 cc'"), reason("'p1 f'")].iter().all(|reason| reason.ends_with("brought in")));
}
