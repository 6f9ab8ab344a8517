//! `croupier classify`.

use std::io::{BufRead, BufReader, Write};

use crate::common::{Folder, Ran, feed};

fn classify(flags: &str, cards: &str) -> Ran {
    feed(&format!("classify{flags}"), cards.replace(' ', "\n"))
}

#[test]
fn the_classic_dialogue() {
    let ran = classify("", "2s 5S 4s 3S 2s 6S 8c As 8C 7C aD 3h 6s D2 2D 9c 4h tS 0 As");
    assert_eq!(ran.err, "");
    assert_eq!(
        ran.done(),
        "Duplicate card; ignored.\nStraight flush\nDuplicate card; ignored.\nPair\nBad card; ignored.\nHigh card\n"
    );
}

#[test]
fn every_category_has_its_words_under_both_wordings() {
    for (cards, by_ranks, by_suits) in [
        ("9c 9d 9h 9s 2c", "Four-of-a-kind", "Four-of-a-kind"),
        ("9c 9d 9h 2s 2c", "Full house", "Three-of-a-kind"),
        ("9c Jc 3c 10c 2c", "Flush", "Flush"),
        ("2c 3c 4c 5d 6h", "Straight", "Straight"),
        ("2c 3c 4c 5d 6d", "Straight", "Full house"),
        ("9c 9d 9h 3s 2c", "Three-of-a-kind", "Three-of-a-kind"),
        ("9c 9d 3c 3d 2c", "Two pairs", "Full house"),
        ("Ac 2c 3c 4c 5d", "High card", "High card"),
    ] {
        assert_eq!(classify("", cards).done().trim_end(), by_ranks);
        assert_eq!(classify(" --full-house suits", cards).done().trim_end(), by_suits);
    }
}

#[test]
fn the_first_wheel_gets_a_note_unless_the_rules_were_chosen() {
    let cards = "2c 3c 4c 5d 6h Ac 2c 3c 4c 5c Ac 2c 3c 4c 5d";
    let ran = classify("", cards);
    assert!(ran.err.starts_with("note: <stdin>:10: A-2-3-4-5 was ranked ace high"), "{}", ran.err);
    assert_eq!(ran.err.lines().count(), 1);
    assert_eq!(ran.done(), "Straight\nFlush\nHigh card\n");
    for rules in ["ace-high", "standard"] {
        assert_eq!(classify(&format!(" --rules {rules}"), cards).err, "");
    }
}

#[test]
fn an_unfinished_hand_gets_a_note() {
    let ran = classify("", "As  AhKs Kd");
    assert_eq!(ran.err, "note: the last hand is unfinished, with 2 cards: As Kd\n");
    assert_eq!(ran.done(), "Bad card; ignored.\n");
}

#[test]
fn it_answers_at_once() {
    let folder = Folder::new();
    let mut child = folder.command("classify").spawn().unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    stdin.write_all(b"x\n").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "Bad card; ignored.");
    stdin.write_all(b"0\n").unwrap();
    Ran::of(child).done();
}
