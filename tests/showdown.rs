//! `croupier showdown`, and ACPC logs.

use croupier::internal::VectorLevel;
use croupier::{Format, OnError, Records, Rules};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::common::{self, Folder, bytes, corpus, feed, rich_cards, run};
use crate::reference::ranking as reference;
use crate::settings::Reading;

#[test]
fn the_exercism_cases() {
    let Some(path) = corpus("exercism-poker.json") else { return };
    let exercise: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let (mut lines, mut expected) = (String::new(), String::new());
    for case in exercise["cases"].as_array().unwrap() {
        let hands = case["input"]["hands"].as_array().unwrap();
        lines += &format!("{}\n", case["input"]["hands"]);
        expected += &format!(
            "{}\n",
            hands
                .iter()
                .positions(|hand| case["expected"].as_array().unwrap().contains(hand))
                .map(|seat| seat + 1)
                .join(",")
        );
    }
    assert_eq!(feed("showdown --multi-deck", &lines).done(), expected);
    assert_eq!(feed("showdown --on-error skip --summary --format json", &lines).json()[0]["errors"], 9);
}

#[test]
fn the_acpc_logs() {
    for (file, splits) in [("acpc-2p-limit.log", 22), ("acpc-3p-nolimit.log", 35)] {
        let Some(_) = corpus(file) else { return };
        let summary = &run(&format!("showdown --summary --format json @{file}")).json()[0];
        assert_eq!((&summary["deals"], &summary["splits"]), (&json!(1_000), &json!(splits)));
    }
}

#[test]
fn tables_of_every_shape_agree_with_the_reference() {
    let mut random = fastrand::Rng::with_seed(19);
    let tables: [(&[usize], usize); 7] = [
        (&[2, 2], 5),
        (&[2; 12], 3),
        (&[5, 5, 5], 5),
        (&[6, 6], 4),
        (&[5, 5], 0),
        (&[7, 7, 7], 0),
        (&[5], 0),
    ];
    for (&rules, multi_deck) in iproduct!(Rules::ALL, [false, true]) {
        let (mut text, mut expected, mut wins) = (String::new(), String::new(), vec![0; 12]);
        for (sizes, board_size) in tables {
            for _ in 0..random.usize(100..600) {
                let mut cards = rich_cards(&mut random, rules, sizes.iter().sum::<usize>() + board_size);
                if random.u8(..20) == 0 {
                    let (to, from) = (random.usize(..cards.len()), random.usize(..cards.len()));
                    cards[to] = cards[from];
                }
                let mut board = &cards[..];
                let seats = sizes.iter().map(|&size| board.split_off(..size).unwrap()).collect_vec();
                text += &format!(
                    "{}/{}\n",
                    seats.iter().map(|seat| common::line(seat)).join("|"),
                    common::line(board)
                );
                if !seats.iter().all(|seat| seat.iter().chain(board).all_unique())
                    || !multi_deck && !cards.iter().all_unique()
                {
                    expected += "Error.\n";
                    continue;
                }
                let winners = (0..seats.len())
                    .max_set_by_key(|&seat| reference::seat(rules.name(), seats[seat], board));
                wins[winners[0]] += u64::from(winners.len() == 1);
                expected += &format!("{}\n", winners.iter().map(|seat| seat + 1).join(","));
            }
        }
        for (level, explain) in iproduct!(VectorLevel::available(), [false, true]) {
            let (reading, mut out) =
                (Reading { level, multi_deck, on_error: OnError::Mark, ..Reading::new(rules) }, Vec::new());
            let totals = reading
                .corpus(bytes(&text))
                .showdown(Records::new(&mut out, Format::Text).explain(explain))
                .unwrap();
            let out = String::from_utf8(out).unwrap();
            assert!(
                out.lines().map(|line| line.split(' ').next().unwrap()).eq(expected.lines()),
                "under {rules} at {level}"
            );
            assert_eq!(totals.wins, wins);
        }
    }
}

