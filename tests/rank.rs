//! `croupier rank`.

use croupier::internal::VectorLevel;
use croupier::{Format, OnError, Records, Rules};
use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::common::{self, bytes, corpus, feed, rich_cards, run};
use crate::reference::ranking::{self as reference, CATEGORIES};
use crate::settings::Reading;

/// The last field of each row of numbers or cards.
fn labels(path: &str) -> Vec<usize> {
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .filter_map(|line| line.rsplit(',').next()?.parse().ok())
        .collect()
}

#[test]
fn the_uci_and_kaggle_tables() {
    for (file, rows) in [("uci-poker-hand.data", 25_010), ("kaggle-poker-hand.csv", 500)] {
        let Some(path) = corpus(file) else { return };
        let records = run(&format!("rank --from uci --format json @{file}")).json();
        let label = |record: &serde_json::Value| match record["description"] == "Royal flush" {
            true => 9,
            false => CATEGORIES.iter().position(|&name| record["category"] == name).unwrap(),
        };
        assert_eq!((records.len(), records.iter().map(label).collect_vec()), (rows, labels(&path)));
    }
}

#[test]
fn the_classes_of_poker_hand_evaluator() {
    let Some((seven, omaha)) = corpus("phe-seven.csv").zip(corpus("phe-omaha.csv")) else { return };
    let classes = |ran: common::Ran| {
        ran.json().iter().map(|record| record["class"].as_u64().unwrap() as usize).collect_vec()
    };
    assert_eq!(classes(run("rank --columns 1-7 --format json @phe-seven.csv")), labels(&seven));
    let rows = std::fs::read_to_string(&omaha)
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| format!("{}/{}\n", &row[15..26], &row[..14]))
        .join("");
    assert_eq!(classes(feed("rank --format json", rows)), labels(&omaha));
}

#[test]
fn records_and_the_summary() {
    let hands = "2d As Ks Qs Js Ts\n[Ah 5s] [2c 3s 4h]\n";
    assert_eq!(
        feed("rank", hands).done(),
        "Royal flush: As Ks Qs Js Ts\nStraight, five high: 5s 4h 3s 2c Ah\n"
    );
    let record = json!({"file": "<stdin>", "line": 2, "category": "straight", "score": 335_544_328, "class": 1_609,
        "best": "5s 4h 3s 2c Ah", "description": "Straight, five high"});
    assert_eq!(feed("rank --format json", hands).json()[1], record);
    let summary = &feed("rank --summary --format json", hands).json()[0];
    assert_eq!(
        (&summary["hands"], &summary["categories"][0]),
        (&json!(2), &json!({"category": "straight_flush", "count": 1}))
    );
    assert!(
        feed("rank --summary --format csv", hands)
            .done()
            .starts_with("rules,hands,errors,category,count,game\nstandard,2,0,straight_flush,1,\n")
    );
    assert_eq!(run("rank --rules short-deck As 9d 8c 7h 6s").done(), "Straight, nine high: 9d 8c 7h 6s As\n");
    assert_eq!(run("rank --rules ace-to-five As 2s 3s 4s 5s Kd").done(), "Five-four low: 5s 4s 3s 2s As\n");
}

#[test]
fn what_is_not_one_hand_is_an_error() {
    for (line, message) in [
        ("As Ks Qs Js", "a hand has 5 to 7 cards, found 4"),
        ("As Ks Qs Js Ts 9s 8s 7s", "a hand has 5 to 7 cards, found 8"),
        ("As Ks Qs / Js Ts 9s", "found 3"),
        ("As Ks / Js Ts", "a board has 3 to 5 cards, found 2"),
        ("As Ks | Qs Js Ts", "expected one hand, found groups of 2 and 3"),
        ("[As Ks Qs Js] [Ts 9s 8s]", "expected one hand, found groups of 4 and 3"),
        ("As Ks / As Ts 9s", "As appears twice in one hand"),
    ] {
        feed("rank --multi-deck", line).fails_with(message);
    }
}

#[test]
fn uci_rows_are_checked() {
    let uci = |flags: &str, rows: &str| feed(&format!("rank --from uci{flags}"), rows);
    for row in
        ["1,1,2,13,3,12,4,11,1,10", "S1;C1\n1;1;2;13;3;12;4;11;1;10;4;;", "1.0 1.0 2 13 3 12 4 11 1 \"10\""]
    {
        assert_eq!(uci("", row).done(), "Straight, ace high: Ah Ks Qd Jc Th\n");
    }
    assert_eq!(
        uci(" --columns 2-11", "77,1,1,2,13,3,12,4,11,1,10").done(),
        "Straight, ace high: Ah Ks Qd Jc Th\n"
    );
    uci("", "5,1,2,13,3,12,4,11,1,10").fails_with(":1: \"5\" is not a suit");
    uci("", "1,14,2,13,3,12,4,11,1,10").fails_with(":1: \"14\" is not a rank");
    uci("", "1,,2,13,3,12,4,11,1,10,4").fails_with(":1: \"\" is not a rank");
    uci("", "1,x,2,13,3,12,4,11,1,10,4").fails_with(":1: \"x\" is not a rank");
    uci("", "1,1,2,13,3,12,4,11,1").fails_with("found 9 fields");
    uci("", "1,1,1,1,3,12,4,11,1,10").fails_with("Ah appears twice");
}

#[test]
fn long_runs_of_every_shape_agree_with_the_reference() {
    let mut random = fastrand::Rng::with_seed(18);
    for &rules in Rules::ALL {
        let (mut text, mut expected) = (String::new(), Vec::new());
        for ((hole, board), end) in
            iproduct!([(5, 0), (6, 0), (7, 0), (2, 3), (2, 5), (4, 5), (6, 4)], ["\n", "\r\n", "ragged"])
        {
            for _ in 0..random.usize(1..700) {
                let mut cards = rich_cards(&mut random, rules, hole + board);
                let is_bad = random.u8(..100) == 0;
                cards[0] = cards[if is_bad { random.usize(1..hole + board) } else { 0 }];
                let line = [&cards[..hole], &cards[hole..]]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .map(common::line)
                    .join("/");
                text += &if end == "ragged" { line.replace('T', "10") + "\n" } else { line + end };
                expected
                    .push((!is_bad).then(|| reference::seat(rules.name(), &cards[..hole], &cards[hole..])));
            }
        }
        for level in VectorLevel::available() {
            let (reading, mut out) =
                (Reading { level, on_error: OnError::Mark, ..Reading::new(rules) }, Vec::new());
            let ranked = reading.corpus(bytes(&text)).rank(Records::new(&mut out, Format::Json)).unwrap();
            let played = String::from_utf8(out)
                .unwrap()
                .lines()
                .map(|record| {
                    let record: serde_json::Value = serde_json::from_str(record).unwrap();
                    let five = record["best"].as_str()?.parse::<croupier::Hand>().unwrap();
                    assert_eq!(record["score"], u32::from(rules.score(five).unwrap()));
                    Some(reference::five(rules.name(), &five.iter().map(|card| card.id()).collect_vec()))
                })
                .collect_vec();
            assert!(played == expected, "under {rules} at {level}");
            for category in croupier::Category::ALL {
                assert_eq!(
                    ranked.categories.iter().find(|row| row.category == category).unwrap().count,
                    expected.iter().flatten().filter(|value| value.category == category.name()).count()
                        as u64
                );
            }
        }
    }
}
