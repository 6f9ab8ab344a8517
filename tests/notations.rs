//! Other ways to write cards, and to label hands.

use crate::common::{feed, run};

#[test]
fn each_spelling_writes_the_same_deal() {
    for (spelling, cards) in [
        ("Th", "4c 4d Jh Ts"),
        ("TH", "4C 4D JH TS"),
        ("10h", "4c 4d Jh 10s"),
        ("10H", "4C 4D JH 10S"),
        ("T♥", "4♣ 4♦ J♥ T♠"),
        ("HT", "C4 D4 HJ ST"),
        ("ids", "8 9 38 35"),
    ] {
        assert_eq!(
            run(&format!("deal -n 1 --skip 1 --seed 7 --seats 1 --cards 4 --spelling {spelling}"))
                .done()
                .trim_end(),
            cards
        );
    }
    run("deal -n 1 --spelling Ah").fails_with("write the ten of hearts");
    run("deal -n 1 --spelling Th -o deals.npy").fails_with("holds ids");
}

#[test]
fn a_file_in_another_notation_is_told_the_flag() {
    for (line, flag) in
        [("51 47 43 39 35", "ids"), ("SA SK SQ SJ S10", "suit-first"), ("2,1,2,13,2,12,2,11,2,10,9", "uci")]
    {
        for lines in [1, 20] {
            let text = format!("{line}\n").repeat(lines);
            feed("rank", &text).fails_with(&format!("--from {flag}"));
            assert_eq!(
                feed(&format!("rank --from {flag}"), &text).done(),
                "Royal flush: As Ks Qs Js Ts\n".repeat(lines)
            );
        }
    }
    feed("rank --from ids", "As Ks Qs Js Ts").fails_with("--from cards");
    feed("rank --from ids", "51 47 43 39 35\n51 47 43 39 52")
        .fails_with("<stdin>:2: \"52\" is not a card id from 0 to 51");
    assert_eq!(run("rank --from ids 51 47 43 39 35").done(), "Royal flush: As Ks Qs Js Ts\n");
}

#[test]
fn unicode_has_all_52_cards_and_no_knight() {
    for (row, suit) in [(0x1f0a0, 's'), (0x1f0b0, 'h'), (0x1f0c0, 'd'), (0x1f0d0, 'c')] {
        for (place, rank) in (0..).zip("-A23456789TJ-QK-".chars()) {
            let picture = char::from_u32(row + place).unwrap().to_string();
            assert_eq!(picture.parse::<croupier::Card>().ok(), format!("{rank}{suit}").parse().ok());
        }
    }
    assert_eq!(run("rank 🂡🂮 🂭 🂫 🂪").done(), "Royal flush: As Ks Qs Js Ts\n");
}

#[test]
fn any_two_labels_group_hands_and_may_say_who_is_first() {
    let judge = |first: &str, second: &str| {
        feed("judge", format!("{first}: 2H 3D 5S 9C KD {second}: 2C 3H 4S 8C AH"))
    };
    for (first, second) in
        [("Hero", "Villain"), ("Player 1", "Player 2"), ("Zoë", "Ann Lee"), ("Black", "White")]
    {
        assert_eq!(judge(first, second).done(), "White wins.\n");
    }
    for (first, second) in [("Player 2", "Player 1"), ("White", "Black"), ("p2", "p1")] {
        assert_eq!(judge(first, second).done(), "Black wins.\n");
    }
    judge("Hero", "hero").fails_with("the labels must differ");
    feed("judge", "Hero: 2H 3D 5S 9C Villain: KD 2C 3H 4S 8C AH").fails_with("groups of 4 and 6");
    assert_eq!(feed("showdown", "Hero: AhKs Villain: 7d2c Board: Jc9s2h5dQh").done(), "2\n");
}

#[test]
fn the_delimiter_can_be_named() {
    let row = "Lee, Ann:2H 3D 5S 9C KD:2C 3H 4S 8C AH";
    assert_eq!(feed("judge --columns 2,3 --delimiter :", row).done(), "White wins.\n");
    assert_eq!(feed("judge --columns 2,3 --delimiter tab", row.replace(':', "\t")).done(), "White wins.\n");
    feed("judge --columns 2,3 --delimiter ;", row).fails_with("<stdin>:1:");
    run("judge --delimiter ab").fails_with("one mark");
}
