//! Other ways to write cards, and to label hands.

use crate::common::{Folder, feed, run};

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
    run("rank --from ids 0 1 2 3 52").fails_with("\"52\" is not a card id");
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
    for (first, second) in [
        ("Hero", "Villain"),
        ("Player 1", "Player 2"),
        ("Zoë", "Ann Lee"),
        ("Black", "White"),
        ("Mr White", "Bob"),
        ("Seat 5", "Seat 3"),
    ] {
        assert_eq!(judge(first, second).done(), "White wins.\n");
    }
    for (first, second) in [("Player 2", "Player 1"), ("White", "Black"), ("p2", "p1"), ("White", "Bob")] {
        assert_eq!(judge(first, second).done(), "Black wins.\n");
    }
    judge("Hero", "hero").fails_with("the labels must differ");
    feed("judge", "Hero: 2H 3D 5S 9C Villain: KD 2C 3H 4S 8C AH").fails_with("groups of 4 and 6");
    for board in ["Board", "Community cards", "board_cards", "Table"] {
        assert_eq!(feed("showdown", format!("Hero: AhKs Villain: 7d2c {board}: Jc9s2h5dQh")).done(), "2\n");
    }
    feed("showdown", "Hero: AhKs Villain: 7d2c Dead: QsQd Board: Jc9s2h5dQh").fails_with("\"Dead");
    for seats in ["Al: AhKs | QsQd Bo: 7d2c", "p2: AhKs QsQd p1: 7d2c | 8c8d"] {
        feed("showdown", format!("{seats} / Jc9s2h5dQh")).fails_with("one must come before each hand");
    }
}

#[test]
fn a_labelled_board_may_come_first_but_may_not_lack_a_street() {
    for flags in ["--game omaha-hi-lo --seats 3", "--game stud"] {
        let json = run(&format!("deal -n 300 --seed 1 --format json {flags}"));
        let sorted = |deal: &serde_json::Value| {
            format!("{{\"board\": {}, \"seats\": {}}}\n", deal["board"], deal["seats"])
        };
        assert_eq!(
            feed("showdown", json.json().iter().map(sorted).collect::<String>()).done(),
            feed("showdown", json.out).done()
        );
    }
    assert_eq!(feed("showdown", "Flop: Jc9s2h Turn: 5d Hero: AhKs Villain: 7d2c").done(), "2\n");
    let table = |row: &str| feed("showdown", format!("hero,villain,flop,turn,river\n{row}"));
    assert_eq!(table("AhKs,7d2c,Jc9s2h,Qh,").done(), "2\n");
    table("AhKs,7d2c,Jc9s2h,,Qh").fails_with(":2: a street of the board is missing");
}

#[test]
fn a_column_beside_ids_is_no_card() {
    for header in [
        ",0,1,2,3,4",
        "id,a,b,c,d,e",
        "hand_id,c1,c2,c3,c4,c5",
        "round,c1,c2,c3,c4,c5",
        "Unnamed: 0,c1,c2,c3,c4,c5",
    ] {
        let table = format!("{header}\n7,0,5,10,19,24\n");
        feed("rank --from ids", &table).fails_with("is neither a seat nor the board; --columns");
        assert_eq!(
            feed("rank --from ids --columns 2-6", &table).done(),
            run("rank 2c 3d 4h 6s 8c").done(),
            "{header}"
        );
    }
    feed("rank --from ids", "c1,c2,c3,c4,c5,label\n0,5,10,19,24,1").fails_with(":1: the header's \"label\"");
    for header in ["a,b,c,d,e", "c1,c2,c3,c4,c5", "card_id,card_id,card_id,card_id,card_id", "hands, by id"] {
        assert_eq!(
            feed("rank --from ids", format!("{header}\n0,5,10,19,24")).done(),
            run("rank 2c 3d 4h 6s 8c").done()
        );
    }
}

#[test]
fn a_first_line_with_its_suits_first_and_a_typo_is_no_heading() {
    for first in ["SASK|HQHJ/DADKDQCTCX", "SASK|HQHJ|DADX/C2C3C4", "SA SK|HQ HJ/DA DK Dx"] {
        feed("showdown --from suit-first", format!("{first}\nSASK|HQHJ/DADKDQCTC2")).fails_with("<stdin>:1:");
    }
    assert_eq!(feed("showdown --from suit-first", "the cast\nSASK|HQHJ/DADKDQC3C2").done(), "1\n");
}

#[test]
fn an_array_of_deals_says_what_its_reader_needs() {
    let deal = |flags: &str| Folder::new().run(&format!("deal -n 1 --seed 1 -o deals.npy {flags}"));
    assert_eq!(deal("--game omaha").err, "");
    for flags in ["--game omaha --cards 6", "--game stud --cards 6"] {
        assert!(deal(flags).err.ends_with("needs --cards 6\n"), "{flags}");
    }
    deal("--game holdem --seats 3 --board 3").fails_with("whole board");
}

#[test]
fn the_delimiter_can_be_named() {
    let row = "Lee, Ann:2H 3D 5S 9C KD:2C 3H 4S 8C AH";
    assert_eq!(feed("judge --columns 2,3 --delimiter :", row).done(), "White wins.\n");
    assert_eq!(feed("judge --columns 2,3 --delimiter tab", row.replace(':', "\t")).done(), "White wins.\n");
    feed("judge --columns 2,3 --delimiter ;", row).fails_with("<stdin>:1:");
    run("judge --delimiter ab").fails_with("one ASCII character");
}