#[test]
fn records_and_explanations() {
    let deals = "AhKs|AdQc|7d2c/Ac9s2h/5d/8h\n[2c 2d] [3c 3d] / [Ah Kd Qs] [Jc] [Th]\n";
    let log =
        "STATE:0:fcc/cc/cc/cc:5d5c|9hQd|AcAs/8dAd8s/4h/6d:10|-10|0:a|b|c\nSTATE:1:f:2c7d|AcAs:5|-5:a|b\n";
    let explained = "1 Pair of aces, king kicker over queen\n1,2 Straight, ace high each\n1 Two pairs, eights and fives beats pair of eights\n1 All the others folded\n";
    let folder = Folder::new().with("log", log);
    let feed = |command: &str, deals| folder.feed(&format!("{command} - log"), deals);
    assert_eq!(feed("showdown --explain", deals).done(), explained);
    let records = feed("showdown --format json", deals).json();
    assert_eq!(
        (&records[1]["winners"], &records[2]["categories"], &records[3]["scores"]),
        (&json!([1, 2]), &json!(["two_pairs", "pair", null]), &json!([null, null]))
    );
    assert!(
        feed("showdown --format csv", deals)
            .done()
            .contains("\n<stdin>,2,1 2,straight straight,335548416 335548416,0.5 0.5\n")
    );
    let summary = json!({"rules": "standard", "deals": 4, "wins": [3, 0, 0], "splits": 1, "errors": 0, "game": "holdem"});
    assert_eq!(feed("showdown --summary --format json", deals).json(), [summary]);
}

#[test]
fn the_betting_says_who_folded() {
    let (two, three) = ("AcAs|2c7d", "AcAs|2c7d|KcKs");
    for (betting, holes, winner) in [
        ("f", two, "1"),
        ("cf", two, "2"),
        ("cc/f", two, "2"),
        ("cc/r200f", two, "1"),
        ("ff", three, "2"),
        ("cfc/cc/cc/cc", three, "3"),
        ("cfc/f", three, "3"),
        ("cfc/crf", three, "3"),
        ("ccc/crff", three, "2"),
        ("cfc///", "|2c7d|KcKs", "3"),
    ] {
        let payoffs = holes.split('|').map(|_| 0).join("|");
        assert_eq!(
            feed("showdown", format!("STATE:0:{betting}:{holes}/3h8dTs/Jh/4s:{payoffs}:names"))
                .done()
                .trim_end(),
            winner,
            "{betting}"
        );
    }
}

#[test]
fn wrong_payoffs_are_found() {
    let verify = |cards: &str, payoffs: &str| {
        feed(
            "settle --verify",
            format!("STATE:0:fcc/cc/cc/cc:{cards}/AhKdQs/Jc/4h:{payoffs}:a|b|c\nSCORE:1|2|3:a|b|c"),
        )
    };
    let (outright, split) = ("Tc2d|3c3d|5c5d", "Tc2d|Td3d|5c5d");
    for (cards, payoffs, status) in [
        (outright, "10|-10|0", 0),
        (outright, "-10|10|0", 1),
        (outright, "0|0|0", 1),
        (outright, "10|-15|5", 1),
        (split, "0|0|0", 0),
        (split, "2.5|3.5|-6", 1),
        (outright, "0|-10|0", 1),
        (split, "2|4|-6", 1),
    ] {
        assert_eq!(verify(cards, payoffs).status, Some(status), "{cards} {payoffs}");
    }
}

#[test]
fn bad_deals_are_errors() {
    for (line, message) in [
        ("AhKs|7d2c", "a hand has 5 to 7 cards, found 2"),
        ("AhKsQs|7d2c/Jc9s2h", "found 3"),
        ("AhKs||7d2c/Jc9s2h", "a seat has no cards"),
        ("|AhKs|7d2c/Jc9s2h", "a seat has no cards"),
        ("/Jc9s2h5d6d", "a seat has no cards"),
        ("AhKs/Jc9s2h|7d2c", "the seats must come before the board"),
        ("AhKs|7d2c/Jc9s2h5dQh3c", "a board has 3 to 5 cards, found 6"),
        ("AhKs|Ah2c/Jc9s2h", "Ah is in two hands"),
        ("STATE:0:cc", "expected STATE:number"),
        ("STATE:0:cx:AhKs|7d2c:1|-1:a|b", "expected betting"),
        ("STATE:0:fc:AhKs|7d2c:1|-1:a|b", "when nobody is left to act"),
        ("STATE:0:f:AhKs:1:a", "2 to 10 seats"),
        ("STATE:0:f:AhKs|7d2c:1:a|b", "a payoff for each seat"),
        ("STATE:0:f:AhKs|7d2c:1|NaN:a|b", "a payoff for each seat"),
        ("STATE:0:f:AhKs|7d2c:1|-1|0:a|b", "more payoffs than seats"),
        ("STATE:0:f:AhKs|7d1c:1|-1:a|b", "expected the seats' cards"),
        ("STATE:0:f:AhKs|7dAh:1|-1:a|b", "Ah is dealt twice"),
        ("STATE:0:cc/cc:AhKs|7d2c/Jc9s2h:1|-1:a|b", "a showdown needs five board cards"),
        ("STATE:0:cc///:AhKs|/Jc9s2h/3h/4h:1|-1:a|b", "the cards of every seat still in"),
    ] {
        feed("showdown", line).fails_with(message);
    }
}
