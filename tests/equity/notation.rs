//! The text of a range.

use croupier::{Hand, HandRange};
use itertools::Itertools;

use crate::common::run;

#[track_caller]
pub fn hands(text: &str) -> Vec<(Hand, f64)> {
    text.parse::<HandRange>().unwrap().hands().collect()
}

#[track_caller]
pub fn assert_refused(text: &str, words: &str) {
    let message = text.parse::<HandRange>().expect_err(text).to_string();
    assert!(message.contains(words), "{text}: {message}");
}

#[test]
fn the_notation_of_ranges() {
    for (word, count) in [
        ("AhKh", 1),
        ("AKs", 4),
        ("AKo", 12),
        ("AK", 16),
        ("TT+", 30),
        ("A2s+", 48),
        ("KT+", 48),
        ("random", 1_326),
        ("AA,AA,AcAd", 6),
        ("random,AA:0", 1_320),
    ] {
        assert_eq!(hands(word).len(), count, "{word}");
    }
    for same in [
        ["99-66", "66-99", "66 77, 88,99"],
        ["A5s-A3s", "a3S-A5s", "A3s,4As,A5s"],
        ["76o-54o", "54o-76o", "76o 65o 54o"],
        ["Q9-T7", "T7-q9", "107,J8,Q9"],
        ["76s-76s", "76s", "7c6c,7d6d,7♥6♥,6s7s"],
        ["AA:0.5,KK", "KK+:0.2,AA:.5,KK:1", "kk aa:0.50"],
    ] {
        assert!(same.map(hands).iter().all_equal(), "{same:?}");
    }
}

#[test]
fn ranges_are_equal_by_meaning_and_shown_as_written() {
    let range = |text: &str| text.parse::<HandRange>().unwrap();
    assert_eq!(range("KK+"), range("aa, kk"));
    for (one, other) in [("KK+", "KK"), ("KK", "KK:0.5"), ("AsAh", "AsAh????")] {
        assert_ne!(range(one), range(other));
    }
    assert_eq!(range("aa, kk").to_string(), "aa, kk");
}

#[test]
fn a_comma_that_could_be_a_decimal_point_is_refused() {
    for (text, fix) in [
        ("QQ:0,25", "QQ:0.25"),
        ("QQ:0,5", "QQ:0.5"),
        ("QQ:,5", "QQ:.5"),
        ("QQ:,75", "QQ:.75"),
        ("QQ:0,33", "QQ:0.33"),
        ("QQ:1,0", "QQ:1.0"),
        ("QQ:0,109", "QQ:0.109"),
        ("QQ: 0,25", "QQ:0.25"),
        ("AA,QQ+:0,75,AK", "QQ+:0.75"),
        ("AA; AhKh:0,25; KK", "AhKh:0.25"),
    ] {
        assert_refused(text, &format!("is ambiguous: if it is a decimal comma, write {fix};"));
    }
    run("equity AA,QQ:0,25 KK").fails_with("seat 1: the comma in \"QQ:0,25\" is ambiguous");
}

#[test]
fn a_comma_that_cannot_be_a_decimal_point_parts_words() {
    for (text, same) in [
        ("AA:1,22", "AA 22"),
        ("AA:0.5,22", "AA:0.5 22"),
        ("AA:0,22+", "22+"),
        ("AA:0, 22", "22"),
        ("AA:0;22", "22"),
        ("AA:0,72o", "72o"),
        ("AA:0,33-22", "33 22"),
        ("AA:0,22:0.5", "22:0.5"),
        ("KK,AA:0,", "KK"),
    ] {
        assert_eq!(hands(text), hands(same), "{text}");
    }
}

#[test]
fn the_cards_of_one_hand_may_stand_apart() {
    for (cards, spellings) in [
        (
            "AhKh",
            &["Ah Kh", "Ah,Kh", "Ah;Kh", "[Ah Kh]", "[ AhKh ]", "'Ah Kh'", "('Ah', 'Kh')", " A♥ K♥\n"][..],
        ),
        ("Th9h", &["10h 9h", "9H, 10H"]),
        ("AsAhKsKh", &["As Ah Ks Kh", "As,Ah,Ks,Kh", "[\"As\", \"Ah\", \"Ks\", \"Kh\"]", "[AsAhKsKh]"]),
        ("AsAhKsKhTd2c", &["As Ah Ks Kh 10d 2c"]),
    ] {
        for spelling in spellings {
            assert_eq!(hands(spelling), [(cards.parse().unwrap(), 1.0)], "{spelling}");
        }
    }
    assert_refused("Ah Ah", "Ah is in two places");
}

#[test]
fn whole_hands_make_a_range_whatever_parts_them() {
    let both = ["AhKh", "AsKs"].map(|hand| (hand.parse().unwrap(), 1.0));
    for text in ["AhKh AsKs", "AhKh,AsKs", "AhKh;AsKs", "['AhKh', 'AsKs']", "[AhKh]:1 'AsKs':1"] {
        assert_eq!(hands(text), both, "{text}");
    }
    assert_eq!(hands("AA: 0.5; KK :0.2;QQ : 1"), hands("AA:0.5,KK:0.2,QQ"));
}

#[test]
fn cards_that_are_not_clearly_one_hand_are_refused() {
    for text in [
        "Ah Kh, As Ks",
        "Ah,Kh As,Ks",
        "Ah Kh  As Ks",
        "Ah Kh, Ah Qh",
        "AhKh As Ks",
        "[Ah Kh] [As Ks]",
        "[AhKh][AsKs]",
        "AhKh，AsKs",
        "Ah Kh, QQ",
        "QQ [Ah Kh]",
        "Ah Kh:0.5",
        "AsAhKsKh 9c8c7d6d",
        "2c 3c 4c 5c 6c 7c 8c 9c",
    ] {
        assert_refused(text, "is not clearly one hand: write the cards of each hold'em hand together");
    }
    for text in [
        "[AhKh,AsKs]:0.5",
        "'AhKh AsKs':0.5",
        "['AhKh', 'AsKs']:0.5",
        "Ah Kh\nAs Ks",
        "AA(25)",
        "AA -KK",
        "[]",
    ] {
        assert_refused(text, "is not a hand or a range");
    }
}

#[test]
fn seats_that_cannot_be_played_get_advice() {
    let folder = crate::common::Folder::new().with("spots.csv", "AhKh");
    for (arguments, advice) in [
        ("equity spots.csv", "--file FILE reads spots"),
        ("equity AhQh|KK/Qs9h4h", "the board with --board"),
        ("equity AhQh", "add the seat random"),
        ("equity AhQh KK Qs9h4h", "put --board before it"),
    ] {
        folder.run(arguments).fails_with(advice);
    }
}
